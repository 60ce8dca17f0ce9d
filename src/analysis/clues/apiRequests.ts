import type { RunIndex } from "../../indexing/runIndex";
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
  status: number | null;
}

const MAX_REQUESTS = 5000;
const AUDIT_VERBS: Record<string, string> = { CREATE: "POST", UPDATE: "PUT" };

/** The requests whose line holds one of the needles, in time order. */
export function requestsWith(index: RunIndex, needles: readonly string[], window: TimeWindow): ApiRequest[] {
  const requests: ApiRequest[] = [];
  for (const entry of index.find({ needles, files: requestLogs(index), window })) {
    const request = parseRequest(entry);
    if (request) requests.push(request);
    if (requests.length === MAX_REQUESTS) break;
  }
  return requests.sort((a, b) => byTime(a.entry, b.entry));
}

/** The requests that address one pod, node, namespace or other object. */
export function requestsFor(index: RunIndex, object: Entity, window: TimeWindow): ApiRequest[] {
  const name = `/${nameOf(object)}`;
  // A namespace is in the path of all that it holds.
  const needles = object.kind === "namespace" ? [`/namespaces${name}"`, `/namespaces${name}?`] : [name];
  return requestsWith(index, needles, window).filter(
    ({ entry, path }) =>
      `${path}/`.includes(`${name}/`) && entitiesOf(entry).some((entity) => sameEntity(entity, object)),
  );
}

function parseRequest(entry: Entry): ApiRequest | undefined {
  const { message } = entry;
  const verb = /\bverb"?[=:]"?(\w+)|^([A-Z]+) \//.exec(message);
  const path = /(?:URI"?[=:]"?|^[A-Z]+ )(\/[^\s"?]+)/.exec(message)?.[1]?.replace(/:$/, "");
  if (!verb || !path) return undefined;
  const method = (verb[1] ?? verb[2] ?? "").toUpperCase();
  const status = /(?:\bresp=|\bcode"?[=:]"?|\) )(\d{3})\b/.exec(message)?.[1];
  const client = /(?:userAgent"?[=:]"?|\) \d{3} \[+)([\w.-]+)/.exec(message)?.[1] ?? null;
  return { entry, verb: AUDIT_VERBS[method] ?? method, path, client, status: status ? Number(status) : null };
}

const requestLogs = memoize((index: RunIndex): string[] => [
  ...new Set(index.streams.flatMap(({ component, files }) => (/apiserver|audit/.test(component ?? "") ? files : []))),
]);
