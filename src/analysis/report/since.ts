import { describeOnlyPull } from "../../model/acrossText";
import type { FailureSummary } from "../../model/answers";
import { formatCount, formatMinute, formatRate, shortCommit } from "../../model/format";
import type { CommitRange, History, Onset, Twin } from "../../model/history";
import type { RunSummary } from "../../model/remote";
import type { RunInfo } from "../../model/run";
import { bullets, code, link, paragraphs } from "./markdown";
import { type Links, runLink } from "./references";

/** The answer to "Since when?", from the job's history if it is at hand. */
export function describeSince(
  run: RunInfo,
  failure: FailureSummary | undefined,
  history: History | null,
  links: Links,
): string {
  const thisRun = run.started === null ? null : `This run started on ${formatMinute(run.started)}.`;
  if (history === null || history.overall.counted === 0) {
    const why = history ? "no run in the job's history has a result for it" : "the job's history was not read";
    const flaky = failure && !failure.flaky ? " Whether it fails every time or flakes is unknown too." : "";
    return paragraphs(`Unknown: ${why}.${flaky}`, thisRun);
  }
  const how = history.template === undefined ? ", for whatever reason," : " this way";
  const subject = `${history.test === null ? "The job" : "The test"} failed${how}`;
  const otherwise = history.runs.filter(
    ({ outcome, failures }) => outcome === "passed" && failures.some(({ flaky }) => !flaky),
  );
  const others = otherwise.length > 0 && `It failed in another way in ${formatCount(otherwise.length, "run")}.`;
  if (history.onlyPull !== null)
    return paragraphs(`${subject} in ${formatRate(history.overall)}. ${describeOnlyPull(history.onlyPull)}`, others);
  const onset = onsetBefore(run, history);
  if (onset) return paragraphs(describeOnset(subject, onset, links), others);

  const oldest = history.runs.findLast(({ outcome }) => outcome === "failed" || outcome === "flaky");
  const isAmongThem = history.runs.some(({ run: { id } }) => id === run.id);
  return paragraphs(
    `Unknown: the job's latest runs show no clear start. ${subject} in ${formatRate(history.overall)}.`,
    others,
    oldest && `The oldest of those failures is ${datedRun(oldest, links)}.`,
    !isAmongThem && `${thisRun ?? ""} It is not among those runs.`.trim(),
  );
}

/** The start of the spell that this run belongs to. One that began after the run explains nothing of it. */
export function onsetBefore({ started, id }: RunInfo, history: History | null): Onset | null {
  const onset = history?.onset;
  if (!onset) return null;
  return onset.firstBad.run.id === id || (onset.firstBad.started ?? 0) <= (started ?? Infinity) ? onset : null;
}

export function describeTwin({ history, shared, failsTheSameWay }: Twin, links: Links): string {
  const job = code(history.source.job ?? history.source.path);
  if (!failsTheSameWay) return `${job} does not fail the same way. It failed in ${formatRate(history.overall)}.`;
  const rate = history.onset
    ? `${formatRate(history.onset.since)} from its first bad run on`
    : formatRate(history.overall);
  const example = history.runs.find(({ run }) => run.id === shared[0]?.runIds[0])?.run;
  return `${job} fails the same way, in ${rate}${example ? `, as in ${runLink(example, links)}` : ""}`;
}

function describeOnset(subject: string, onset: Onset, links: Links): string {
  const { firstBad, lastGood, commits, before, since, wider, fixed } = onset;
  const failedOtherwise = lastGood.failures.some(({ flaky }) => !flaky);
  const when = firstBad.started === null ? "the first bad run" : formatMinute(firstBad.started);
  return paragraphs(
    `Since ${when}. ${subject} in ${formatRate(since)} from then on, against ${formatRate(before)} before.`,
    bullets([
      `First bad: ${datedRun(firstBad, links)}`,
      `${failedOtherwise ? "Last without it" : "Last good"}: ${datedRun(lastGood, links)}`,
      `Commits between them: ${commits.length > 0 ? ranges(commits) : "none that the two runs record"}`,
    ]),
    wider &&
      `As only some runs fail, the last ${formatCount(wider.passes, "pass", "passes")} may have been luck. ` +
        `If that range holds no suspect, try ${ranges(wider.commits)}.`,
    failedOtherwise && "That run failed in another way, which may have hidden this failure.",
    fixed &&
      `It stopped with ${datedRun(fixed.firstGood, links)}, after ${formatRate(fixed.during)} had it` +
        `${fixed.commits.length > 0 ? `. The commits that ended it: ${ranges(fixed.commits)}` : ""}.`,
  );
}

function datedRun({ run, started }: RunSummary, links: Links): string {
  return runLink(run, links) + (started === null ? "" : `, ${formatMinute(started)}`);
}

function ranges(commits: CommitRange[]): string {
  return commits
    .map(({ repo, from, to, url }) => link(code(`${repo ?? ""} ${shortCommit(from)}...${shortCommit(to)}`), url))
    .join(", ");
}
