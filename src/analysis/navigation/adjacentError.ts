import type { RunIndex } from "../../indexing/runIndex";
import type { Place } from "../../model/answers";
import type { Entry } from "../../model/entry";
import { isError } from "../../model/levels";
import { attemptsIn } from "../attempts";
import { roleInRun } from "../clues/startup";
import { roleOfEntry } from "../hints/hint";
import type { Pause } from "../pause";
import { placeAt } from "../place";

/** Entries can only be read forwards, so a search backwards reads this many lines at a time. */
const BACKWARD_STEP = 2000;

/** The nearest error or failure after or before a line, wrapping round at the file's ends. Harmless errors are passed. */
export async function adjacentError(
  index: RunIndex,
  { file, line, direction }: { file: string; line: number; direction: "next" | "previous" },
  pause: Pause,
): Promise<Place | null> {
  const end = (index.file(file)?.lines ?? 0) + 1;
  const all = await index.readEpisodes({ files: [file] });
  const episodes = all.filter((episode) => isError(episode.level) && roleInRun(index, episode, all) !== "noise");
  const counts = (entry: Entry): boolean => isError(entry.level) && roleOfEntry(index, entry, all) !== "noise";
  const known = [
    ...episodes.flatMap(({ first, last }) => [first, last]),
    ...attemptsIn(index, file).map(({ at }) => at),
  ]
    .filter((mark) => mark.file === file)
    .map((mark) => mark.line)
    .sort((a, b) => a - b);

  // The index knows only where an episode begins and ends. Its other errors are read back, and only from inside one.
  const insideEpisode = episodes.some(({ first, last, count }) => count > 2 && first.line <= line && line <= last.line);
  let found: number | undefined;
  if (direction === "next") {
    const bound = known.find((candidate) => candidate > line);
    if (insideEpisode) found = await firstError(index, file, line, bound ?? end, counts, pause);
    found ??= bound ?? known[0];
  } else {
    const bound = known.findLast((candidate) => candidate < line);
    if (insideEpisode) found = await lastError(index, file, bound ?? 0, line, counts, pause);
    found ??= bound ?? known.at(-1);
  }
  return found === undefined
    ? null
    : placeAt(index, { file, line: found, time: index.entryAt(file, found)?.time ?? null });
}

async function firstError(
  index: RunIndex,
  file: string,
  after: number,
  before: number,
  counts: (entry: Entry) => boolean,
  pause: Pause,
): Promise<number | undefined> {
  for (const entry of index.entries(file, { fromLine: after + 1 })) {
    if (entry.line >= before) break;
    if (entry.line > after && counts(entry)) return entry.line;
    await pause();
  }
  return undefined;
}

async function lastError(
  index: RunIndex,
  file: string,
  after: number,
  before: number,
  counts: (entry: Entry) => boolean,
  pause: Pause,
): Promise<number | undefined> {
  let found: number | undefined;
  for (let end = before; found === undefined && end > after; end -= BACKWARD_STEP) {
    for (const entry of index.entries(file, { fromLine: Math.max(after + 1, end - BACKWARD_STEP) })) {
      if (entry.startLine >= end) break;
      if (entry.line > after && entry.line < before && counts(entry)) found = entry.line;
    }
    await pause();
  }
  return found;
}
