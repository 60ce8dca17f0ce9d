import type { EntryQuery, RunIndex } from "../../indexing/runIndex";
import { type Request, requestIn } from "../../log/requests";
import type { Entity, Entry, TimeWindow } from "../../model/entry";
import { memoize } from "../../model/memo";
import { compareMarks } from "../../model/places";
import { entitiesOf, nameOf, sameEntity } from "../entities";

export type LoggedRequest = Request & { entry: Entry };

/** In time order. The audit log's note that a request has arrived is no request of its own. */
export async function readRequests(index: RunIndex, query: EntryQuery): Promise<LoggedRequest[]> {
  const { entries } = await index.readEntries({ ...query, files: requestLogs(index) });
  return entries.toSorted(compareMarks).flatMap((entry) => {
    const request = entry.message.includes('stage="RequestReceived"') ? null : requestIn(entry.message);
    return request ? [{ ...request, entry }] : [];
  });
}

/** The requests that address one pod, node, namespace or other object. */
export async function requestsFor(index: RunIndex, object: Entity, window: TimeWindow): Promise<LoggedRequest[]> {
  const name = nameOf(object);
  return (await readRequests(index, { ids: [name], window })).filter(
    (request) => request.name === name && entitiesOf(request.entry).some((entity) => sameEntity(entity, object)),
  );
}

export const requestLogs = memoize((index: RunIndex): string[] => [
  ...new Set(index.streams.flatMap(({ component, files }) => (/apiserver|audit/.test(component ?? "") ? files : []))),
]);
