import type { RunIndex } from "../../indexing/runIndex";
import { type LoggedRequest, readRequests, requestsFor } from "../clues/apiRequests";
import { INFERRED } from "../clues/inferred";
import { nameOf } from "../entities";
import { type Link, SURE_LINK } from "./link";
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
const BURST = { count: 4, ms: 100 };

/** The API server's side of a line: the request that failed, the last one that got through, or a client's last. */
export async function requestLinks(subject: Subject): Promise<Link[]> {
  const { index, focus } = subject.scores;
  const { time } = focus.at;
  if (time === null) return [];
  const found = [failedRequests, lastRequests, closedWatches].map((find) => find(index, subject, time));
  return (await Promise.all(found)).flat();
}

async function failedRequests(index: RunIndex, { entities, own }: Subject, time: number): Promise<Link[]> {
  const window = { from: time - RETRYING_MS, to: time + SAME_MOMENT_MS };
  const namespaces = own.length === 0 ? entities.filter(({ kind }) => kind === "namespace").slice(0, MAX_OBJECTS) : [];
  const leaders = own.flatMap(({ shows, episode }) =>
    shows === "leader-lost" && episode?.component ? [`/leases/${episode.component}`] : [],
  );
  const needles = [...namespaces.map(({ value }) => `/namespaces/${value}/`), ...leaders];
  if (needles.length === 0) return [];
  const reason = leaders.length > 0 ? "same lease" : "same namespace";
  return (await readRequests(index, { needles, window }))
    .filter(({ status }) => status !== null && status >= 400 && !ROUTINE_STATUSES.includes(status))
    .slice(0, MAX_FAILED_REQUESTS)
    .map((request) => link(request, `A request to ${request.verb} fails with status ${request.status}`, reason));
}

async function lastRequests(index: RunIndex, { entities, own }: Subject, time: number): Promise<Link[]> {
  if (!own.some(({ shows }) => shows === "api-unreachable")) return [];
  const found = entities
    .filter(({ kind }) => kind === "object" || kind === "node")
    .slice(0, MAX_OBJECTS)
    .map(async (object) => {
      const requests = await requestsFor(index, object, { from: time - LOOK_MS, to: time });
      const last = requests.findLast(({ status, verb }) => verb !== "watch" && (status ?? 0) < 300);
      return last ? [link(last, `The last request for ${nameOf(object)} that got through`, "same object")] : [];
    });
  return (await Promise.all(found)).flat();
}

/** When a process dies, the API server sees all its watches end at once. */
async function closedWatches(index: RunIndex, { own }: Subject, time: number): Promise<Link[]> {
  const silent = own.find(({ signature }) => signature?.id === INFERRED.silence);
  const addresses = silent?.node ? (index.identity.node(silent.node)?.addresses ?? []) : [];
  if (!silent || addresses.length === 0) return [];
  const needles = addresses.flatMap((address) => [`${address}:`, `${address}]:`]);
  const watches = (
    await readRequests(index, { needles, window: { from: time - SAME_MOMENT_MS, to: time + WATCHES_END_MS } })
  ).filter(({ verb, client }) => verb === "watch" && client === silent.component);
  const first = watches.find(
    ({ entry }, position) => (watches[position + BURST.count]?.entry.time ?? Infinity) - (entry.time ?? 0) < BURST.ms,
  );
  return first ? [link(first, `The API server sees ${silent.component}'s watches end`, "same client")] : [];
}

function link({ entry }: LoggedRequest, what: string, reason: string): Link {
  return { mark: entry, signature: null, what, reason, score: SURE_LINK, sort: "request" };
}
