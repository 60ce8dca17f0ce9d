// When a suite's time is up, Ginkgo fails whichever specs are running, however well they were doing.
import type { RunIndex } from "../../indexing/runIndex";
import { formatDuration } from "../../model/format";
import { type FailedAttempt, matchOfMessage, placeOfFailure } from "./failurePlace";
import type { UnassignedCause } from "./finding";

const SUITE_ENDED = /^(?:A suite timeout occurred|An interrupt occurred|Interrupted by (?:User|Timeout))/;
/** The e2e framework's shortest common wait is this long, so a younger spec was not yet late for anything. */
const YOUNG_MS = 60_000;

/** The end of the suite, as the cause for a spec that had only just begun. */
export function cutShort(index: RunIndex, failed: FailedAttempt): UnassignedCause | undefined {
  const { message, window } = failed.attempt;
  const ranMs = window ? window.to - window.from : 0;
  if (!SUITE_ENDED.test(message) || ranMs === 0 || ranMs >= YOUNG_MS) return undefined;
  const why = `The suite ends here, only ${formatDuration(ranMs)} into this test`;
  const ended = /^[^\n]*timeout/i.test(message) ? "ran out of time" : "was interrupted";
  return {
    title: `The suite ${ended}, and ended a test that had run for under ${formatDuration(YOUNG_MS)}`,
    signature: matchOfMessage(failed.attempt, index)?.signature.id ?? null,
    confidence: "medium",
    node: null,
    pod: null,
    owner: null,
    evidence: [{ ...placeOfFailure(index, failed), why }],
    next: "This test is probably innocent. Look for the specs that took longest, and at earlier failures.",
  };
}
