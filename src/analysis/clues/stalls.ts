import type { RunIndex } from "../../indexing/runIndex";
import { median } from "../../model/collections";
import { formatCount, formatDuration } from "../../model/format";
import type { Pod } from "../../model/identity";
import { lifeEntries } from "../lifecycle/podEntries";
import { peerDurations, type PodStep, podSteps } from "../lifecycle/steps";
import { streamsOn } from "../runFiles";
import type { Clue } from "./clue";
import { INFERRED, inferredClue } from "./inferred";

const MIN_STALL_MS = 10_000;
const PEER_FACTOR = 5;
const PEER_REACH_MS = 600_000;

/** The steps of a pod that, by a given time, had not ended or had taken far longer than its peers'. */
export function stalls(index: RunIndex, pod: Pod, by: number): Clue[] {
  const steps = podSteps(index, pod);
  const stalled = steps.flatMap((step) => stallOf(index, pod, step, by) ?? []);
  const ignored = neverPickedUp(index, pod, steps, by);
  return ignored ? [ignored, ...stalled] : stalled;
}

function stallOf(index: RunIndex, pod: Pod, step: PodStep, by: number): Clue | undefined {
  const { stall } = step.rule;
  const from = step.start.time ?? Infinity;
  const graceMs = Number(/gracePeriod=(\d+)/.exec(step.start.message)?.[1] ?? 0) * 1000;
  if (!stall || Math.min(step.end?.time ?? by, by) - from - graceMs < MIN_STALL_MS) return undefined;
  if (step.end === null && !(stall.stuck && logGoesOn(index, step))) return undefined;

  const peers = peerDurations(index, pod, step.rule, { from: from - PEER_REACH_MS, to: by + PEER_REACH_MS });
  const usual = median(peers);
  if (step.durationMs !== null && usual !== undefined && step.durationMs < usual * PEER_FACTOR) return undefined;

  const stuck = stall.stuck !== undefined && (step.end === null || step.failed);
  const took = formatDuration(step.durationMs ?? by - from);
  const comparison = usual
    ? `, where ${formatCount(peers.length, "other")} typically took ${formatDuration(usual)}`
    : "";
  return inferredClue({
    mark: step.start,
    until: step.end?.time ?? by,
    node: pod.node,
    component: step.start.component,
    pods: [pod],
    fields: { took },
    support: step.end ? [{ mark: step.end, why: `The step ends, ${took} later` }] : [],
    signature: {
      id: stuck ? INFERRED.hungRequest : INFERRED.slowStep,
      title: `${step.rule.opening}, and ${outcomeOf(step, took)}${comparison}`,
      finding: stuck ? stall.stuck : stall.slow,
      // A slow step shows where the time went, but not why.
      role: stuck ? "cause" : "symptom",
      reach: "pod",
      shows: stall.shows,
      explains: step.name === "scheduled" ? [] : [stall.shows],
      owner: "infrastructure",
      next: "Check the node's runtime, network plugin and disk around this line: the delay began here.",
    },
  });
}

function outcomeOf({ end, failed }: PodStep, took: string): string {
  if (end === null) return "it never returns";
  return failed ? `it fails after ${took}` : `the step takes ${took}`;
}

/** A request at the very end of a log may have been answered in a part that was not collected. */
function logGoesOn(index: RunIndex, { start }: PodStep): boolean {
  return streamsOn(index, start.node).some(({ last }) => (last.time ?? 0) > (start.time ?? 0) + MIN_STALL_MS);
}

function neverPickedUp(index: RunIndex, pod: Pod, steps: readonly PodStep[], by: number): Clue | undefined {
  const bound = steps.find(({ name }) => name === "scheduled")?.start;
  const kubelet = streamsOn(index, pod.node).find(({ component }) => component === "kubelet");
  if (!bound || bound.time === null || pod.node === null || !kubelet) return undefined;
  if (by - bound.time < MIN_STALL_MS || (kubelet.first.time ?? Infinity) > bound.time || steps.length > 1)
    return undefined;
  if (lifeEntries(pod, index).some(({ component, time }) => component === "kubelet" && (time ?? 0) <= by))
    return undefined;
  return inferredClue({
    mark: bound,
    until: by,
    node: pod.node,
    component: "kubelet",
    pods: [pod],
    fields: {},
    support: [],
    signature: {
      id: INFERRED.ignoredPod,
      title: `The pod is bound to ${pod.node}, whose kubelet never names it`,
      finding: "kubelet[ on {node}] never picked up the pod",
      role: "symptom",
      reach: "pod",
      shows: "heartbeat-lost",
      explains: [],
      owner: "infrastructure",
      next: "Check whether that kubelet was running, and could reach the API server.",
    },
  });
}
