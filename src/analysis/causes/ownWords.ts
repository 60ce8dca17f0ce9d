import type { RunIndex } from "../../indexing/runIndex";
import type { Mark } from "../../model/entry";
import type { Cause, Confidence } from "../../model/answers";
import type { Failure } from "../../model/failure";
import type { Owner, SignatureMatch } from "../../model/signature";
import { evidenceAt, placeAt } from "../place";
import { oneLine } from "../wording";
import { failureEvidence, MAX_EVIDENCE, withoutRepeats } from "./evidence";
import { fillFinding, keepEnds, MAX_TITLE_LENGTH } from "./title";
import type { Scope } from "./scope";

interface Reason {
  mark: Mark;
  match: SignatureMatch | undefined;
}

const OWNERS: Partial<Record<Failure["kind"], Owner>> = { measurement: "product", build: "change" };

/**
 * A failure that explains itself, such as a compile error, a leak, a missed limit or a unit test's message, is its own
 * cause. A wait that timed out in a cluster does not.
 */
export function causeInOwnWords(index: RunIndex, scope: Scope): Omit<Cause, "explains"> | undefined {
  const { failure, attempt, own } = scope;
  const reasons = attempt.reasons.map((mark): Reason => {
    const message = index.entryAt(mark.file, mark.line)?.message ?? placeAt(index, mark).text;
    const match = index.catalogue.match(message, null);
    // What is harmless elsewhere is not when a test fails on it.
    return { mark, match: match?.signature.role === "noise" ? undefined : match };
  });
  const stated = reasons.find(({ match }) => match?.signature.role === "cause")?.match?.signature;
  const known =
    reasons.toSorted((a, b) => a.mark.line - b.mark.line).find(({ match }) => stated && match?.signature === stated) ??
    (own?.signature.role === "cause" ? { mark: lineOfMatch(index, scope), match: own } : undefined);
  const confidence = confidenceOf(scope, known?.match);
  if (!confidence) return undefined;

  const root = known ?? reasons[0] ?? { mark: attempt.at, match: own };
  const match =
    known?.match ?? (failure.kind === "test" ? undefined : [own, root.match].find((one) => one?.signature.finding));
  const node = match?.fields.node ?? (attempt.named.length > 0 ? [...scope.nodeWeights.keys()][0] : null) ?? null;
  // A dump repeats one error in several fields.
  const lines = [
    root,
    ...reasons.filter(({ match }) => !match || match.signature !== root.match?.signature || failure.kind !== "test"),
  ].map((reason) =>
    evidenceAt(
      index,
      reason.mark,
      reason.match?.signature.id ?? null,
      reason.match?.signature.title ?? reasonFor(failure),
    ),
  );
  return {
    title: oneLine(titleOf(index, scope, match, node), MAX_TITLE_LENGTH),
    signature: match?.signature.id ?? null,
    confidence,
    node,
    pod: null,
    owner: ownerInRun(index, match?.signature.owner ?? OWNERS[failure.kind]),
    evidence: withoutRepeats([
      ...withoutRepeats(lines).slice(0, MAX_EVIDENCE - 1),
      failureEvidence(index, scope, attempt.at),
    ]),
    next: match?.signature.next ?? null,
  };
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
    return `${oneLine(failure.test, 40)}: ${keepEnds(reason.trim(), MAX_TITLE_LENGTH - 2 - Math.min(40, failure.test.length))}`;
  }
  const [reason] = attempt.reasons;
  if (failure.kind === "test") {
    const isBare = first.length < 30;
    const error = isBare && reason && /error/.test(first) ? placeAt(index, reason).text : undefined;
    return `The test's own check failed: ${keepEnds(oneLine(error ?? (isBare ? attempt.message : first), 1000), 70)}`;
  }
  return failure.kind === "build" && reason
    ? `${oneLine(failure.test, 40)}: ${placeAt(index, reason).text.replace(/^[\s^-]+/, "")}`
    : first;
}

/** Without a pull request under test, there is no change to blame. */
export function ownerInRun(index: RunIndex, owner: Owner | undefined): Owner | null {
  const { type, repos } = index.info;
  const isNoPresubmit =
    type === "periodic" ||
    type === "postsubmit" ||
    (type === null && index.info.result !== null && !repos.some(({ pulls }) => pulls.length > 0));
  return owner === "change" && isNoPresubmit ? "product" : (owner ?? null);
}

function reasonFor({ framework, kind }: Failure): string {
  if (framework !== null) return "The test's own message";
  return kind === "measurement" ? "The measurement, against its limit" : "What the step reported";
}

/** A message may run over several lines, of which one holds the words that the signature knows. */
function lineOfMatch(index: RunIndex, { attempt: { at, block }, own }: Scope): Mark {
  const lines = index.lines(at.file, at.line, Math.min(block.toLine, at.line + 40));
  const offset = lines.findIndex((text) => index.catalogue.match(text, null)?.signature === own?.signature);
  return { ...at, line: at.line + Math.max(0, offset) };
}
