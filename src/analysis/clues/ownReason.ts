import type { RunIndex } from "../../indexing/runIndex";
import { type Episode, REPEATS } from "../../model/episode";
import { isProblem } from "../../model/levels";
import type { Signature } from "../../model/signature";
import { CLAUSE_END, errorHolding, hasFaultWords, headlineOf, isVague, reasonIn, tellsOfHindrance } from "./reason";

/** The catalogue ranks the errors that any call may end in this low. */
export const ERRNO_PRIORITY = -3;
const WORDS_OF_REASON = 3;

/** A symptom's words say why only if they go beyond what its signature, or another symptom's, already knows. */
export function ownReasonOf(
  index: RunIndex,
  { first, level, component, count, message: stated }: Episode,
  signature: Signature | null,
): string | null {
  const message = stated ?? index.entryAt(first.file, first.line)?.message ?? "";
  const matched = signature && message.includes("\n") ? index.catalogue.match(message, component)?.words : undefined;
  const error = errorHolding(message, matched ?? "");
  const reason = reasonIn(error);
  if (isVague(reason) || message.startsWith("Trace[")) return null;
  if (signature?.role === "cause") return hasFaultWords(reason) ? reason : signature.title;
  // A taint of Kubernetes's own only passes on a node's state.
  if (signature?.shows === "pod-unscheduled" && error.includes("taint {node.")) return null;
  // A line with no word of a fault is more than a remark once it repeats, or ends its writer.
  const isInsistent = level === "fatal" || (isProblem(level) && count >= REPEATS);
  const isComplaint = (level === null || isProblem(level)) && hasFaultWords(reason);
  if (!signature) return isInsistent || isComplaint || tellsOfHindrance({ message, component }) ? reason : null;
  // An errno is all that there is to know of a daemon that fails on it again and again.
  if (signature.priority <= ERRNO_PRIORITY && isProblem(level) && count >= REPEATS) return reason;
  const isBare = error === headlineOf(message) && !(error.includes(": ") && hasFaultWords(reason));
  return isBare ? null : beyondSymptoms(index, reason, signature);
}

/** A wrapper's own clause may be the last with a word of a fault, and the reason comes after it all the same. */
function beyondSymptoms(index: RunIndex, reason: string, own: Signature): string | null {
  const match = index.catalogue.match(reason, null);
  const isErrno = (match?.signature.priority ?? 0) <= ERRNO_PRIORITY;
  if (match?.signature !== own && (match?.signature.role !== "symptom" || isErrno))
    return reason.includes(" ") ? reason : null;
  const rest = reason.slice(Math.max(0, reason.indexOf(match.words)) + match.words.replace(/:? ?$/, "").length);
  const end = CLAUSE_END.exec(`. ${rest}`);
  const wrapped = end ? end.input.slice(end.index + end[0].length) : "";
  return wrapped.split(" ").length >= WORDS_OF_REASON && !isVague(wrapped) ? beyondSymptoms(index, wrapped, own) : null;
}
