import { formatDuration } from "./format";
import type { TraceStep } from "./trace";

/** A longer detail would push the steps' links out of a narrow pane, so it follows them. */
const LONGEST_RESULT = 28;

/** How a step ended, short enough for a column. */
export function resultOf({ outcome, durationMs, detail }: TraceStep): string {
  if (detail !== null && detail.length <= LONGEST_RESULT) return detail;
  if (outcome === "unfinished") return "no end seen";
  const took = durationMs ? formatDuration(durationMs) : "";
  return outcome === "failed" ? `failed${took && ` after ${took}`}` : took;
}

/** The detail that `resultOf` has no room for. */
export function afterthoughtOf(step: TraceStep): string {
  return step.detail === null || step.detail === resultOf(step) ? "" : step.detail;
}
