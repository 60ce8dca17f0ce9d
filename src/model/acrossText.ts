// The words that the command line, the editor and a comment share.
import { sum } from "es-toolkit";
import type { CauseGroup, CauseHistory, Digest, PullJob, PullVerdict, SearchAcross } from "./across";
import { groupBy } from "./collections";
import { formatCount, formatRate } from "./format";
import type { FailureGroup, HistoryRun } from "./history";
import type { RunSummary } from "./remote";

export const VERDICTS: Record<PullVerdict, string> = {
  "only-here": "Only here",
  "seen-elsewhere": "Seen elsewhere",
  unknown: "Unknown",
};

export const ACTIONS: Record<PullJob["action"], string> = {
  retest: "retest",
  fix: "fix it",
  wait: "wait for a fix, then retest",
  look: "look at the run",
};

export const NO_CHANGES = "No gate, flag, version or job setting that both runs record.";

/** What a cause's commit range does and does not show. Null when it needs no remark. */
export function remarkOnStart({ onlyPull, before, hasClearStart }: CauseGroup): string | null {
  if (onlyPull !== null) return describeOnlyPull(onlyPull);
  if (before === null) return "The oldest run has it, so it began earlier.";
  if (before.state !== "passed") return "The run before failed otherwise, which may have hidden it.";
  return hasClearStart ? null : "It is too rare for its first run to date it.";
}

export function describeOnlyPull(pull: number): string {
  return `Only pull request ${pull} fails so, which says nothing against the base branch's commits.`;
}

/** Why a failed run is in no group of messages. */
export function whyNoMessage({ reports }: HistoryRun): string {
  if (reports === "unreadable") return "JUnit could not be read.";
  return `${reports === "absent" ? "No JUnit" : "No failure in JUnit"}. The build log has the reason.`;
}

/** The messages of the red runs that have no cause, the most frequent first. */
export function unexplainedMessages({ groups, unexplained }: CauseHistory): FailureGroup[] {
  return groups
    .map((group) => ({ ...group, runIds: group.runIds.filter((id) => unexplained.includes(id)) }))
    .filter(({ runIds }) => runIds.length > 0)
    .sort((a, b) => b.runIds.length - a.runIds.length);
}

export function describeHits({ inFailed, inPassed }: SearchAcross): string {
  const share = (rate: SearchAcross["inFailed"], kind: string): string =>
    rate.counted === 0 ? `no ${kind} run was searched` : `in ${formatRate(rate).replace(" run", ` ${kind} run`)}`;
  return `${share(inFailed, "failed")}, ${share(inPassed, "passed")}`.replace(/^./, (first) => first.toUpperCase());
}

/** "13 other jobs: 12 passed, 1 running." */
export function describeOtherJobs(runs: readonly RunSummary[]): string {
  const states = [...groupBy(runs, ({ state }) => state)].map(([state, { length }]) => `${length} ${state}`);
  return `${formatCount(runs.length, "other job")}: ${states.join(", ")}.`;
}

export function describeDigest({ jobs, causes }: Digest): string {
  const rates = jobs.flatMap(({ rate }) => rate ?? []);
  const red = { bad: sum(rates.map(({ bad }) => bad)), counted: sum(rates.map(({ counted }) => counted)) };
  return `${formatRate(red)} of ${formatCount(rates.length, "job")} were red, from ${formatCount(causes.length, "cause")}.`;
}

/** The runs that are in no cause's count. Empty when there are none. */
export function describeGaps(parts: readonly { unexplained: string[]; unread: string[] }[]): string {
  const unexplained = sum(parts.map((part) => part.unexplained.length));
  const unread = sum(parts.map((part) => part.unread.length));
  return [
    unexplained > 0 && `No cause was found in ${formatCount(unexplained, "red run")}.`,
    unread > 0 && `${formatCount(unread, "run")} could not be read.`,
  ]
    .filter(Boolean)
    .join(" ");
}
