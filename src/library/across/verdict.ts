import type { FingerprintedCause, PullJob } from "../../model/across";
import { distinct } from "../../model/collections";
import { formatCount } from "../../model/format";
import type { Rate } from "../../model/history";
import { hasCause, isUnexplained, rateOfCause, type ReadRun, type ReadRuns } from "./causeGroups";

/** So many runs elsewhere must be without a cause before it is the pull request's own. */
const FEWEST_CLEAR_RUNS = 5;
/** Fewer will do when the logs themselves point to the change, as a compile error does. */
const FEWEST_FOR_OWN_CHANGE = 3;
/** The share of runs elsewhere that may be red for an unknown reason, which could be this cause. */
const MOST_DOUBT = 0.25;
/** When the newest so many runs elsewhere all have the cause, a retest would meet it too. */
const UNBROKEN_STREAK = 3;
const EXAMPLES = 3;

export interface Sightings {
  /** The pull request's runs of the job, newest first. `latest` is null if it could not be read. */
  latest: ReadRun | null;
  thisPull: ReadRun[];
  otherPulls: ReadRuns;
  base: (ReadRuns & { job: string }) | null;
}

type Judgement = Omit<PullJob, "job" | "id" | "run">;
type Finding = Pick<PullJob, "verdict" | "action"> & { remark?: string };

/** Whether a red run's cause is the pull request's own. Of several causes, the one that most needs its author decides. */
export function judge(sightings: Sightings): Judgement {
  const each = (sightings.latest?.causes ?? []).map((cause) => judgeCause(cause, sightings));
  const [decisive] = ["fix", "look", "wait", "retest"].flatMap((action) => each.filter((one) => one.action === action));
  if (decisive === undefined) return judgeCause(null, sightings);
  const others = each.length - 1;
  const remark = others > 0 ? ` The run has ${formatCount(others, "more cause")}.` : "";
  return { ...decisive, reason: decisive.reason + remark };
}

function judgeCause(cause: FingerprintedCause | null, sightings: Sightings): Judgement {
  const { thisPull, otherPulls, base } = sightings;
  const fingerprint = cause?.fingerprint ?? "";
  const having = elsewhere(sightings).filter((run) => hasCause(run, fingerprint));
  const counts = {
    thisPull: rateOfCause(thisPull, fingerprint),
    otherPulls: rateOfCause(otherPulls.counted, fingerprint),
    base: base && { ...rateOfCause(base.counted, fingerprint), job: base.job },
  };
  const { remark, ...finding } =
    cause === null
      ? withoutCause(sightings)
      : having.length > 0
        ? whenSeen(cause, having, sightings)
        : whenUnseen(cause, sightings);
  return {
    cause,
    ...finding,
    reason: [cause && countsText(counts, having), remark].filter(Boolean).join(" "),
    ...counts,
    examples: having.slice(0, EXAMPLES).map(({ summary }) => summary.run),
  };
}

function withoutCause(sightings: Sightings): Finding {
  const { latest } = sightings;
  if (latest === null) return unknown("The run could not be read.");
  const runs = elsewhere(sightings);
  const alike = runs.filter((run) => failsAlike(run, latest)).length;
  return unknown(
    `No cause was found. The same test fails alike in ${alike} of ${formatCount(runs.length, "other run")}.`,
  );
}

function whenSeen(cause: FingerprintedCause, having: ReadRun[], { otherPulls, base }: Sightings): Finding {
  if (cause.confidence === "low" && having.length === 1)
    return unknown("One match of a cause at low confidence proves little.");
  const isUnbroken = (runs: ReadRun[] = []): boolean =>
    runs.length >= UNBROKEN_STREAK && runs.slice(0, UNBROKEN_STREAK).every((run) => hasCause(run, cause.fingerprint));
  return isUnbroken(base?.counted) || isUnbroken(otherPulls.counted)
    ? { verdict: "seen-elsewhere", action: "wait", remark: "The newest runs elsewhere all have it." }
    : { verdict: "seen-elsewhere", action: "retest" };
}

function whenUnseen(cause: FingerprintedCause, sightings: Sightings): Finding {
  const { latest, thisPull, otherPulls, base } = sightings;
  const runs = elsewhere(sightings);
  const isUnsure = (run: ReadRun): boolean => run.causes.every(({ confidence }) => confidence === "low");
  const alike = runs.filter(
    (run) => latest && failsAlike(run, latest) && (isUnsure(run) || cause.confidence === "low"),
  );
  if (alike.length > 0)
    return unknown(`The same test fails alike in ${formatCount(alike.length, "other run")}, with no sure cause.`);

  const clear = runs.filter((run) => !isUnexplained(run)).length;
  const doubtful = runs.length - clear + otherPulls.unread.length + (base?.unread.length ?? 0);
  if (doubtful > MOST_DOUBT * (clear + doubtful))
    return unknown(`${formatCount(doubtful, "other run")} could not be read or explained, and may have it.`);
  const isOwnChange = cause.owner === "change" && cause.confidence === "high";
  if (clear < (isOwnChange ? FEWEST_FOR_OWN_CHANGE : FEWEST_CLEAR_RUNS))
    return unknown("Too few other runs have a result to tell.");

  if (cause.owner === "infrastructure" && rateOfCause(thisPull, cause.fingerprint).bad === 1)
    return { verdict: "only-here", action: "retest", remark: "It points to the infrastructure, and has struck once." };
  return { verdict: "only-here", action: "fix" };
}

function unknown(remark: string): Finding {
  return { verdict: "unknown", action: "look", remark };
}

function elsewhere({ otherPulls, base }: Sightings): ReadRun[] {
  return [...(base?.counted ?? []), ...otherPulls.counted];
}

function failsAlike(run: ReadRun, other: ReadRun): boolean {
  return other.failures.some(
    ({ test, template, flaky }) => !flaky && run.failures.some((one) => one.test === test && one.template === template),
  );
}

function countsText(counts: Pick<PullJob, "thisPull" | "otherPulls" | "base">, having: ReadRun[]): string {
  const of = ({ bad, counted }: Rate): string => `${bad} of ${formatCount(counted, "run")}`;
  const pulls = distinct(having.map(({ summary }) => summary.run.pull)).length;
  const onOthers = `${of(counts.otherPulls)} of other pull requests${pulls > 1 ? ` (${pulls} different ones)` : ""}`;
  const onBase = counts.base
    ? `, and ${of(counts.base)} of ${counts.base.job}.`
    : ". No job of the base branch was found.";
  return `In ${of(counts.thisPull)} here, ${onOthers}${onBase}`;
}
