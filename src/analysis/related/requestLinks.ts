import type { RunIndex } from "../../indexing/runIndex";
import { type ApiRequest, nameOf, requestsFor, requestsWith } from "../clues/apiRequests";
import type { Link, Subject } from "./subject";

const LOOK_MS = 60_000;
const SAME_MOMENT_MS = 3000;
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
  const window = { from: time - SAME_MOMENT_MS * 3, to: time + SAME_MOMENT_MS };
  const namespaces = own.length === 0 ? entities.filter(({ kind }) => kind === "namespace").slice(0, 2) : [];
  const leaders = own.flatMap(({ shows, episode }) =>
    shows === "leader-lost" && episode?.component ? [`/leases/${episode.component}`] : [],
  );
  const needles = [...namespaces.map(({ value }) => `/namespaces/${value}/`), ...leaders];
  if (needles.length === 0) return [];
  const reason = leaders.length > 0 ? "same lease" : "same namespace";
  return requestsWith(index, needles, window)
    .filter(({ status }) => (status ?? 0) >= 400 && status !== 404 && status !== 409)
    .slice(0, 3)
    .map((request) => link(request, `A ${request.verb} request fails with status ${request.status}`, reason, 0.95));
}

function lastRequests(index: RunIndex, { entities, own }: Subject, time: number): Link[] {
  if (!own.some(({ shows }) => shows === "api-unreachable")) return [];
  return entities
    .filter(({ kind }) => kind === "object" || kind === "node")
    .slice(0, 2)
    .flatMap((object) => {
      const requests = requestsFor(index, object, { from: time - LOOK_MS, to: time });
      const last = requests.findLast(({ status, verb }) => verb !== "WATCH" && (status ?? 0) < 300);
      return last ? [link(last, `The last request for ${nameOf(object)} that got through`, "same object", 0.9)] : [];
    });
}

/** When a process dies, the API server sees all its watches end at once. */
function closedWatches(index: RunIndex, { own }: Subject, time: number): Link[] {
  const silent = own.find(({ signature }) => signature?.id === "log-fell-silent");
  const addresses = silent?.node ? (index.identity.node(silent.node)?.addresses ?? []) : [];
  if (!silent || addresses.length === 0) return [];
  const needles = addresses.flatMap((address) => [`${address}:`, `${address}]:`]);
  const watches = requestsWith(index, needles, { from: time - SAME_MOMENT_MS, to: time + 10_000 }).filter(
    ({ verb, client }) => verb === "WATCH" && client === silent.component,
  );
  const first = watches.find(
    ({ entry }, position) => (watches[position + BURST.count]?.entry.time ?? Infinity) - (entry.time ?? 0) < BURST.ms,
  );
  return first ? [link(first, `The API server sees ${silent.component}'s watches end`, "same client", 0.9)] : [];
}

function link({ entry }: ApiRequest, what: string, reason: string, score: number): Link {
  return { mark: entry, signature: null, what, reason, score, sort: "request" };
}
