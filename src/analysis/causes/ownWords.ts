import type { RunIndex } from "../../indexing/runIndex";
import type { Confidence } from "../../model/answers";
import type { Mark } from "../../model/entry";
import type { Failure } from "../../model/failure";
import type { Owner, SignatureMatch } from "../../model/signature";
import { evidenceAt, placeAt, withoutRepeats } from "../place";
import { oneLine } from "../wording";
import { failureEvidence, MAX_EVIDENCE } from "./evidence";
import type { UnassignedCause } from "./finding";
import { ownerInRun } from "./owner";
import { likeliestNode, type Scope } from "./scope";
import { fillFinding, keepEnds, MAX_TITLE_LENGTH } from "./title";

interface Reason {
  mark: Mark;
  match: SignatureMatch | undefined;
}

/** How much of a title goes to the test's name, or to the words of its failed check. */
const NAME_LENGTH = 40;
const CHECK_LENGTH = 70;
/** A first line that is shorter than this, such as "Unexpected error:", only announces the rest. */
const BARE_LINE_LENGTH = 30;
const MAX_MESSAGE_LENGTH = 1000;
const MAX_MESSAGE_LINES = 40;
const OWNERS: Partial<Record<Failure["kind"], Owner>> = { measurement: "product", build: "change" };

/**
 * A failure that explains itself, such as a compile error, a leak, a missed limit or a unit test's message, is its own
 * cause. A wait that timed out in a cluster does not.
 */
export function causeInOwnWords(index: RunIndex, scope: Scope): UnassignedCause | undefined {
  const { failure, attempt, own } = scope;
  const reasons = attempt.reasons.map((mark) => reasonAt(index, mark));
  const known = knownReason(index, scope, reasons);
  const confidence = confidenceOf(scope, known?.match);
  if (!confidence) return undefined;

  const root = known ?? reasons[0] ?? { mark: attempt.at, match: own };
  const match =
    known?.match ?? (failure.kind === "test" ? undefined : [own, root.match].find((one) => one?.signature.finding));
  const node = match?.fields.node ?? (attempt.named.length > 0 ? likeliestNode(scope) : null);
  // A dump repeats one error in several fields.
  const others = reasons.filter(
    ({ match }) => !match || match.signature !== root.match?.signature || failure.kind !== "test",
  );
  const lines = [root, ...others].map(({ mark, match }) =>
    evidenceAt(index, mark, match?.signature.id ?? null, match?.signature.title ?? reasonFor(failure)),
  );
  return {
    title: oneLine(titleOf(index, scope, match, node), MAX_TITLE_LENGTH),
    signature: match?.signature.id ?? null,
    confidence,
    node,
    pod: null,
    owner: ownerInRun(index, match?.signature.owner ?? OWNERS[failure.kind]),
    evidence: withoutRepeats([...withoutRepeats(lines).slice(0, MAX_EVIDENCE - 1), failureEvidence(index, scope)]),
    next: match?.signature.next ?? null,
  };
}

function reasonAt(index: RunIndex, mark: Mark): Reason {
  const message = index.entryAt(mark.file, mark.line)?.message ?? placeAt(index, mark).text;
  const match = index.catalogue.match(message, null);
  // What is harmless elsewhere is not when a test fails on it.
  return { mark, match: match?.signature.role === "noise" ? undefined : match };
}

/** The first line that states the best known fault among the reasons, or else the one in the failure's own message. */
function knownReason(index: RunIndex, scope: Scope, reasons: readonly Reason[]): Reason | undefined {
  const stated = reasons.find(({ match }) => match?.signature.role === "cause")?.match?.signature;
  if (stated)
    return reasons.toSorted((a, b) => a.mark.line - b.mark.line).find(({ match }) => match?.signature === stated);
  return scope.own?.signature.role === "cause" ? { mark: lineOfMatch(index, scope), match: scope.own } : undefined;
}

/** How far a failure's own words settle it. Undefined where they only say that something else went wrong. */
function confidenceOf(
  { failure, attempt, own, isAssertion }: Scope,
  known: SignatureMatch | undefined,
): Confidence | undefined {
  if (known) return known.signature.reach === "job" || failure.kind === "build" ? "high" : "medium";
  if (failure.kind === "build" || failure.kind === "measurement") return "high";
  if (own?.signature.shows === "teardown-failed") return "high";
  if (failure.framework === "go-test") return "medium";
  if (failure.kind === "job") return attempt.reasons.length > 0 || own?.signature.finding ? "medium" : undefined;
  if (failure.kind === "setup") return "low";
  return isAssertion ? "low" : undefined;
}

function titleOf(
  index: RunIndex,
  { failure, attempt }: Scope,
  match: SignatureMatch | undefined,
  node: string | null,
): string {
  const [first = "", ...more] = attempt.message.split("\n");
  if (match && failure.kind !== "measurement") {
    const finding = fillFinding(match.signature.finding ?? match.signature.title, { ...match.fields, node });
    return /leaked/.test(first) && more.length > 0 ? `${finding}: ${more.join(", ")}` : finding;
  }
  if (failure.kind === "setup") {
    const ranNone = index.tally.passed + index.tally.failed === 0;
    return `${failure.test} failed${ranNone ? ", so no test ran" : ""}: ${first}`;
  }
  if (failure.framework === "go-test") {
    const reason = attempt.reasons[0] && more.length > 0 ? placeAt(index, attempt.reasons[0]).text : first;
    const room = MAX_TITLE_LENGTH - ": ".length - Math.min(NAME_LENGTH, failure.test.length);
    return `${oneLine(failure.test, NAME_LENGTH)}: ${keepEnds(reason.trim(), room)}`;
  }
  const [reason] = attempt.reasons;
  if (failure.kind === "test") {
    const isBare = first.length < BARE_LINE_LENGTH;
    const error = isBare && reason && /error/.test(first) ? placeAt(index, reason).text : undefined;
    const words = oneLine(error ?? (isBare ? attempt.message : first), MAX_MESSAGE_LENGTH);
    return `The test's own check failed: ${keepEnds(words, CHECK_LENGTH)}`;
  }
  return failure.kind === "build" && reason
    ? `${oneLine(failure.test, NAME_LENGTH)}: ${placeAt(index, reason).text.replace(/^[\s^-]+/, "")}`
    : first;
}

function reasonFor({ framework, kind }: Failure): string {
  if (framework !== null) return "The test's own message";
  return kind === "measurement" ? "The measurement, against its limit" : "What the step reported";
}

/** A message may run over several lines, of which one holds the words that the signature knows. */
function lineOfMatch(index: RunIndex, { attempt: { at, block }, own }: Scope): Mark {
  const lines = index.lines(at.file, at.line, Math.min(block.toLine, at.line + MAX_MESSAGE_LINES));
  const offset = lines.findIndex((text) => index.catalogue.match(text, null)?.signature === own?.signature);
  return { ...at, line: at.line + Math.max(0, offset) };
}
