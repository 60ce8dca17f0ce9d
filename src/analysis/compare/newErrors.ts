import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import type { NewError, RunProfile, Standing } from "../../model/comparison";
import type { Level, Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { isProblem } from "../../model/levels";
import type { Role } from "../../model/signature";
import { attemptsIn } from "../attempts";
import { clueOf } from "../clues/loggedClue";
import { LOOK_BACK_MS } from "../clues/read";
import { beginsAtStartup, roleInRun } from "../clues/startup";
import { episodeHolding, kindOfEpisode, signatureOf } from "../episodes";
import { byTime, evidenceAt } from "../place";
import { oneLine, podName } from "../wording";
import { comparedEpisodes } from "./profile";
import { describeVerdict, isNewError, judgeAgainst, type Verdict } from "./standing";

/** Points towards a row's place in the list. A line that a cause cites outweighs all the others together. */
const CITED = { byFirstCause: 200, byOtherCause: 100, perStepFromRoot: -25 };
const ROLE: Record<Role | "unknown", number> = { cause: 20, symptom: 10, unknown: 8, context: 0, noise: -60 };
const STANDING: Partial<Record<Standing, number>> = { frequent: -8 };
const LEVEL: Partial<Record<Level, number>> = { fatal: 6, error: 3 };
const TIME = { duringFailure: 20, justBefore: 12, after: -20, atStartup: -15 };
const PLACE = { causesPod: 10, causesNode: 5, copyOfALog: -8, dumpAfterFailure: -40 };
const FAILURES_TIMED = 50;
const VERDICT = /^\W*(?:FAIL(?:ED)?|TIMEDOUT|PANICKED)\b/;
const MESSAGE_LENGTH = 120;

interface Row {
  episode: Episode;
  at: Mark;
  verdict: Verdict;
  points: number;
  remark: string | null;
}

/** The errors and warnings that the baseline lacks or has far less of: the best line of each kind, best first. */
export async function newErrorsOf(
  index: RunIndex,
  baseline: RunProfile,
  causes: readonly Cause[],
  limit: number,
): Promise<{ first: NewError[]; more: number }> {
  const judge = await judgeAgainst(index, baseline);
  const episodes = await comparedEpisodes(index);
  const best = new Map<string, Row>();
  const offer = (episode: Episode, level: Level | null, at: Mark, extra: number, remark: string | null): void => {
    const verdict = judge(episode);
    if (!isNewError(level, verdict.standing)) return;
    const points = extra + (STANDING[verdict.standing] ?? 0) + pointsOf(index, episode, episodes, causes[0]);
    const kind = kindOfEpisode(episode);
    if (points > (best.get(kind)?.points ?? -Infinity)) best.set(kind, { episode, at, verdict, points, remark });
  };

  for (const episode of episodes) {
    if (isProblem(episode.level) && !announcesFailure(index, episode))
      offer(episode, episode.level, episode.first, 0, null);
  }
  for (const [rank, { evidence }] of causes.entries()) {
    for (const [step, { file, line }] of evidence.entries()) {
      const entry = index.entryAt(file, line);
      if (!entry || (step > 0 && isInFailureOutput(index, entry))) continue;
      const points = (rank === 0 ? CITED.byFirstCause : CITED.byOtherCause) + step * CITED.perStepFromRoot;
      const remark = `evidence for ${rank === 0 ? "the first" : "another"} cause`;
      const episode = episodeHolding(index, entry, await index.readEpisodes({ files: [file] }));
      offer(episode, entry.level, entry, points, remark);
    }
  }

  const rows = [...best.values()].sort((a, b) => b.points - a.points || byTime(a.at, b.at));
  const first = rows.slice(0, limit).map((row) => toNewError(index, baseline, row, episodes));
  return { first, more: rows.length - first.length };
}

function pointsOf(index: RunIndex, episode: Episode, among: readonly Episode[], cause: Cause | undefined): number {
  const { pods, node, origin } = clueOf(episode, index, among);
  return (
    ROLE[roleInRun(index, episode, among) ?? "unknown"] +
    (LEVEL[episode.level ?? "info"] ?? 0) +
    timePoints(index, episode) +
    (pods.some((pod) => podName(pod) === cause?.pod) ? PLACE.causesPod : 0) +
    (node !== null && node === cause?.node ? PLACE.causesNode : 0) +
    (origin === "copy" ? PLACE.copyOfALog : 0) +
    (isInFailureOutput(index, episode.first) ? PLACE.dumpAfterFailure : 0)
  );
}

/** Counts the failure that the episode lies best to. */
function timePoints(index: RunIndex, episode: Episode): number {
  const [from, to] = [episode.first.time, episode.last.time];
  if (from === null || to === null) return 0;
  const points = index.failures.slice(0, FAILURES_TIMED).flatMap(({ attempts: [{ at, window }] }) => {
    const end = window?.to ?? at.time;
    if (end === null) return [];
    if (from > end) return TIME.after;
    const gap = (window?.from ?? end) - to;
    return gap <= 0 ? TIME.duringFailure : TIME.justBefore * Math.max(0, 1 - gap / LOOK_BACK_MS);
  });
  return (points.length > 0 ? Math.max(...points) : 0) + (beginsAtStartup(index, episode) ? TIME.atStartup : 0);
}

/** That the test failed is what the reader knows already. */
function announcesFailure(index: RunIndex, { first, template }: Episode): boolean {
  if (index.failures.length > 0 && VERDICT.test(template)) return true;
  return attemptsIn(index, first.file).some(({ at }) => at.line === first.line);
}

function isInFailureOutput(index: RunIndex, { file, line }: Mark): boolean {
  return attemptsIn(index, file).some(({ at, block }) => at.line <= line && line <= Math.max(at.line, block.toLine));
}

function toNewError(
  index: RunIndex,
  baseline: RunProfile,
  { episode, at, verdict, remark }: Row,
  among: readonly Episode[],
): NewError {
  // One line of JSON or YAML, such as `"status": "False"`, does not say what it is about.
  const object = index.file(at.file)?.content === "objects" ? index.entryAt(at.file, at.line) : undefined;
  const title =
    signatureOf(index, episode)?.title ?? (object && oneLine(object.message, MESSAGE_LENGTH).replace(/\.$/, ""));
  const aside = remark ?? (roleInRun(index, episode, among) === "noise" ? "usually harmless" : null);
  const why = `${title ? `${title}. ` : ""}${describeVerdict(verdict, baseline)}${aside ? `; ${aside}` : ""}`;
  return { ...evidenceAt(index, at, episode.signature, why), standing: verdict.standing };
}
