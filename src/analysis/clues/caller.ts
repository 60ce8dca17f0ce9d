import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Entry, Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { isError } from "../../model/levels";
import { memoize } from "../../model/memo";
import { isSamePlace } from "../../model/places";
import { entitiesOf } from "../entities";
import { SAME_CALL_MS, sharedEntity } from "../ranking/edges";
import { entriesBetween } from "../runFiles";
import { errorIn, passesErrorOn } from "./reason";

/** The error may run on over lines that have no header. */
const MAX_LINES_BETWEEN = 8;

/** A client logs a failed call without its subject, and the caller repeats the error on the next line with it. */
export function subjectsOf(index: RunIndex, entry: Entry): Entity[] {
  const own = entitiesOf(entry);
  if (own.length > 0 || !(passesErrorOn(entry.message) || isError(entry.level))) return own;
  const after = entriesBetween(index, entry.file, entry.endLine + 1, entry.endLine + MAX_LINES_BETWEEN);
  const next = [...after].find(({ level }) => level !== null);
  const isSameCall = next && (next.time ?? Infinity) - (entry.time ?? 0) <= SAME_CALL_MS;
  const error = errorIn(entry.message).toLowerCase();
  return isSameCall && [errorIn(next.message), next.message].some((words) => words.toLowerCase().includes(error))
    ? entitiesOf(next)
    : own;
}

/** An unknown error that names nothing passes for the whole node's, though it may be one pod's. */
export const withSubjects = memoize((episode: Episode, index: RunIndex): Episode => {
  const { signature, entities, level, first, last } = episode;
  if (signature !== null || entities.length > 0 || !isError(level)) return episode;
  const subjectsAt = ({ file, line }: Mark): Entity[] => {
    const entry = index.entryAt(file, line);
    return entry ? subjectsOf(index, entry) : [];
  };
  const atFirst = subjectsAt(first);
  if (atFirst.length === 0) return episode;
  const atLast = isSamePlace(first, last) ? atFirst : subjectsAt(last);
  return sharedEntity(atFirst, atLast) ? { ...episode, entities: atFirst } : episode;
});
