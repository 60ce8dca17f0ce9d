import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, TimeWindow } from "../../model/entry";
import type { Attempt, Failure } from "../../model/failure";
import type { Pod } from "../../model/identity";
import type { SignatureMatch } from "../../model/signature";
import { ownerOfAddress } from "../clues/addresses";
import type { Focus } from "../clues/gather";
import { valuesOf } from "../entities";
import { podSteps } from "../lifecycle/steps";
import { NAMED, nodesInvolved, ownNamespaces, podsInvolved } from "./involved";

/** What one failed attempt is about. A weight, from 0 to 1, says how surely a pod or node is involved. */
export interface Scope extends Focus {
  failure: Failure;
  attempt: Attempt;
  podWeights: ReadonlyMap<Pod, number>;
  nodeWeights: ReadonlyMap<string, number>;
  /** The namespaces that the test made for itself. */
  namespaces: readonly string[];
  /** What the catalogue makes of the failure's own message. */
  own: SignatureMatch | undefined;
  /** The test got a wrong value, and names nothing in the cluster that failed it. */
  isAssertion: boolean;
  /** Nothing narrows it to a node, so every node is looked at. */
  wholeRun: boolean;
}

const MAX_CHANGED_NODES = 3;
/** For a failure that gives its own time but not its start. */
const ASSUMED_LENGTH_MS = 300_000;
const POD_DIED = /phase:? "?Failed|PodPhase>: Failed|pod .*failed with|exit code|number of restarts/;
const TIMED_OUT = /timed? ?out|deadline exceeded/i;

export function scopeOf(index: RunIndex, failure: Failure, attempt: Attempt): Scope {
  const window = windowOf(index, attempt);
  const podWeights = podsInvolved(index, attempt, window);
  const nodeWeights = nodesInvolved(index, attempt, podWeights);
  const own = index.catalogue.match(attempt.message, null);
  const pods = [...podWeights.keys()];
  const wholeRun = nodeWeights.size === 0;
  const nodes = wholeRun ? index.identity.nodes().map(({ name }) => name) : [...nodeWeights.keys()];
  const conditions = conditionsOf(index, failure, attempt, own, podWeights);
  const isAssertion =
    failure.kind === "test" &&
    [...conditions].every((one) => one === "test-failed" || one === own?.signature.id) &&
    ![...nodeWeights.values()].includes(NAMED) &&
    !attempt.named.some(({ kind }) => kind === "pod" || kind === "address");
  const changedNodes = wholeRun && !conditions.has("pod-unscheduled") ? [] : nodes.slice(0, MAX_CHANGED_NODES);
  const objects = [...objectsMissed(attempt, pods), ...changedNodes.map((value): Entity => ({ kind: "node", value }))];
  return {
    failure,
    attempt,
    window,
    podWeights,
    nodeWeights,
    own,
    wholeRun,
    pods,
    nodes,
    objects,
    conditions,
    namespaces: ownNamespaces(attempt),
    isAssertion,
  };
}

export function likeliestNode({ nodeWeights }: Scope): string | null {
  return [...nodeWeights.keys()][0] ?? null;
}

/** The job's own pod failed, so nothing ran in a cluster under test. */
export function isOfProwsPod({ failure, attempt }: Scope): boolean {
  return failure.kind === "job" && attempt.at.file.endsWith(".json");
}

/** Tests delete what they create, so a deletion matters only when the test still expected the object. */
function objectsMissed({ message, named, mentioned }: Attempt, [pod]: readonly Pod[]): Entity[] {
  if (!/not found|was deleted|being terminated/.test(message) && !POD_DIED.test(message)) return [];
  const namespace = pod?.namespace ?? valuesOf([...named, ...mentioned], "namespace")[0];
  return [
    ...named.filter(({ kind }) => kind === "pod" || kind === "object"),
    ...(namespace ? [{ kind: "namespace" as const, value: namespace }] : []),
  ];
}

function windowOf(index: RunIndex, { window, at }: Attempt): TimeWindow {
  if (window) return window;
  if (at.time !== null) return { from: at.time - ASSUMED_LENGTH_MS, to: at.time };
  return { from: index.info.started ?? 0, to: index.info.finished ?? Number.MAX_SAFE_INTEGER };
}

function conditionsOf(
  index: RunIndex,
  failure: Failure,
  attempt: Attempt,
  own: SignatureMatch | undefined,
  pods: ReadonlyMap<Pod, number>,
): Set<string> {
  const conditions = new Set<string>();
  if (own) conditions.add(own.signature.id).add(own.signature.shows ?? "test-failed");
  if (POD_DIED.test(attempt.message)) conditions.add("container-died");
  if (TIMED_OUT.test(attempt.message)) conditions.add("wait-timed-out");
  if (failure.kind === "step" && /\b(up|create|validate|deploy)/i.test(failure.test)) conditions.add("cluster-not-up");
  const addresses = valuesOf(attempt.named, "address");
  if (addresses.some((address) => ownerOfAddress(index, address, attempt.at.time).apiServer)) {
    conditions.add(/refused|no route|reset|EOF/.test(attempt.message) ? "api-unreachable" : "api-failed");
  }
  const waiting = attempt.named.some(({ kind }) => kind === "pod") && /Pending/.test(attempt.message);
  const placed = [...pods].some(
    ([pod, weight]) => weight === NAMED && (pod.node !== null || podSteps(index, pod).length > 0),
  );
  if (waiting && !placed && !attempt.named.some(({ kind }) => kind === "node")) conditions.add("pod-unscheduled");
  return conditions;
}
