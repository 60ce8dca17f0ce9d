import type { RunIndex } from "../../indexing/runIndex";
import { type ApiRequest, requestsFor, requestsWith } from "../clues/apiRequests";
import { INFERRED } from "../clues/inferred";
import { nameOf } from "../entities";
import type { Link } from "./link";
import type { Subject } from "./subject";

const LOOK_MS = 60_000;
const SAME_MOMENT_MS = 3000;
/** A client retries for a while before it reports a failed request, and a dead client's watches end late. */
const RETRYING_MS = 9000;
const WATCHES_END_MS = 10_000;
const MAX_OBJECTS = 2;
const MAX_FAILED_REQUESTS = 3;
/** Clients expect "not found" and "conflict", and carry on. */
const ROUTINE_STATUSES = [404, 409];
const SCORE = { failedRequest: 0.95, lastRequest: 0.9, closedWatches: 0.9 };
const BURST = { count: 4, ms: 100 };

/** The API server's side of a line: the request that failed, the last one that got through, or a client's last. */
export function requestLinks(index: RunIndex, subject: Subject): Link[] {
  const { time } = subject.mark;
  if (time === null) return [];
  return [
    ...failedRequests(index, subject, time),
    ...lastRequests(index, subject, time),
    ...closedWatches(index, subject, time),
  ];
}

function failedRequests(index: RunIndex, { entities, own }: Subject, time: number): Link[] {
  const window = { from: time - RETRYING_MS, to: time + SAME_MOMENT_MS };
  const namespaces = own.length === 0 ? entities.filter(({ kind }) => kind === "namespace").slice(0, MAX_OBJECTS) : [];
  const leaders = own.flatMap(({ shows, episode }) =>
    shows === "leader-lost" && episode?.component ? [`/leases/${episode.component}`] : [],
  );
  const needles = [...namespaces.map(({ value }) => `/namespaces/${value}/`), ...leaders];
  if (needles.length === 0) return [];
  const reason = leaders.length > 0 ? "same lease" : "same namespace";
  return requestsWith(index, needles, window)
    .filter(({ status }) => status !== null && status >= 400 && !ROUTINE_STATUSES.includes(status))
    .slice(0, MAX_FAILED_REQUESTS)
    .map((request) =>
      link(request, `A ${request.verb} request fails with status ${request.status}`, reason, SCORE.failedRequest),
    );
}

function lastRequests(index: RunIndex, { entities, own }: Subject, time: number): Link[] {
  if (!own.some(({ shows }) => shows === "api-unreachable")) return [];
  return entities
    .filter(({ kind }) => kind === "object" || kind === "node")
    .slice(0, MAX_OBJECTS)
    .flatMap((object) => {
      const requests = requestsFor(index, object, { from: time - LOOK_MS, to: time });
      const last = requests.findLast(({ status, verb }) => verb !== "WATCH" && (status ?? 0) < 300);
      return last
        ? [link(last, `The last request for ${nameOf(object)} that got through`, "same object", SCORE.lastRequest)]
        : [];
    });
}

/** When a process dies, the API server sees all its watches end at once. */
function closedWatches(index: RunIndex, { own }: Subject, time: number): Link[] {
  const silent = own.find(({ signature }) => signature?.id === INFERRED.silence);
  const addresses = silent?.node ? (index.identity.node(silent.node)?.addresses ?? []) : [];
  if (!silent || addresses.length === 0) return [];
  const needles = addresses.flatMap((address) => [`${address}:`, `${address}]:`]);
  const watches = requestsWith(index, needles, { from: time - SAME_MOMENT_MS, to: time + WATCHES_END_MS }).filter(
    ({ verb, client }) => verb === "WATCH" && client === silent.component,
  );
  const first = watches.find(
    ({ entry }, position) => (watches[position + BURST.count]?.entry.time ?? Infinity) - (entry.time ?? 0) < BURST.ms,
  );
  return first
    ? [link(first, `The API server sees ${silent.component}'s watches end`, "same client", SCORE.closedWatches)]
    : [];
}

function link({ entry }: ApiRequest, what: string, reason: string, score: number): Link {
  return { mark: entry, signature: null, what, reason, score, sort: "request" };
}
