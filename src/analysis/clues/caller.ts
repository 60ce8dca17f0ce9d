import { podEntities } from "../../indexing/merge/episodes";
import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Entry, Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { isError } from "../../model/levels";
import { memoize } from "../../model/memo";
import { isSamePlace } from "../../model/places";
import { entitiesOf, namespaceOf } from "../entities";
import { SAME_CALL_MS, sharedEntity } from "../ranking/edges";
import { entriesBetween } from "../runFiles";
import { dutiesOf } from "./components";
import { errorIn, passesErrorOn } from "./reason";

/** The error may run on over lines that have no header. */
const MAX_LINES_BETWEEN = 8;

/**
 * What a line is about. Each line of a container's log comes with that container's pod. That is only the writer if it
 * runs one of the cluster's components, or tells of something in another namespace, as an operator does.
 */
export function withoutWriter(index: RunIndex, file: string, entities: readonly Entity[]): Entity[] {
  const log = index.file(file);
  if (!log?.pod) return [...entities];
  const isOfOthers = entities.some((one) => !["", log.pod?.namespace].includes(namespaceOf(one)));
  const writer = dutiesOf(index, log.component) || (isOfOthers && log.pod.namespace) ? podEntities(log) : [];
  return entities.filter(({ value }) => !writer.some((own) => own.value === value));
}

/** A client logs a failed call without its subject, and the caller repeats the error on the next line with it. */
export function subjectsOf(index: RunIndex, entry: Entry): Entity[] {
  const own = withoutWriter(index, entry.file, entitiesOf(entry));
  if (own.length > 0 || !(passesErrorOn(entry.message) || isError(entry.level))) return own;
  const after = entriesBetween(index, entry.file, entry.endLine + 1, entry.endLine + MAX_LINES_BETWEEN);
  const next = [...after].find(({ level }) => level !== null);
  const isSameCall = next && (next.time ?? Infinity) - (entry.time ?? 0) <= SAME_CALL_MS;
  const error = errorIn(entry.message).toLowerCase();
  return isSameCall && [errorIn(next.message), next.message].some((words) => words.toLowerCase().includes(error))
    ? withoutWriter(index, next.file, entitiesOf(next))
    : own;
}

/** An unknown error that names nothing passes for the whole node's, though it may be one pod's. */
export const withSubjects = memoize((found: Episode, index: RunIndex): Episode => {
  const { signature, level, first, last } = found;
  const entities = withoutWriter(index, first.file, found.entities);
  const episode = entities.length < found.entities.length ? { ...found, entities } : found;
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
