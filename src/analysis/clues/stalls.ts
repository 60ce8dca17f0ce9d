import type { RunIndex } from "../../indexing/runIndex";
import { median } from "../../model/collections";
import type { Mark } from "../../model/entry";
import { formatCount, formatDuration } from "../../model/format";
import type { Pod } from "../../model/identity";
import { entitiesOf, valuesOf } from "../entities";
import { lifeEntries } from "../lifecycle/podEntries";
import { graceMsOf, peerSteps, type PodStep, podSteps } from "../lifecycle/steps";
import { byTime } from "../place";
import { streamsOn } from "../runFiles";
import { clockOffset, type Clue } from "./clue";
import { INFERRED, inferredClue } from "./inferred";

const MIN_STALL_MS = 10_000;
const PEER_FACTOR = 5;
/** A step that ends in any other error did not hang, and that error says more than the wait does. */
const CALLER_GAVE_UP = /deadline ?exceeded|cancell?ed/i;

/** The steps of a pod that, by a given time, had not ended or had taken far longer than its peers'. */
export async function stalls(index: RunIndex, pod: Pod, by: number): Promise<Clue[]> {
  const steps = podSteps(index, pod);
  const stalled = await Promise.all(steps.map((step) => stallOf(index, pod, step, by)));
  return [...neverPickedUp(index, pod, steps, by), ...stalled.flat()];
}

async function stallOf(index: RunIndex, pod: Pod, step: PodStep, by: number): Promise<Clue[]> {
  const { stall } = step.rule;
  const timeOf = ({ file, time }: Mark): number => (time ?? Infinity) - clockOffset(index, file);
  const [from, until] = [timeOf(step.start), step.end ? timeOf(step.end) : by];
  if (!stall || Math.min(until, by) - from - graceMsOf(step.start) < MIN_STALL_MS) return [];
  if (step.end === null && !(stall.stuck && logGoesOn(index, step))) return [];
  if (step.failed && !CALLER_GAVE_UP.test(step.end?.message ?? "")) return [];

  const others = await peerSteps(index, pod, step.rule);
  const peers = others.flatMap(({ durationMs, failed }) => (durationMs === null || failed ? [] : [durationMs]));
  const usual = median(peers);
  // One that was still open when the test gave up held it up, though its peers be as slow.
  if (step.end !== null && until <= by && usual !== undefined && until - from < usual * PEER_FACTOR) return [];

  const stuck = step.end === null || step.failed ? stall.stuck : undefined;
  const took = formatDuration(until - from);
  const comparison = usual
    ? `, where ${formatCount(peers.length, "other")} typically took ${formatDuration(usual)}`
    : "";
  const facts = { from, until, node: pod.node, component: step.start.component, pods: [pod] };
  const [clue] = inferredClue(index, stuck ? INFERRED.hungRequest : INFERRED.slowStep, {
    ...facts,
    mark: step.start,
    shows: stall.shows,
    explains: step.name === "scheduled" ? [] : [stall.shows],
    fields: { took, step: `${step.rule.opening}, and ${outcomeOf(step, took)}${comparison}` },
    support: step.end ? [{ mark: step.end, why: `The step ends, ${took} later` }] : [],
  });
  if (!clue?.signature) return [];
  const ahead = step.name === "pull" ? pullAhead(step, others, timeOf, Math.min(until, by)) : undefined;
  if (!ahead) return [{ ...clue, signature: { ...clue.signature, finding: stuck ?? stall.slow } }];
  const support = [{ mark: step.start, why: clue.fields.step ?? "" }];
  const fields = { image: imageOf(ahead) ?? "" };
  return inferredClue(index, "pull-waits-its-turn", { ...facts, mark: ahead.start, fields, support });
}

/** kubelet pulls one image at a time by default, so the first pull that is still open holds up the others. */
function pullAhead(
  own: PodStep,
  others: readonly PodStep[],
  timeOf: (mark: Mark) => number,
  until: number,
): PodStep | undefined {
  const from = timeOf(own.start);
  const [ahead] = others
    .filter(({ start, end }) => timeOf(start) < from && (end ? timeOf(end) : until) >= (from + until) / 2)
    .sort((a, b) => byTime(a.start, b.start));
  if (!ahead || !imageOf(ahead) || imageOf(ahead) === imageOf(own)) return undefined;
  const overtakes = ({ start, end }: PodStep): boolean =>
    end !== null && timeOf(start) > timeOf(ahead.start) && timeOf(end) < until - MIN_STALL_MS;
  return others.some(overtakes) ? undefined : ahead;
}

function imageOf({ start }: PodStep): string | undefined {
  return valuesOf(entitiesOf(start), "image")[0];
}

function outcomeOf({ end, failed }: PodStep, took: string): string {
  if (end === null) return "it never returns";
  return failed ? `it fails after ${took}` : `the step takes ${took}`;
}

/** A request at the very end of a log may have been answered in a part that was not collected. */
function logGoesOn(index: RunIndex, { start }: PodStep): boolean {
  return streamsOn(index, start.node).some(({ last }) => (last.time ?? 0) > (start.time ?? 0) + MIN_STALL_MS);
}

function neverPickedUp(index: RunIndex, pod: Pod, steps: readonly PodStep[], by: number): Clue[] {
  const bound = steps.find(({ name }) => name === "scheduled")?.start;
  const kubelet = streamsOn(index, pod.node).find(({ component }) => component === "kubelet");
  if (!bound || bound.time === null || pod.node === null || !kubelet) return [];
  if (by - bound.time < MIN_STALL_MS || (kubelet.first.time ?? Infinity) > bound.time || steps.length > 1) return [];
  if (lifeEntries(pod).some(({ component, time }) => component === "kubelet" && (time ?? 0) <= by)) return [];
  const facts = { mark: bound, until: by, node: pod.node, component: "kubelet", pods: [pod] };
  return inferredClue(index, INFERRED.ignoredPod, facts);
}
