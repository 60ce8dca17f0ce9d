import type { RunIndex } from "../../indexing/runIndex";
import { formatDuration } from "../../model/format";
import type { Pod } from "../../model/identity";
import { deletionOf, lifeEntries } from "../lifecycle/podEntries";
import { graceMsOf, podSteps } from "../lifecycle/steps";
import { clockOffset, type Clue } from "./clue";
import { inferredClue } from "./inferred";

const STAGE =
  /Running preStop hook|PreStop hook (?:completed|failed|not completed)|Killing container with a grace period|Container (?:exited normally|termination failed)/;
const LEAST_WAIT_MS = 10_000;

/** A pod may use up its grace period, which is no fault unless a test waits for less. */
export function stillStopping(index: RunIndex, pod: Pod, by: number): Clue[] {
  const mark = lifeEntries(pod).findLast(({ message, time }) => (time ?? Infinity) <= by && STAGE.test(message));
  if (!mark?.time) return [];
  const from = mark.time - clockOffset(index, mark.file);
  const graceMs = graceMsOf(mark);
  const isInHook = mark.message.includes("Running preStop hook");
  if (by - from < LEAST_WAIT_MS || (!isInHook && from + graceMs < by)) return [];
  const fields = { took: formatDuration(by - from), grace: formatDuration(graceMs) };
  const facts = { mark, from, until: by, node: pod.node, component: "kubelet", pods: [pod], fields };
  return inferredClue(index, isInHook ? "stop-hook-outlasts-wait" : "grace-outlasts-wait", facts);
}

/** The containers of a deleted pod that used up their grace period, and so were killed. */
export function killedAfterGrace(index: RunIndex, pod: Pod): Clue[] {
  return (deletionOf(pod) ? podSteps(index, pod) : []).flatMap(({ name, start, end, durationMs }) => {
    const graceMs = graceMsOf(start);
    if (name !== "stop" || !end?.time || graceMs < LEAST_WAIT_MS || (durationMs ?? 0) < graceMs) return [];
    const offset = clockOffset(index, start.file);
    return inferredClue(index, "grace-period-ran-out", {
      mark: start,
      from: (start.time ?? end.time) - offset,
      until: end.time - offset,
      node: pod.node,
      component: "kubelet",
      pods: [pod],
      reason: start.message,
      fields: { grace: formatDuration(graceMs) },
    });
  });
}
