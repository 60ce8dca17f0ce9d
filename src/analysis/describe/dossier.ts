import { once } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entry } from "../../model/entry";
import { compareMarks } from "../../model/places";
import { type LoggedRequest, readRequests, requestLogs } from "../clues/apiRequests";
import { controlPlaneNodes, filesOfNode } from "../runFiles";
import { type Stored, storedObject } from "./storedObject";
import type { Subject } from "./subject";

/** What a run holds on one object. Each part is read when a topic first needs it. */
export interface Dossier extends Subject {
  index: RunIndex;
  /** Under a cause, what is routine or as it should be is left out. */
  troubleOnly?: boolean;
  /** The node itself, or the pod's. */
  node: string | null;
  stored(): Promise<Stored | null>;
  /** The requests that address it, in time order. */
  requests(): Promise<LoggedRequest[]>;
  /** The entries that name it, apart from the API server's, in time order. */
  mentions(): Promise<Entry[]>;
}

export function dossierOf(index: RunIndex, subject: Subject): Dossier {
  const node = subject.kind === "node" ? subject.name : (subject.pod?.node ?? null);
  const requests = once(() => requestsFor(index, subject));
  return {
    ...subject,
    index,
    node,
    requests,
    stored: once(() => storedObject(index, subject, requests)),
    mentions: once(() => mentionsOf(index, subject, node)),
  };
}

/** The files of no worker: the job's own, the dumps of objects, and the control plane's. */
export function clusterFiles(index: RunIndex): string[] {
  const controllers = index.streams.filter(({ component }) =>
    /^(?:kube-(?:controller|scheduler)|etcd)/.test(component ?? ""),
  );
  return distinct([
    ...[null, ...controlPlaneNodes(index)].flatMap((node) => filesOfNode(index, node)),
    ...controllers.flatMap(({ files }) => files),
  ]);
}

async function requestsFor(index: RunIndex, { kind, namespace, name }: Subject): Promise<LoggedRequest[]> {
  // Every request that a node sends, and every one within a namespace, spells that name.
  const keys =
    kind === "node"
      ? { needles: [`/nodes/${name}`] }
      : kind === "namespace"
        ? { needles: ['"', "?", "/status", "/finalize"].map((next) => `/namespaces/${name}${next}`) }
        : { ids: [name] };
  return (await readRequests(index, keys)).filter(
    (request) =>
      request.name === name && (!kind || request.kind === kind) && (!namespace || request.namespace === namespace),
  );
}

async function mentionsOf(index: RunIndex, { kind, name, pod }: Subject, node: string | null): Promise<Entry[]> {
  const ofApiServer = new Set(requestLogs(index));
  const files = clusterFiles(index).filter((file) => !ofApiServer.has(file));
  const own =
    node === null ? [] : filesOfNode(index, node).filter((file) => !files.includes(file) && !ofApiServer.has(file));
  const ids = [name, ...(pod?.uids ?? [])];
  // Each line of a node's journal has its name, so there only its events are asked for.
  const found = await Promise.all([
    index.readEntries({ ids, files }),
    index.readEntries({ ...(kind === "node" ? { needles: [`object="${name}"`] } : { ids }), files: own }),
  ]);
  return found.flatMap(({ entries }) => entries).sort(compareMarks);
}
