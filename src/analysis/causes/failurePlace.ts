import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import type { Attempt, Failure } from "../../model/failure";
import { memoize } from "../../model/memo";
import { evidenceAt } from "../place";
import { needsQuote } from "../summaries";

export interface FailedAttempt {
  failure: Failure;
  attempt: Attempt;
}

const WHAT_FAILS: Partial<Record<Failure["kind"], string>> = { test: "test", job: "job", setup: "suite's set-up" };

export const matchOfMessage = memoize(({ message }: Attempt, index: RunIndex) => index.catalogue.match(message, null));

/** The last line of a cause's evidence. */
export function placeOfFailure(index: RunIndex, { failure, attempt }: FailedAttempt): Evidence {
  const signature = matchOfMessage(attempt, index)?.signature.id ?? null;
  const why = `The ${WHAT_FAILS[failure.kind] ?? "step"} fails here`;
  return quoting(index, attempt, evidenceAt(index, attempt.at, signature, why));
}

/** Adds the reason in plain words to a line that holds it as XML or JSON, or among much else. */
export function quoting(index: RunIndex, { reason, at, reasons: [mark = at] }: Attempt, evidence: Evidence): Evidence {
  const holdsReason = [mark, at].some(({ file, line }) => file === evidence.file && line === evidence.line);
  if (!holdsReason || !needsQuote(index, evidence)) return evidence;
  // A line that is too long to give whole is given from near the reason on.
  const [words = ""] = reason.split(/[^\w ./-]+/).sort((a, b) => b.length - a.length);
  const [line = ""] = evidence.text.includes(words) ? [] : index.lines(evidence.file, evidence.line, evidence.line);
  const from = line.indexOf(words) - reason.length;
  return {
    ...evidence,
    ...(from > 0 && { text: `…${line.slice(from, from + evidence.text.length - 1)}` }),
    quote: reason,
  };
}
