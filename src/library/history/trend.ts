import { compareUrl } from "../../model/commits";
import type { CommitRange, History, HistoryRun, Onset, Rate } from "../../model/history";
import type { RunSummary } from "../../model/remote";
import { changePoint, share } from "./changePoint";
import { groupFailures } from "./groups";

/** A streak that is less likely than this, at the rate before it, is no luck. */
const TOO_LONG_A_STREAK = 0.005;
const UNLIKELY = 0.05;
const SHORTEST_STREAK = 3;
/** One message must be in this share of the bad runs to say where they began. */
const DOMINANT = 0.75;
const NEARBY_RUNS = 8;

/** Whether these runs, newest first, are failing or flaking, and since when. */
export function trendOf(runs: readonly HistoryRun[]): Pick<History, "verdict" | "onset" | "onlyPull"> {
  const { verdict, onset } = trendInTime(runs);
  const spell = onset ? runs.slice(0, runs.indexOf(onset.firstBad) + 1) : runs;
  const onlyPull = onlyPullOf(spell.filter(isBad));
  return { verdict, onset: onlyPull === null ? onset : null, onlyPull };
}

/** The pull request that all of these runs tested, if there is one. */
export function onlyPullOf(runs: readonly Pick<RunSummary, "run">[]): number | null {
  const pulls = new Set(runs.map(({ run }) => run.pull));
  return pulls.size === 1 ? ([...pulls][0] ?? null) : null;
}

function trendInTime(runs: readonly HistoryRun[]): Pick<History, "verdict" | "onset"> {
  const counted = runs.filter(({ outcome }) => outcome !== "not-counted").reverse();
  const untilLastBad = counted.slice(0, counted.findLastIndex(isBad) + 1);
  if (untilLastBad.length === 0) return { verdict: counted.length > 0 ? "passing" : "unknown", onset: null };

  const spellStart = firstBadIndex(untilLastBad);
  if (endsInRecovery(untilLastBad.slice(spellStart ?? 0), counted.length - untilLastBad.length)) {
    return { verdict: "recovered", onset: withFix(onsetAt(untilLastBad, spellStart), counted) };
  }
  const start = firstBadIndex(counted);
  const streakStart = counted.findLastIndex(({ outcome }) => outcome !== "failed") + 1;
  if (streakStart <= (start ?? 0)) return { verdict: "failing", onset: onsetAt(counted, start) };

  const streak = counted.length - streakStart;
  const earlierRate = share(counted.slice(start ?? 0, streakStart).map(({ outcome }) => outcome === "failed"));
  return streak >= SHORTEST_STREAK && earlierRate ** streak < TOO_LONG_A_STREAK
    ? { verdict: "failing", onset: onsetAt(counted, streakStart) }
    : { verdict: "flaking", onset: onsetAt(counted, start) };
}

export function isBad({ outcome }: HistoryRun): boolean {
  return outcome === "failed" || outcome === "flaky";
}

export function rateOf(runs: readonly HistoryRun[]): Rate {
  const counted = runs.filter(({ outcome }) => outcome !== "not-counted").length;
  return rateOfCounts(runs.filter(isBad).length, counted);
}

export function rateOfCounts(bad: number, counted: number): Rate {
  return { counted, bad, rate: counted === 0 ? null : bad / counted };
}

function endsInRecovery(spell: readonly HistoryRun[], passesSince: number): boolean {
  const { bad, counted } = rateOf(spell);
  const passRate = 1 - bad / (counted + 1);
  return bad >= SHORTEST_STREAK && passesSince >= SHORTEST_STREAK && passRate ** passesSince < TOO_LONG_A_STREAK;
}

/** The results say roughly where it began. When the bad runs share a message, its first appearance says exactly. */
function firstBadIndex(counted: readonly HistoryRun[]): number | null {
  const rough = changePoint(counted.map(isBad));
  if (rough === null) return null;
  const since = counted.slice(rough);
  const [main, ...others] = groupFailures(since);
  if (main === undefined || main.runIds.length < DOMINANT * rateOf(since).bad) return rough;
  const first = counted.findIndex(({ failures }) => failures.some(({ template }) => template === main.template));
  if (first < rough) return rough - first <= NEARBY_RUNS && first > NEARBY_RUNS ? first : rough;
  // A failure just before it is passed over only if it is of a kind that does not go on afterwards.
  const skipped = new Set(counted.slice(rough, first).map(({ run }) => run.id));
  const goesOn = others.some(
    ({ runIds }) => runIds.some((id) => skipped.has(id)) && runIds.some((id) => !skipped.has(id)),
  );
  return goesOn ? rough : first;
}

function onsetAt(counted: readonly HistoryRun[], index: number | null): Onset | null {
  const firstBad = index === null ? undefined : counted[index];
  const earlier = counted.slice(0, index ?? 0);
  const passes = earlier.filter(({ outcome }) => outcome !== "failed");
  const lastGood = passes.at(-1);
  if (firstBad === undefined || lastGood === undefined) return null;

  const since = rateOf(counted.slice(earlier.length));
  const luckyPasses = Math.min(passes.length - 1, Math.floor(Math.log(UNLIKELY) / Math.log(1 - (since.rate ?? 1))));
  const commits = commitsBetween(lastGood, firstBad);
  const widerCommits = commitsBetween(passes.at(-1 - luckyPasses) ?? lastGood, firstBad);
  const isWider = JSON.stringify(widerCommits) !== JSON.stringify(commits);
  const wider = isWider ? { passes: luckyPasses, commits: widerCommits } : null;
  return { lastGood, firstBad, commits, before: rateOf(earlier), since, wider, fixed: null };
}

function withFix(onset: Onset | null, counted: readonly HistoryRun[]): Onset | null {
  const end = counted.findLastIndex(isBad) + 1;
  const [lastBad, firstGood] = counted.slice(end - 1);
  if (!onset || !lastBad || !firstGood) return onset;
  const commits = commitsBetween(lastBad, firstGood);
  const fixed = { lastBad, firstGood, commits, during: onset.since, passes: counted.length - end };
  return { ...onset, since: rateOf(counted.slice(counted.indexOf(onset.firstBad))), fixed };
}

export function commitsBetween(good: RunSummary, bad: RunSummary): CommitRange[] {
  return bad.commits.flatMap(({ repo, commit: to }) => {
    const from = good.commits.find((earlier) => earlier.repo === repo)?.commit;
    if (from === undefined || from.startsWith(to) || to.startsWith(from)) return [];
    return [{ repo, from, to, url: compareUrl(repo ?? "", from, to) }];
  });
}
