import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import type { Failure } from "../../model/failure";
import type { Owner } from "../../model/signature";
import { evidenceAt, placeAt } from "../place";
import { oneLine } from "../wording";
import { failureEvidence, MAX_EVIDENCE, withoutRepeats } from "./evidence";
import { fillFinding } from "./finding";
import type { Scope } from "./scope";

/**
 * A failure that explains itself, such as a compile error, a leak, a missed limit or a unit test's message, is its own
 * cause. A wait that timed out in a cluster does not.
 */
export function causeInOwnWords(index: RunIndex, scope: Scope): Omit<Cause, "explains"> | undefined {
  const { failure, attempt, own } = scope;
  const reasons = attempt.reasons.map((mark) => {
    const message = index.entryAt(mark.file, mark.line)?.message ?? placeAt(index, mark).text;
    return { mark, message, match: index.catalogue.match(message, null) };
  });
  const known =
    reasons.find(({ match }) => match?.signature.role === "cause") ??
    (own?.signature.role === "cause"
      ? { mark: lineOfMatch(index, scope), message: attempt.message, match: own }
      : undefined);
  const speaksForItself =
    failure.framework === "go-test" ||
    ["build", "measurement", "job"].includes(failure.kind) ||
    own?.signature.shows === "teardown-failed";
  if (!known && !speaksForItself) return undefined;

  const root = known ?? reasons[0] ?? { mark: attempt.at, message: attempt.message, match: own };
  const match =
    known?.match ??
    (failure.framework === "go-test" ? undefined : [root.match, own].find((one) => one?.signature.finding));
  if (!known && !match && reasons.length === 0 && failure.kind !== "measurement") return undefined;
  const node = match?.fields.node ?? [...scope.nodeWeights.keys()][0] ?? null;
  const title = match
    ? fillFinding(match.signature.finding ?? match.signature.title, { ...match.fields, node })
    : oneLine(failure.framework === "go-test" ? `${oneLine(failure.test, 45)}: ${root.message}` : root.message, 100);
  const lines = [root, ...reasons].map(({ mark, match: lineMatch }) =>
    evidenceAt(index, mark, lineMatch?.signature.id ?? null, lineMatch?.signature.title ?? reasonFor(failure)),
  );
  const reachesOut = match !== undefined && match.signature.reach !== "job" && failure.framework === "ginkgo";
  return {
    title,
    signature: match?.signature.id ?? null,
    confidence:
      reachesOut || (!known && failure.kind !== "build" && failure.kind !== "measurement") ? "medium" : "high",
    node,
    pod: null,
    owner: ownerOf(index, failure, match?.signature.owner),
    evidence: withoutRepeats([
      ...withoutRepeats(lines).slice(0, MAX_EVIDENCE - 1),
      failureEvidence(index, scope, attempt.at),
    ]),
    next: match?.signature.next ?? null,
  };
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

function ownerOf(index: RunIndex, failure: Failure, stated: Owner | undefined): Owner | null {
  if (failure.kind === "measurement") return stated ?? "product";
  return ownerInRun(index, stated);
}

function reasonFor({ framework, kind }: Failure): string {
  if (framework === "go-test") return "The test's own message";
  return kind === "measurement" ? "The measurement, against its limit" : "What the step reported";
}

/** A message may run over several lines, of which one holds the words that the signature knows. */
function lineOfMatch(index: RunIndex, { attempt: { at, block }, own }: Scope): Scope["attempt"]["at"] {
  const lines = index.lines(at.file, at.line, Math.min(block.toLine, at.line + 40));
  const offset = lines.findIndex((text) => index.catalogue.match(text, null)?.signature === own?.signature);
  return { ...at, line: at.line + Math.max(0, offset) };
}
