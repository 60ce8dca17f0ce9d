import { sumBy, uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { templateOf } from "../../log/template";
import { distinct, groupBy } from "../../model/collections";
import type { Entry, ShapeId, TimeWindow } from "../../model/entry";
import { type Episode, REPEATS } from "../../model/episode";
import { isProblem } from "../../model/levels";
import { memoizeRecent } from "../../model/memo";
import { keyOfPlace } from "../../model/places";
import { entitiesOf, valuesOf } from "../entities";
import { episodeOfEntry } from "../episodes";
import { withoutWriter } from "./caller";
import { errorIn, passesErrorOn, tellsOfFault, tellsOfHindrance } from "./reason";

/** A shape is routine if the run has this many times more of it than the failure's own subjects account for. */
const ROUTINE_FACTOR = 3;
const SAMPLE = 60;

/**
 * The episodes that the index does not keep, since a fault is often logged at info level. `bySubject` has the entries about
 * each of the failures' subjects, and `files` the logs in which a line is worth a look for being new in the window.
 */
export async function quietEpisodes(
  index: RunIndex,
  bySubject: readonly (readonly Entry[])[],
  files: readonly string[],
  window: TimeWindow,
): Promise<Episode[]> {
  const own = bySubject.flat();
  // A line that each of many pods has once is no repeat.
  const repeated = new Set(
    bySubject.flatMap((entries) =>
      [...groupBy(entries, ({ shape }) => shape)].flatMap(([shape, { length }]) => (length >= REPEATS ? shape : [])),
    ),
  );
  // A verbose log has words such as "unable" in many a routine line, so these must be rare as well.
  const rare = [...groupBy(own, ({ shape }) => shape)].flatMap(([shape, entries]) => {
    const isRare = (index.shapes().get(shape)?.count ?? 0) <= linesIn(entries) * ROUTINE_FACTOR;
    return isRare && (repeated.has(shape) || entries.slice(0, 1).some(tellsOfHindrance)) ? entries : [];
  });
  const suspects = [...own.filter(isFault), ...rare];
  const unusual = new Set([...rare.map(({ shape }) => shape), ...newShapes(index, files, window)]);
  const shapes = distinct([...suspects.flatMap(({ level, shape }) => (isProblem(level) ? [] : [shape])), ...unusual]);
  // The same shapes on other pods, and earlier, are what the ranking holds these against.
  const { entries: alike } = await index.readEntries({ shapes, files, limit: SAMPLE });
  const entries = uniqBy([...suspects, ...alike.filter((one) => unusual.has(one.shape) || isFault(one))], keyOfPlace);
  return [...groupBy(entries, (entry) => wordingOf(index, entry)).values()].flatMap((repeats) => {
    const [first, ...rest] = repeats.sort((a, b) => a.line - b.line);
    if (!first || (repeats.length < REPEATS && !isProblem(first.level) && !tellsOfHindrance(first))) return [];
    const { file, line, time } = rest.at(-1) ?? first;
    return [{ ...episodeOfEntry(index, first), last: { file, line, time }, count: linesIn(repeats) }];
  });
}

function linesIn(entries: readonly Entry[]): number {
  return sumBy(entries, ({ skipped = 0 }) => 1 + skipped);
}

function newShapes(index: RunIndex, files: readonly string[], { from, to }: TimeWindow): ShapeId[] {
  return files
    .flatMap((file) => index.shapesIn(file))
    .filter(({ level, first: { time } }) => !isProblem(level) && time !== null && time >= from && time <= to)
    .filter(({ shape, first }) => {
      const message = index.entryAt(first.file, first.line)?.message ?? "";
      return passesErrorOn(message) || (tellsOfFault(message) && (index.shapes().get(shape)?.first.time ?? 0) >= from);
    })
    .map(({ shape }) => shape);
}

/** One signature covers many errors, of which the first may pass and the second last. */
function wordingOf(index: RunIndex, entry: Entry): string {
  const named = withoutWriter(index, entry.file, entitiesOf(entry));
  const [subject] = valuesOf(named, "pod", "uid", "sandbox", "container", "object", "node");
  const error = isFault(entry) || tellsOfFault(entry.message) ? errorTemplateOf(entry.message) : "";
  return `${entry.file} ${entry.shape} ${subject} ${error}`;
}

function isFault({ level, message }: Entry): boolean {
  return isProblem(level) || passesErrorOn(message);
}

const errorTemplateOf = memoizeRecent((message) => templateOf(errorIn(message)));
