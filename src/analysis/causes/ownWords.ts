import { isDiagnostic } from "../../failures/logs/diagnostics";
import { SPECIFIC, WEIGHT, weightOf } from "../../failures/words/weight";
import type { RunIndex } from "../../indexing/runIndex";
import { parseLine } from "../../log/line";
import type { Confidence } from "../../model/answers";
import type { Mark } from "../../model/entry";
import type { Attempt, Failure } from "../../model/failure";
import type { Pod } from "../../model/identity";
import type { Owner, SignatureMatch } from "../../model/signature";
import { podsNamed, valuesOf } from "../entities";
import { evidenceAt, placeAt, withoutRepeats } from "../place";
import { oneLine } from "../wording";
import { type FailedAttempt, matchOfMessage, placeOfFailure, quoting } from "./failurePlace";
import type { UnassignedCause } from "./finding";
import { ownerInRun } from "./owner";
import { knownTitle, namesRefuser, plainTitle } from "./ownTitle";
import { MAX_TITLE_LENGTH } from "./title";

/** One failed attempt. `isAssertion`: it got a wrong value, and names nothing in the cluster that failed it. */
export interface Failed extends FailedAttempt {
  isAssertion?: boolean;
}

interface Reason {
  mark: Mark;
  match: SignatureMatch | undefined;
  words?: string;
}

const MAX_REASON_LINES = 5;
const MAX_MESSAGE_LINES = 40;
const MAX_QUOTED_LINES = 2000;
const KINDS_COMMAND = /^ERROR: failed to create cluster: .* exec --privileged ([\w.-]+) kubeadm /;

/**
 * A failure that explains itself, such as a compile error, a leak, a missed limit or a unit test's message, is its own
 * cause. A wait that timed out in a cluster does not.
 */
export function causeInOwnWords(index: RunIndex, failed: Failed): UnassignedCause | undefined {
  const cause = statedCause(index, failed);
  const { kind, framework } = failed.failure;
  const needsCluster = kind === "step" || (kind === "test" && framework !== "go-test" && !failed.isAssertion);
  return cause && (cause.signature !== null || !needsCluster) ? cause : undefined;
}

/** The failure's reason as a cause, whatever may lie behind it. A wrapper gives none. */
export function statedCause(index: RunIndex, failed: Failed): UnassignedCause | undefined {
  const { failure, attempt } = failed;
  // What a go test quotes of a command's output holds many errors that do not matter.
  const own = asFault(
    failure.framework === "go-test" ? index.catalogue.match(attempt.reason, null) : matchOfMessage(attempt, index),
  );
  const reasons = attempt.reasons.map((mark, position) => reasonAt(index, mark, position === 0 ? attempt.reason : ""));
  const isPlain = failure.kind === "test" && SPECIFIC.test(attempt.reason) && failure.framework !== "ginkgo";
  const known = knownReason(index, attempt, isPlain ? reasons.slice(0, 1) : reasons, own);
  const root = known ?? reasons[0] ?? { mark: attempt.at, match: own };
  const match =
    known?.match ??
    [own, root.match].find((one) => one?.signature.finding && (failure.kind !== "test" || addsToMessage(one)));
  // A script's wrapper that names the command which failed is a start, where nothing else is known.
  const namesCommand = failure.framework === null && failure.kind !== "test" && weightOf(attempt.reason) > 0;
  if (attempt.isWrapper && !match && failure.kind !== "setup" && !namesCommand) return undefined;

  const pods = known?.match?.signature.reach === "pod" ? podsMeant(index, attempt, known.match) : [];
  const node =
    match?.fields.node ?? valuesOf(attempt.named, "node")[0] ?? pods[0]?.node ?? nodeOfCommand(index, attempt, match);
  // A dump repeats one error in several fields.
  const others = reasons.filter(
    ({ match }) => !match || match.signature !== root.match?.signature || failure.kind !== "test",
  );
  const lines = [root, ...others].map(({ mark, match }) =>
    quoting(
      index,
      attempt,
      evidenceAt(index, mark, match?.signature.id ?? null, match?.signature.title ?? whyOf(failure)),
    ),
  );
  const isCompilers = failure.kind === "build" && isDiagnostic(attempt.reason);
  const isBare = attempt.isWrapper && !known;
  const owner: Owner | undefined = failure.kind === "measurement" ? "product" : isCompilers ? "change" : undefined;
  const title =
    match && failure.kind !== "measurement"
      ? knownTitle(index, failed, { match, node, line: known?.words })
      : plainTitle(index, failed, failed.isAssertion);
  return {
    title: oneLine(title, MAX_TITLE_LENGTH),
    signature: match?.signature.id ?? null,
    confidence: isBare ? "low" : isCompilers ? "high" : confidenceOf(failed, known?.match, own),
    node,
    pod: null,
    owner: isBare ? null : ownerInRun(index, match?.signature.owner ?? owner),
    evidence: withoutRepeats([...withoutRepeats(lines).slice(0, MAX_REASON_LINES), placeOfFailure(index, failed)]),
    next: match?.signature.next ?? null,
  };
}

