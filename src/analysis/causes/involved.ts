import { sortBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, TimeWindow } from "../../model/entry";
import type { Attempt } from "../../model/failure";
import type { Pod } from "../../model/identity";
import { ownerOfAddress, podLoggedAt, podsServing } from "../clues/addresses";
import { LOOK_BACK_MS } from "../clues/read";
import { hasRun, ownNamespaces, partsOf, podsNamed, valuesOf } from "../entities";
import type { TieName } from "../ranking/weights";
import { controlPlaneNodes, entriesBetween } from "../runFiles";
import type { FailedAttempt } from "./failurePlace";
import { CANNOT_CONNECT, wordsOf } from "./shown";

export const MAX_PODS = 40;
const MAX_ADDRESSES = 3;
const INIT_FAILED = /phase wait-control-plane|failed to init node with kubeadm/;
/** Ginkgo prints the stack of a spec that timed out before its message. */
const LAST_LINES = 200;
const API_SERVER = /\/\/[\w.-]+:6443\b/g;
/** A word with a dash or a digit in it, as nearly every node's name has. */
const NODE_LIKE_WORD = /[a-z][\w.]*[-\d][\w.-]*\w/g;

/** The pods that a failure names or tried to reach, and then the test's other pods. */
export async function podsInvolved(index: RunIndex, attempt: Attempt, window: TimeWindow): Promise<Map<Pod, TieName>> {
  const { named, mentioned } = attempt;
  const ties = new Map<Pod, TieName>();
  const add = (pods: readonly Pod[], tie: TieName): void => {
    for (const pod of pods) if (!ties.has(pod) && ties.size < MAX_PODS) ties.set(pod, tie);
  };
  const namespaces = valuesOf([...named, ...mentioned], "namespace");
  // A bare name such as "webserver" is held in many namespaces, of which the test's own is meant.
  const inTestsNamespace = (pods: Pod[]): Pod[] => {
    const own = pods.filter((pod) => namespaces.some((name) => name === pod.namespace));
    return own.length > 0 || (namespaces.length > 0 && pods.length > 1) ? own : pods;
  };
  const subjects = inTestsNamespace(podsNamed(index, named, window.to));
  const sought = soughtBy(attempt);
  const history = { from: window.from - LOOK_BACK_MS, to: window.to };
  const logged = await Promise.all(
    valuesOf(sought, "address")
      .slice(0, MAX_ADDRESSES)
      .map((address) => podLoggedAt(index, address, history)),
  );
  const servers = [...sought.flatMap((entity) => podsServing(index, entity, window.to)), ...logged.flat()];
  add(
    servers.filter((pod) => !subjects.includes(pod)),
    "named",
  );
  // A client that fails to reach its server only brings the news.
  add(subjects, ties.size > 0 ? "bystander" : "named");
  const rest = [
    ...mentioned.flatMap((entity) => inTestsNamespace(podsNamed(index, [entity], window.to))),
    ...ownNamespaces(attempt)
      .flatMap((value) => index.identity.podsOf({ kind: "namespace", value }).toReversed())
      .filter(({ seen }) => !seen || seen.from <= window.to),
  ];
  const tie = ties.size > 0 ? "bystander" : "own";
  const awaitsClaim = named.some((one) => partsOf(one).kind === "persistentvolumeclaim");
  // A pod that has a node is past its own claims, and does not hold up another.
  // Only the first few are followed, and one stuck pod holds up a test of many.
  for (const pod of sortBy(rest, [(one) => Number(hasRun(one))]))
    add([pod], awaitsClaim && pod.node ? "bystander" : tie);
  return ties;
}

export function nodesInvolved(
  index: RunIndex,
  { failure, attempt }: FailedAttempt,
  pods: ReadonlyMap<Pod, TieName>,
): Map<string, TieName> {
  const ties = new Map<string, TieName>();
  const add = (node: string | null | undefined, tie: TieName): void => {
    if (node && !ties.has(node)) ties.set(node, tie);
  };
  // A pod's dump names its node too, which says nothing against that node.
  for (const [{ node }, tie] of pods) if (tie === "named") add(node, "own");
  for (const name of valuesOf(attempt.named, "node")) add(index.identity.node(name)?.name ?? name, "named");
  for (const address of valuesOf(soughtBy(attempt), "address"))
    add(ownerOfAddress(index, address, attempt.at.time).node, "named");
  // A message may list nodes in any words, and the run knows their names.
  for (const word of wordsOf(attempt).replace(API_SERVER, "").match(NODE_LIKE_WORD) ?? [])
    add(index.identity.node(word)?.name, "named");
  for (const { node } of pods.keys()) add(node, "own");
  // No worker has joined by then.
  if (INIT_FAILED.test(attempt.message)) for (const node of controlPlaneNodes(index)) add(node, "named");
  if (ties.size === 0 && failure.kind !== "test") for (const node of awaitedNodes(index, attempt)) add(node, "named");
  const [only, another] = index.identity.nodes();
  if (!another && ties.size === 0) add(only?.name, "named");
  return ties;
}

/** What waits for the cluster logs the nodes that are not ready, and fails with only a timeout. */
function awaitedNodes(index: RunIndex, { at, block }: Attempt): (string | undefined)[] {
  if (index.file(at.file)?.content !== "log") return [];
  const last = [...entriesBetween(index, at.file, Math.max(block.fromLine, at.line - LAST_LINES), at.line)];
  return last.flatMap(({ message }) => {
    const match = index.catalogue.match(message, null);
    return match?.signature.shows === "node-not-ready" ? index.identity.node(match.fields.node ?? "")?.name : [];
  });
}

/** The addresses and Services that a test tried to reach: those in its message, or else those that it logged. */
function soughtBy(attempt: Attempt): Entity[] {
  const words = wordsOf(attempt);
  const stated = attempt.named.filter(
    ({ kind, value }) => kind === "object" || (kind === "address" && words.includes(value)),
  );
  // A client such as wget repeats the host without the port.
  const isBareHost = ({ value }: Entity): boolean => stated.some((other) => other.value.startsWith(`${value}:`));
  const isUnsaid = CANNOT_CONNECT.test(words) && !stated.some(({ kind }) => kind === "address");
  return isUnsaid
    ? [...stated, ...attempt.mentioned.filter(({ kind }) => kind === "address").slice(0, 1)]
    : stated.filter((one) => !isBareHost(one));
}
