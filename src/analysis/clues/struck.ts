// Whom a logged fault struck, which need not be its writer.
import { isIP } from "node:net";
import type { RunIndex } from "../../indexing/runIndex";
import type { Episode } from "../../model/episode";
import type { Pod } from "../../model/identity";
import type { Condition, Reach } from "../../model/signature";
import { isSystemNamespace, namespaceOf, ownsPods, partsOf, valuesOf } from "../entities";
import { isComponentLog } from "../runFiles";
import { componentOfPod, componentRunBy, dutiesOf, isNodeDaemon } from "./components";
import { beginsAmidTests } from "./startup";

/** Where an e2e test of admission runs its webhook. */
const TESTS_NAMESPACE = /^webhook-\d+$/;
/** These components report on other nodes than their own. */
const OBSERVERS = /controller|scheduler|apiserver|autoscaler|karpenter|audit/;

/** It is about something that a test runs, and not about the component that logs it. */
export function namesWorkload({ entities }: Episode): boolean {
  return entities.some((entity) => {
    if (entity.kind === "node" || entity.kind === "address") return false;
    if (entity.kind !== "namespace" && entity.kind !== "object") return true;
    const namespace = namespaceOf(entity);
    // The API server's errors name an object without its namespace.
    return namespace === "" ? ownsPods(entity) : !isSystemNamespace(namespace);
  });
}

/** A test's own webhook is often broken on purpose, and sees only that test's requests, unless a line names another's. */
export function callsTestsWebhook({ entities }: Episode, shows: Condition | null): boolean {
  return (
    shows === "webhook-failed" &&
    entities.map(partsOf).some(({ kind, namespace }) => kind === "service" && TESTS_NAMESPACE.test(namespace))
  );
}

export function componentDown(
  index: RunIndex,
  episode: Episode,
  pods: readonly Pod[],
  shows: Condition | null,
): string | null {
  // A test may pull a component's image for a pod of its own.
  const images = pods.length > 0 || beginsAmidTests(index, episode) ? [] : valuesOf(episode.entities, "image");
  const run = [
    ...pods.map((pod) => componentOfPod(index, pod)),
    ...images.map((one) => componentRunBy(index, one)),
  ].find(Boolean);
  // What kubelet says of a test's pod, such as that its port is taken, does not take kubelet down.
  const writer =
    valuesOf(episode.entities, "pod").length > 0 && isNodeDaemon(episode.component) ? null : episode.component;
  const { component, unit } = episode.fields;
  return run ?? (shows === "component-down" || shows === "leader-lost" ? (component ?? unit ?? writer) : null);
}

/** The API server only passes on that a webhook or a policy refused. */
function isPassedOn(shows: Condition | null): boolean {
  return shows === "webhook-failed" || shows === "request-denied";
}

export function strikesWriter(index: RunIndex, { node, first, component }: Episode, shows: Condition | null): boolean {
  // A client in a pod is refused wherever it runs.
  if (shows === "request-denied" && index.file(first.file)?.pod && !dutiesOf(index, component)) return false;
  return (
    node !== null && isComponentLog(index, first.file) && !OBSERVERS.test(component ?? "") && shows !== "webhook-failed"
  );
}

export function nodeStruck(
  index: RunIndex,
  episode: Episode,
  pods: readonly Pod[],
  reach: Reach,
  shows: Condition | null,
): string | null {
  // What a controller says of a pod, or a dump of its spec, is no fault of the pod's node.
  const isDecided = shows === "pod-removed" || shows === "not-reconciled";
  // A refused pod may get a node later.
  const isOnNode =
    shows !== null && shows !== "pod-unscheduled" && !(isDecided && OBSERVERS.test(episode.component ?? ""));
  const podsNode = (isOnNode && pods.find(({ node }) => node)?.node) || null;
  const isOwnLog = episode.node !== null && isComponentLog(index, episode.first.file);
  const named = episode.fields.node ?? valuesOf(episode.entities, "node")[0];
  // The node that the scheduler had in mind for a pod has no part in the scheduler's errors.
  if (isPassedOn(shows) || (reach === "pod" && episode.component === "kube-scheduler" && shows === null)) return null;
  if (reach === "cluster" && shows !== "node-removed") return episode.node;
  if (named) return index.identity.node(named)?.name ?? (isIP(named) ? null : named);
  return podsNode ?? (reach === "pod" && isOwnLog ? null : episode.node);
}