/** A node's answer about a pod may leave out its name. If the test has only one, that is it. */
function podsMeant(index: RunIndex, { named, mentioned, at }: Attempt, { signature }: SignatureMatch): Pod[] {
  const others = signature.finding?.includes("{node}") ? podsNamed(index, mentioned, at.time) : [];
  return [...podsNamed(index, named, at.time), ...(others.length === 1 ? others : [])];
}

/** kind says on which node it ran a command, and then quotes all of its output. */
function nodeOfCommand(index: RunIndex, { at, block }: Attempt, match: SignatureMatch | undefined): string | null {
  if (match?.signature.shows !== "cluster-not-up" || !match.signature.finding?.includes("{node}")) return null;
  const lines = index.lines(at.file, Math.max(1, block.fromLine - MAX_QUOTED_LINES), at.line);
  return lines.flatMap((text) => KINDS_COMMAND.exec(text)?.[1] ?? []).at(-1) ?? null;
}

/** A test's own words beat a symptom's, unless those say by whom it was refused, or what kept it from starting. */
function addsToMessage(match: SignatureMatch): boolean {
  return namesRefuser(match) || (match.signature.reach === "job" && match.signature.priority >= 0);
}

/** What is harmless elsewhere is not when a test fails on it. */
function asFault(match: SignatureMatch | undefined): SignatureMatch | undefined {
  return match?.signature.role === "noise" ? undefined : match;
}

/** One line of a report holds a test's whole output, or many tests, so there only the words count. */
function reasonAt(index: RunIndex, mark: Mark, words: string): Reason {
  const isInReport = index.file(mark.file)?.content === "report" && mark.file.endsWith(".xml");
  const message = isInReport ? words : parseLine(placeAt(index, mark).text).message;
  return { mark, match: asFault(index.catalogue.match(message, null)), words: message };
}

/** The first line that states the best known fault among the reasons, or else the one in the failure's own message. */
function knownReason(
  index: RunIndex,
  attempt: Attempt,
  reasons: readonly Reason[],
  own: SignatureMatch | undefined,
): Reason | undefined {
  const stated = reasons.find(({ match }) => match?.signature.role === "cause")?.match?.signature;
  if (stated)
    return reasons.toSorted((a, b) => a.mark.line - b.mark.line).find(({ match }) => match?.signature === stated);
  return own?.signature.role === "cause" ? { mark: lineOfMatch(index, attempt, own), match: own } : undefined;
}

/** How far a failure's own words settle it. */
function confidenceOf(
  { failure, attempt }: Failed,
  known: SignatureMatch | undefined,
  own: SignatureMatch | undefined,
): Confidence {
  if (known) return known.signature.reach === "job" || failure.kind === "build" ? "high" : "medium";
  if (failure.kind === "measurement" || own?.signature.shows === "teardown-failed") return "high";
  if (failure.framework === "go-test" || (failure.kind === "job" && own?.signature.finding)) return "medium";
  const isScripts = failure.kind !== "test" && failure.kind !== "setup";
  const isMarked = isScripts && weightOf(attempt.message.split("\n", 1)[0] ?? "") >= WEIGHT.error;
  return isMarked || (SPECIFIC.test(attempt.reason) && failure.kind !== "setup") ? "medium" : "low";
}

function whyOf({ framework, kind }: Failure): string {
  if (framework !== null || kind === "test") return "The test's own message";
  return kind === "measurement" ? "The measurement, against its limit" : "What the step reported";
}

/** A message may run over several lines, of which one holds the words that the signature knows. */
function lineOfMatch(index: RunIndex, { at, block, reasons: [reason = at] }: Attempt, own: SignatureMatch): Mark {
  if (reason.file !== at.file || at.file.endsWith(".xml")) return reason;
  const lines = index.lines(at.file, at.line, Math.min(block.toLine, at.line + MAX_MESSAGE_LINES));
  const offset = lines.findIndex((text) => index.catalogue.match(text, null)?.signature === own.signature);
  return offset < 0 ? reason : { ...at, line: at.line + offset };
}
