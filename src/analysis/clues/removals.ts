import type { RunIndex } from "../../indexing/runIndex";
import { isRoutine, succeeded } from "../../log/requests";
import type { Entity, Entry, TimeWindow } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { nameOf } from "../entities";
import { signatureOfEntry } from "../episodes";
import { deletionOf } from "../lifecycle/podEntries";
import { entriesBetween, filesOfComponent } from "../runFiles";
import { requestsFor } from "./apiRequests";
import { CLOCK_SLACK_MS, clockOffset, type Clue } from "./clue";
import { CONTROLLERS } from "./components";
import { inferredClue } from "./inferred";
import { headlineOf } from "./reason";

const DELETING = /^"?(?:\w+ ){0,3}deleting\b/i;
const DECISION_LINES = 20;
const KIND_NAMES = [
  "ConfigMap",
  "ServiceAccount",
  "PersistentVolumeClaim",
  "PersistentVolume",
  "RuntimeClass",
  "StorageClass",
];

/** The request that deleted or evicted an object in a window, from the request log. */
export async function deletionRequest(index: RunIndex, object: Entity, window: TimeWindow): Promise<Clue[]> {
  const request = (await requestsFor(index, object, window)).find(
    (one) =>
      succeeded(one) &&
      // Kubernetes's own components delete pods and nodes for reasons that their logs give.
      (object.kind === "object" || !isRoutine(one)) &&
      (one.verb === "delete" || one.subresource === "eviction"),
  );
  if (!request) return [];
  const { entry, client, part, verb } = request;
  const pods = index.identity.podsOf(object, entry.time);
  return inferredClue(index, verb === "delete" ? "object-deleted" : "object-evicted", {
    mark: entry,
    until: entry.time,
    ...(object.kind === "node"
      ? { node: object.value, reach: "node", shows: "node-removed" }
      : { node: (object.kind === "namespace" ? null : pods[0]?.node) ?? null }),
    component: entry.component,
    pods,
    entities: [object],
    fields: {
      kind: kindName(object),
      name: nameOf(object),
      client: (isRoutine(request) ? part : null) ?? client ?? "",
    },
  });
}

/** Where no request log says who removed a pod, its kubelet still says when, and a controller says if it was the one. */
export async function podRemoval(
  index: RunIndex,
  pod: Pod,
  { from, to }: TimeWindow,
  siblings: readonly Pod[],
): Promise<Clue[]> {
  const mark = deletionOf(pod);
  const time = mark?.time ? mark.time - clockOffset(index, mark.file) : Infinity;
  if (!mark || time < from || time > to) return [];
  const went = /source="?file|"file"/.test(mark.message) ? "lost its manifest" : "was deleted";
  const facts = { mark, from: time, until: time, node: pod.node, component: "kubelet", pods: [pod], fields: { went } };
  // A rollout takes old pods away as it should, so a workload that has a newer one did not stall for that.
  const isReplaced = siblings.some(
    (other) => !deletionOf(other) && (other.seen?.from ?? 0) > (pod.seen?.from ?? 0) + CLOCK_SLACK_MS,
  );
  const orders = (await controllerBehind(index, pod, time)).map((order) => ({
    ...order,
    explains: order.explains.filter((effect) => !isReplaced || effect !== "not-reconciled"),
  }));
  return [...inferredClue(index, "pod-taken-away", facts), ...orders];
}

async function controllerBehind(index: RunIndex, pod: Pod, time: number): Promise<Clue[]> {
  const { entries } = await index.readEntries({
    ids: pod.name ? [pod.name] : [],
    files: filesOfComponent(index, CONTROLLERS),
    window: { from: time - CLOCK_SLACK_MS, to: time },
  });
  const order = entries.find(({ message }) => DELETING.test(message));
  // A signature says more than who it was.
  if (!order || signatureOfEntry(index, order)?.shows) return [];
  const controller = /logger="([\w-]+)/.exec(order.message)?.[1] ?? "a controller";
  const decision = decisionBefore(index, order, `logger="${controller}"`, pod);
  const fields = { controller, ...(decision && { why: headlineOf(decision.message) }) };
  const facts = { mark: decision ?? order, until: order.time, node: null, component: order.component, pods: [pod] };
  return inferredClue(index, "pod-deleted-by-controller", { ...facts, reason: order.message, fields });
}

/** A controller says why in a line about the pod's owner, just before it deletes the pod itself. */
function decisionBefore(index: RunIndex, order: Entry, logger: string, { name, namespace }: Pod): Entry | undefined {
  const isOwner = (owner: string | undefined): boolean => owner !== undefined && Boolean(name?.startsWith(`${owner}-`));
  return [...entriesBetween(index, order.file, Math.max(1, order.line - DECISION_LINES), order.line - 1)].findLast(
    ({ message }) =>
      message.includes(logger) &&
      /\bdeleting\b/i.test(message) &&
      isOwner(message.split(`="${namespace}/`)[1]?.split('"')[0]),
  );
}

function kindName({ kind, value }: Entity): string {
  const name = kind === "object" ? value.slice(0, value.indexOf("/")) : kind;
  return KIND_NAMES.find((known) => known.toLowerCase() === name) ?? name.charAt(0).toUpperCase() + name.slice(1);
}
