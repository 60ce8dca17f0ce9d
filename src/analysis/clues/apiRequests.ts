import type { EntryQuery, RunIndex } from "../../indexing/runIndex";
import type { Entity, Entry, TimeWindow } from "../../model/entry";
import { entitiesOf, nameOf, sameEntity } from "../entities";
import { memoize } from "../memo";
import { byTime } from "../place";

/** A line of the API server's request log or audit log. */
export interface ApiRequest {
  entry: Entry;
  /** Upper case, as in HTTP. */
  verb: string;
  path: string;
  /** The program that sent it, from its user agent. */
  client: string | null;
  /** Which of that program's controllers, where each has a service account of its own. */
  controller: string | null;
  status: number | null;
}

const AUDIT_VERBS: Record<string, string> = { CREATE: "POST", UPDATE: "PUT" };

/** The requests that a search finds, in time order. */
export async function readRequests(index: RunIndex, query: EntryQuery): Promise<ApiRequest[]> {
  const { entries } = await index.readEntries({ ...query, files: requestLogs(index) });
  return entries.toSorted(byTime).flatMap((entry) => parseRequest(entry) ?? []);
}

/** The requests that address one pod, node, namespace or other object. */
export async function requestsFor(index: RunIndex, object: Entity, window: TimeWindow): Promise<ApiRequest[]> {
  const name = nameOf(object);
  // A namespace is in the path of all that it holds.
  const isAddressed = ({ entry, path }: ApiRequest): boolean =>
    (object.kind === "namespace" ? path.endsWith(`/namespaces/${name}`) : `${path}/`.includes(`/${name}/`)) &&
    entitiesOf(entry).some((entity) => sameEntity(entity, object));
  return (await readRequests(index, { ids: [name], window })).filter(isAddressed);
}

function parseRequest(entry: Entry): ApiRequest | undefined {
  const { message } = entry;
  const verb = /\bverb"?[=:]"?(\w+)|^([A-Z]+) \//.exec(message);
  const path = /(?:URI"?[=:]"?|^[A-Z]+ )(\/[^\s"?]+)/.exec(message)?.[1]?.replace(/:$/, "");
  if (!verb || !path) return undefined;
  const method = (verb[1] ?? verb[2] ?? "").toUpperCase();
  const status = /(?:\bresp=|\bcode"?[=:]"?|\) )(\d{3})\b/.exec(message)?.[1];
  const client = /(?:userAgent"?[=:]"?|\) \d{3} \[+)([\w.-]+)/.exec(message)?.[1] ?? null;
  const controller = /\/system:serviceaccount:kube-system:([\w-]+)/.exec(message)?.[1] ?? null;
  return {
    entry,
    verb: AUDIT_VERBS[method] ?? method,
    path,
    client,
    controller,
    status: status ? Number(status) : null,
  };
}

export const requestLogs = memoize((index: RunIndex): string[] => [
  ...new Set(index.streams.flatMap(({ component, files }) => (/apiserver|audit/.test(component ?? "") ? files : []))),
]);
