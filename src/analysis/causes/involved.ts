import type { RunIndex } from "../../indexing/runIndex";
import type { TimeWindow } from "../../model/entry";
import type { Attempt } from "../../model/failure";
import type { Pod } from "../../model/identity";
import { ownerOfAddress } from "../clues/addresses";
import { podsNamed, valuesOf } from "../entities";

/** How surely a pod or node is involved in a failure, from 0 to 1, by how the test speaks of it. */
export const NAMED = 1;
const MENTIONED = 0.8;
const SAME_NAMESPACE = 0.7;
/** Once the failure names a pod, the weights of the test's other pods are divided by this. */
const BYSTANDER_DIVISOR = 1.5;
const MAX_PODS = 40;
const MAX_SEARCHED_LENGTH = 1000;
const SHARED_NAMESPACES = /^(default|kube-|openshift)|-system$/;
/** A word with a dash or a digit in it, as nearly every node's name has. */
const NODE_LIKE_WORD = /[a-z][\w.]*[-\d][\w.-]*\w/g;

export function podsInvolved(index: RunIndex, attempt: Attempt, window: TimeWindow): Map<Pod, number> {
  const { named, mentioned } = attempt;
  const weights = new Map<Pod, number>();
  const add = (pods: readonly Pod[], weight: number): void => {
    for (const pod of pods) if (!weights.has(pod) && weights.size < MAX_PODS) weights.set(pod, weight);
  };
  const namespaces = valuesOf([...named, ...mentioned], "namespace");
  // A bare name such as "webserver" is held in many namespaces, of which the test's own is meant.
  const inTestsNamespace = (pods: Pod[]): Pod[] => {
    const own = pods.filter((pod) => namespaces.some((name) => name === pod.namespace));
    return own.length > 0 || (namespaces.length > 0 && pods.length > 1) ? own : pods;
  };
  add(inTestsNamespace(podsNamed(index, named, window.to)), NAMED);
  for (const address of valuesOf(named, "address")) add(ownerOfAddress(index, address, window.to).pods, NAMED);
  const divisor = weights.size > 0 ? BYSTANDER_DIVISOR : 1;
  for (const entity of mentioned) add(inTestsNamespace(podsNamed(index, [entity], window.to)), MENTIONED / divisor);
  for (const value of ownNamespaces(attempt)) {
    const alive = index.identity
      .podsOf({ kind: "namespace", value })
      .filter(({ seen }) => !seen || seen.from <= window.to);
    add(alive.toReversed(), SAME_NAMESPACE / divisor);
  }
  return weights;
}

export function nodesInvolved(
  index: RunIndex,
  { named, at, message }: Attempt,
  pods: ReadonlyMap<Pod, number>,
): Map<string, number> {
  const weights = new Map<string, number>();
  for (const { kind, value } of named) {
    if (kind === "node") weights.set(index.identity.node(value)?.name ?? value, NAMED);
    const listener = kind === "address" && ownerOfAddress(index, value, at.time).node;
    if (listener) weights.set(listener, NAMED);
  }
  // A message may list nodes in any words, and the run knows their names.
  for (const word of message.slice(0, MAX_SEARCHED_LENGTH).match(NODE_LIKE_WORD) ?? []) {
    const node = index.identity.node(word)?.name;
    if (node && !weights.has(node)) weights.set(node, NAMED);
  }
  for (const [{ node }, weight] of pods) if (node && !weights.has(node)) weights.set(node, weight);
  const [only, another] = index.identity.nodes();
  if (only && !another && weights.size === 0) weights.set(only.name, MENTIONED);
  return weights;
}

/** The namespaces that the test made for itself. */
export function ownNamespaces({ named, mentioned }: Attempt): string[] {
  return valuesOf([...named, ...mentioned], "namespace").filter((name) => !SHARED_NAMESPACES.test(name));
}
