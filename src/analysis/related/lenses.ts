import type { RunIndex } from "../../indexing/runIndex";
import type { Lens } from "../../model/answers";
import type { Episode } from "../../model/episode";
import { isError } from "../../model/levels";
import { baseName } from "../../model/places";
import { attemptAt, attemptsIn, distantReasonsIn } from "../attempts";
import { causesOf } from "../causes/causes";
import type { InBaseline } from "../ranking/focus";
import { roleInRun } from "../clues/startup";
import { signatureOf } from "../episodes";
import { isComponentLog } from "../runFiles";
import { titledByStack } from "../stacks/inCause";
import { oneLine, timeApart } from "../wording";
import { related } from "./related";

/** VS Code slows down with more lenses than this in one document. */
const MAX_LENSES = 3000;
/** With the file and the time, this fits an editor of half the window. */
const TITLE_LENGTH = 48;

/** The lines that get a lens: each failure, and the first line of each error episode that is not harmless. */
export async function lensLines(index: RunIndex, file: string, fromLine: number, toLine: number): Promise<number[]> {
  const attempts = attemptsIn(index, file);
  const all = await index.readEpisodes({ files: [file] });
  const episodes = all
    .filter(
      (episode) => episode.first.line >= fromLine && episode.first.line <= toLine && deservesLens(index, episode, all),
    )
    .map(({ first }) => first.line)
    // A failure's own lens speaks for its message, and for the summaries that repeat it.
    .filter((line) => attempts.length === 0 || !attemptAt(index, file, line));
  const failures = [...attempts.map(({ at }) => at), ...distantReasonsIn(index, file)]
    .map(({ line }) => line)
    .filter((line) => line >= fromLine && line <= toLine);
  return [...new Set([...failures, ...episodes])].slice(0, MAX_LENSES).sort((a, b) => a - b);
}

export async function lensAt(index: RunIndex, file: string, line: number, inBaseline?: InBaseline): Promise<Lens> {
  const failed = attemptAt(index, file, line);
  const cause = failed && (await causesOf(index, failed, inBaseline))[0]?.cause;
  const targets = await related(index, file, line);
  const [first] = targets;
  const time = failed?.attempt.at.time ?? index.entryAt(file, line)?.time ?? null;
  const when = timeApart(first?.time ? Date.parse(first.time) : null, time);
  const where = first?.file === file ? "this file" : baseName(first?.file ?? "");
  const what = oneLine(first?.why.split(/[;,]| \(\d/, 1)[0] ?? "", TITLE_LENGTH);
  return {
    cause: cause
      ? { title: titledByStack(index, cause).title, confidence: cause.confidence, evidence: cause.evidence }
      : null,
    relatedTitle: first ? `${what} (${[where, when].filter(Boolean).join(", ")})` : null,
    related: targets,
  };
}

function deservesLens(index: RunIndex, episode: Episode, among: readonly Episode[]): boolean {
  const role = roleInRun(index, episode, among);
  // A test runner's own banners and summaries are errors that name nothing.
  const isBanner = episode.entities.length === 0 && !isComponentLog(index, episode.first.file);
  if (role === null) return !isBanner && isError(episode.level);
  const signature = signatureOf(index, episode);
  const isOnlyOutcome =
    signature?.role === "symptom" && (signature.reach === "job" || /timed-out|test-failed/.test(signature.shows ?? ""));
  return (role === "cause" || role === "symptom") && !isOnlyOutcome;
}
