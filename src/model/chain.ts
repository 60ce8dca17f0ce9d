import type { Cause, FailureSummary } from "./answers";

/** A cause together with the failures that it explains, so that its steps can be read without the rest of a triage. */
export interface Chain {
  cause: Cause;
  /** The first few, starting with the one that the user came from. */
  failures: (FailureSummary & { index: number })[];
}
