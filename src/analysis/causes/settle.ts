import { uniqBy } from "es-toolkit";
import { SPECIFIC } from "../../failures/words/weight";
import type { RunIndex } from "../../indexing/runIndex";
import { templateOf } from "../../log/template";
import type { Evidence } from "../../model/answers";
import type { Attempt } from "../../model/failure";
import { isSamePlace, keyOfPlace } from "../../model/places";
import { WEIGHTS } from "../ranking/weights";
import { cutShort } from "./cutShort";
import { matchOfMessage } from "./failurePlace";
import type { Finding, UnassignedCause } from "./finding";
import { type Failed, statedCause } from "./ownWords";
import { errorOfRetries } from "./retries";
import { lastWordsOfLog } from "./telling";
import { withoutAddresses } from "./title";

/** Below any that the ranking offers, which only matters among causes of one confidence. */
const SCORE = 0.2;
const WAITS = /timed? ?out|deadline exceeded|time exceeded|Pending|not (?:yet )?(?:ready|healthy)/i;
const COMPARES_VALUES = /\bexpected\b(?!.*Pending).*\bgot\b/i;

/**
 * Weighs what the ranking found for a failure against what the failure says itself. A cause in another log goes first.
 * The rest of the test runner's output rarely beats the failure's own reason, and its aftermath never does.
 */
export function settle(index: RunIndex, failed: Failed, ranked: readonly Finding[]): Finding[] {
  const { failure, attempt } = failed;
  // Prow's records of its own pod are ranked like any other events.
  if (failure.kind === "job" && attempt.at.file.endsWith(".json") && ranked.length > 0) return [...ranked];
  // What befell the pods of a test that was cut short may be just what it wanted.
  const stop = ranked.find((found) => stopsJob(index, found, attempt));
  const isStruck = ranked[0]?.outage !== undefined && ranked[0] !== stop && ranked[0].cause.confidence !== "low";
  const ended = !isStruck && cutShort(index, failed);
  if (ended) {
    const leads = ranked.filter((found) => found !== stop).map(asLead);
    return [stop ?? { cause: ended, key: ended.title, score: SCORE, isCutShort: true }, ...leads];
  }
  const stated = statedCause(index, failed);
  const isStated = ({ cause, isOfCluster }: Finding): boolean =>
    !isOfCluster &&
    cause.signature === stated?.signature &&
    stated.evidence.slice(0, 1).some((root) => isSamePlace(root, cause.evidence[0]));
  const shows = matchOfMessage(attempt, index)?.signature.shows;
  const isOutcome = shows === "connection-failed" || shows === "wait-timed-out" || WAITS.test(attempt.message);
  const isWait = attempt.isWrapper || (isOutcome && !SPECIFIC.test(attempt.reason) && shows !== "request-denied");
  const kept = ranked.filter((found) => {
    const [root] = found.cause.evidence;
    if (!root || isStated(found)) return true;
    if (isAftermath(root, attempt)) return false;
    if (found.isOfCluster) return true;
    const isRunners = root.file === attempt.at.file || root.file.endsWith(".xml") || root.file === "build-log.txt";
    if (!isRunners || !stated) return true;
    const isInBlock =
      root.file === attempt.at.file && attempt.block.fromLine <= root.line && root.line <= attempt.block.toLine;
    const repeatsFailure = stated.evidence.some((place) => isSamePlace(place, root));
    return isInBlock && isWait && !repeatsFailure && found.cause.signature !== null;
  });
  const [best] = kept;
  // An answer that says what is wrong beats a line that shares only a word or a moment with the test.
  const isRemote = best?.cause.confidence === "low" && best.score <= WEIGHTS.tie.bystander && !best.isOfCluster;
  if (best && stated && isRemote && !isOutcome && !isStated(best) && SPECIFIC.test(attempt.reason))
    return [{ cause: stated, score: best.score, key: keyOf(stated, attempt) }, ...kept.filter((one) => !isStated(one))];
  if (best && !isStated(best)) return kept.filter((found) => best.cause.confidence !== "high" || !isStated(found));

  const mayLieElsewhere = isWait && failure.kind !== "build" && failure.framework !== "go-test";
  const told = mayLieElsewhere ? (errorOfRetries(index, failed) ?? lastWordsOfLog(index, failed)) : undefined;
  // With a cluster's logs at hand, a wait that ran out is the question and not the answer.
  const isAnswer =
    best !== undefined ||
    !isWait ||
    COMPARES_VALUES.test(attempt.reason) ||
    !index.files.some(({ node }) => node !== null);
  const own =
    stated && isAnswer ? { cause: stated, score: best?.score ?? SCORE, key: keyOf(stated, attempt) } : undefined;
  // A known fault elsewhere in a script's output may have led to the one that ended it.
  const isOtherFault = ({ cause: { signature, evidence } }: Finding): boolean =>
    ![null, stated?.signature].includes(signature) && evidence.slice(0, 1).some((root) => !isAftermath(root, attempt));
  const besides = own && failure.kind === "step" ? ranked.filter(isOtherFault) : [];
  const offered = [told && { cause: told, key: told.title, score: SCORE }, own, ...kept.slice(1), ...besides];
  return uniqBy(
    offered.filter((one) => one !== undefined),
    ({ cause }) => (cause.evidence[0] ? keyOfPlace(cause.evidence[0]) : cause.title),
  );
}

/** Prow's word that it ends the job, which Ginkgo only passes on. */
function stopsJob({ catalogue }: RunIndex, { cause: { signature, evidence } }: Finding, { at }: Attempt): boolean {
  return catalogue.get(signature ?? "")?.shows === "job-stopped" && (evidence[0]?.line ?? Infinity) < at.line;
}

function asLead(found: Finding): Finding {
  return { ...found, cause: { ...found.cause, confidence: "low", owner: null } };
}

/** Failures that say the same, but for names and numbers, share a key. */
function keyOf({ signature, title }: UnassignedCause, { reason }: Attempt): string {
  return signature === null ? templateOf(reason) : withoutAddresses(title);
}

/** A dump may replay an earlier event, which then has an earlier time. */
function isAftermath(root: Evidence, { at, aftermathLine, window }: Attempt): boolean {
  if (aftermathLine === undefined || root.file !== at.file || root.line < aftermathLine) return false;
  return root.time === null || window === null || Date.parse(root.time) >= window.to;
}
