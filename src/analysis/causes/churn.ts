import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import { distinct } from "../../model/collections";
import type { TimeWindow } from "../../model/entry";
import { formatCount } from "../../model/format";
import { type Clue, inOrderOfTime, signatureTitle } from "../clues/clue";
import { wordingsOf } from "../clues/wordings";
import { evidenceAt, withoutRepeats } from "../place";
import { timeApart } from "../wording";
import { MAX_EVIDENCE } from "./evidence";
import { placeOfFailure } from "./failurePlace";
import type { UnassignedCause } from "./finding";
import { isOfProwsPod, type Scope } from "./scope";

const AROUND_MS = 600_000;
/** A removal after the test counts as this many times as far from it as one before. */
const LATENESS_FACTOR = 2;

/**
 * Nodes that an autoscaler took away in the minutes around a failure that names no node. None need fall inside the
 * test, and nothing ties them to it but the time, so this is a lead and never a verdict.
 */
export function churnCause(index: RunIndex, scope: Scope, clues: readonly Clue[]): UnassignedCause | undefined {
  const { window, pods, failure } = scope;
  if ([...pods.keys()].some(({ node }) => node !== null) || isOfProwsPod(scope) || failure.kind === "build")
    return undefined;
  const removals = clues.filter((clue) => isRemovalAround(clue, window)).sort(inOrderOfTime);
  const scaler = removals.map(autoscalerBehind).find(Boolean);
  const nodes = distinct(removals.map(({ node }) => node));
  // Every node goes away when the cluster is torn down after the tests.
  const isTeardown = removals.every(({ mark }) => (mark.time ?? 0) >= window.to);
  if (isTeardown || (!scaler && nodes.length < 2)) return undefined;

  const removed = nodes.length > 0 ? formatCount(nodes.length, "node") : "nodes";
  const isDuringTest = removals.some((clue) => distanceFrom(window, clue) === 0);
  const evidence = evidenceOfRemovals(index, scope, removals);
  return {
    title: `Node churn: ${scaler ? `${scaler} removed ${removed}` : `${removed} went away`} in the minutes around the failure`,
    signature: evidence[0]?.signature ?? null,
    confidence: isDuringTest && nodes.length > 1 ? "medium" : "low",
    node: nodes.length === 1 ? (nodes[0] ?? null) : null,
    pod: null,
    owner: "infrastructure",
    evidence: withoutRepeats([...evidence, placeOfFailure(index, scope)]),
    next: "Find the node of the test's pod. If it was among these, turn consolidation off for the job or protect its pods.",
  };
}

function isRemovalAround({ shows, role, mark: { time } }: Clue, { from, to }: TimeWindow): boolean {
  if (shows !== "node-removed" || role === "noise" || time === null) return false;
  return time > from - AROUND_MS && time < to + AROUND_MS;
}

function autoscalerBehind({ episode, mark }: Clue): string | undefined {
  const writer = `${episode?.component} ${mark.file}`;
  if (writer.includes("karpenter")) return "Karpenter";
  return writer.includes("autoscaler") ? "the autoscaler" : undefined;
}

function distanceFrom({ from, to }: TimeWindow, { mark }: Clue): number {
  const time = mark.time ?? 0;
  return Math.max(0, from - time, LATENESS_FACTOR * (time - to));
}

/** The removals nearest to the test. The nearest of all is shown step by step, as far as the others leave room. */
function evidenceOfRemovals(index: RunIndex, { window, attempt }: Scope, removals: readonly Clue[]): Evidence[] {
  const nearest = removals
    .toSorted((a, b) => distanceFrom(window, a) - distanceFrom(window, b))
    .slice(0, MAX_EVIDENCE - 1);
  const room = MAX_EVIDENCE - nearest.length;
  return removals
    .filter((clue) => nearest.includes(clue))
    .flatMap((clue) => {
      const steps = clue === nearest[0] && clue.episode ? wordingsOf(clue.episode, index).slice(0, room) : [];
      const what = `${signatureTitle(clue)}${clue.node ? `: ${clue.node}` : ""}`;
      return (steps.length > 0 ? steps : [clue.mark]).map((mark) => {
        const why = [what, timeApart(mark.time, attempt.at.time)].filter(Boolean).join("; ");
        return evidenceAt(index, mark, clue.signature?.id ?? null, why);
      });
    });
}
