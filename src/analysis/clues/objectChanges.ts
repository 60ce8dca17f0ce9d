import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, TimeWindow } from "../../model/entry";
import type { Signature } from "../../model/signature";
import { nameOf } from "../entities";
import { type ApiRequest, requestsFor } from "./apiRequests";
import type { Clue } from "./clue";
import { inferredClue } from "./inferred";

type Change = "deleted" | "evicted" | "edited";

/** Kubernetes's own components delete and edit objects all day, for reasons that their logs give. */
const ROUTINE_CLIENTS = /^(kubelet|kube-|cloud-controller|node-problem)/;
const TEST_CLIENTS = /\.test$|^kubectl$/;

const KIND_NAMES: Record<string, string> = {
  configmap: "ConfigMap",
  serviceaccount: "ServiceAccount",
  persistentvolumeclaim: "PersistentVolumeClaim",
  persistentvolume: "PersistentVolume",
  runtimeclass: "RuntimeClass",
  storageclass: "StorageClass",
};

/** The last deletion of an object in a window, and for a node the last edit from outside, from the request log. */
export function objectChanges(index: RunIndex, object: Entity, window: TimeWindow): Clue[] {
  const requests = requestsFor(index, object, window).filter(({ status }) => status === null || status < 300);
  const outside = requests.filter(({ client }) => object.kind === "object" || !ROUTINE_CLIENTS.test(client ?? ""));
  const deletion = outside.find(({ verb, path }) => verb === "DELETE" || path.endsWith("/eviction"));
  const edit =
    object.kind === "node"
      ? outside.findLast(({ verb, path }) => /PATCH|PUT/.test(verb) && !path.endsWith("/status"))
      : undefined;
  return [
    ...(deletion ? [changeClue(index, object, deletion, deletion.verb === "DELETE" ? "deleted" : "evicted")] : []),
    ...(edit ? [changeClue(index, object, edit, "edited")] : []),
  ];
}

function changeClue(index: RunIndex, object: Entity, { entry, client }: ApiRequest, change: Change): Clue {
  const kind = kindName(object);
  const pods = index.identity.podsOf(object, entry.time);
  return inferredClue({
    mark: entry,
    until: entry.time,
    node: object.kind === "node" ? object.value : (pods[0]?.node ?? null),
    component: entry.component,
    pods,
    entities: [object],
    fields: { name: nameOf(object), ...(client ? { client } : {}) },
    support: [],
    signature: {
      id: `object-${change}`,
      title: `The request that ${change} the ${kind}${client ? `, sent by ${client}` : ""}`,
      finding: `${kind}[ {name}] was ${change}[ by {client}]`,
      ...effectsOf(object, change),
      withinSeconds: 900,
      owner: TEST_CLIENTS.test(client ?? "") ? "test" : undefined,
      next: "The request's user agent and source address say who sent it. Look for a test or a clean-up that ran then.",
    },
  });
}

function effectsOf(object: Entity, change: Change): Pick<Signature, "reach" | "explains" | "shows" | "role"> {
  if (change === "edited")
    return {
      role: "context",
      reach: "node",
      explains: ["node-cordoned", "taint-eviction", "unschedulable-node-unhealthy", "unschedulable-taint"],
    };
  if (object.kind === "node") {
    const explains = ["node-removed", "pod-removed", "object-missing", "heartbeat-lost", "node-not-ready"];
    return { role: "cause", reach: "node", shows: "node-removed", explains };
  }
  if (object.kind === "object")
    return { role: "cause", reach: "pod", explains: ["object-missing", "volume-failed", "container-not-started"] };
  return {
    role: "cause",
    reach: "pod",
    shows: "pod-removed",
    explains: ["object-missing", "pod-removed", "container-died"],
  };
}

function kindName({ kind, value }: Entity): string {
  const name = kind === "object" ? value.slice(0, value.indexOf("/")) : kind;
  return KIND_NAMES[name] ?? name.charAt(0).toUpperCase() + name.slice(1);
}
