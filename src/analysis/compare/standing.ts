import type { RunIndex } from "../../indexing/runIndex";
import type { LogProfile, RunProfile, Standing } from "../../model/comparison";
import type { Level } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { formatCount } from "../../model/format";
import { isProblem } from "../../model/levels";
import { memoize } from "../../model/memo";
import type { InBaseline } from "../ranking/focus";
import { kindOfEpisode } from "../episodes";
import { comparedEpisodes, isStartupNoise, logOfEpisode, ownProfile } from "./profile";

/** "Far more frequent" takes both, or 1 against 6 would count, and so would 1,000 against 1,030. */
const FREQUENT_FACTOR = 5;
const FREQUENT_EXCESS = 20;

export interface Verdict {
  standing: Standing;
  log: string;
  /** How often this log has the kind of line in this run, and in the baseline. */
  here: number;
  there: number;
}

/** How each episode of a run stands against a baseline. */
export async function judgeAgainst(index: RunIndex, baseline: RunProfile): Promise<(episode: Episode) => Verdict> {
  const [own, among] = [await ownProfile(index), await comparedEpisodes(index)];
  return (episode) => verdictOn(index, own, baseline, episode, among);
}

function verdictOn(
  index: RunIndex,
  own: RunProfile,
  baseline: RunProfile,
  episode: Episode,
  among: readonly Episode[],
): Verdict {
  const [log, kind] = [logOfEpisode(index, episode), kindOfEpisode(episode)];
  const [ours, theirs] = [own.logs.get(log), baseline.logs.get(log)];
  const seen = theirs?.kinds.get(kind);
  const counts = { log, here: ours?.kinds.get(kind)?.count ?? 0, there: seen?.count ?? 0 };
  // The index counts every error, so one that it did not count here cannot be looked up there either.
  if (!ours || !theirs || counts.here === 0) return { ...counts, standing: "unknown" };
  if (!seen) return { ...counts, standing: "new" };
  if (seen.afterStartup === 0 && !isStartupNoise(index, episode, among)) return { ...counts, standing: "late" };
  const expected = seen.count * timesLonger(ours, theirs);
  const isFrequent = counts.here >= Math.max(expected * FREQUENT_FACTOR, expected + FREQUENT_EXCESS);
  return { ...counts, standing: isFrequent ? "frequent" : "usual" };
}

/** Whether a line is worth pointing out as a difference from the baseline. */
export function isNewError(level: Level | null, standing: Standing): boolean {
  return isProblem(level) && standing !== "usual" && standing !== "unknown";
}

/** A sentence without its full stop. */
export function describeVerdict({ standing, log, here, there }: Verdict, baseline: RunProfile): string {
  const run = baseline.info.result === "SUCCESS" ? "the passing run" : "the baseline";
  const [timesHere, timesThere] = [times(here), times(there)];
  const sentences: Record<Standing, string> = {
    new: `New in ${log}: ${timesHere} here, never in ${run}`,
    late: `New after start-up in ${log}: ${run} has it only while starting`,
    frequent: `Far more frequent in ${log}: ${timesHere} here, ${timesThere} in ${run}`,
    usual: `Also in ${run}, ${timesThere}`,
    unknown: `Not compared: ${run} has no ${log} log`,
  };
  return sentences[standing];
}

/** What the ranking of causes asks. It is the same function each time, so that what was ranked can be remembered. */
export async function inBaselineOf(index: RunIndex, baseline: RunProfile | null): Promise<InBaseline | undefined> {
  // What a failed run has too may be the very fault.
  return baseline && !baseline.failed ? lookupsOf(index)(baseline) : undefined;
}

const lookupsOf = memoize((index: RunIndex) =>
  memoize(async (baseline: RunProfile): Promise<InBaseline> => {
    const judge = await judgeAgainst(index, baseline);
    return (episode) => {
      const { standing } = judge(episode);
      return standing === "unknown" ? undefined : standing === "usual";
    };
  }),
);

/** A run with more nodes, or one that lasts longer, repeats its usual errors more often. */
function timesLonger(ours: LogProfile, theirs: LogProfile): number {
  const byTime = theirs.durationMs > 0 ? ours.durationMs / theirs.durationMs : 0;
  return Math.max(1, byTime, ours.writers / Math.max(1, theirs.writers));
}

function times(count: number): string {
  return ["never", "once", "twice"][count] ?? formatCount(count, "time");
}
