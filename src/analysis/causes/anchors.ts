import type { RunIndex } from "../../indexing/runIndex";
import { REPEATS } from "../../model/episode";
import type { Attempt } from "../../model/failure";
import { isError } from "../../model/levels";
import { CLOCK_SLACK_MS, type Clue, isInProwsPod, isPrinted, isRoutine, isState } from "../clues/clue";
import { isNodeDaemon } from "../clues/components";
import { isOwnEvent } from "../clues/ownEvents";
import type { Lead } from "../ranking/chains";
import { AFTERMATH_MS, LATE_REPORT_MS, SAME_CALL_MS } from "../ranking/edges";
import type { Scores } from "../ranking/scores";
import { ROUNDING_MS } from "../ranking/timing";
import { isOnTopic } from "../ranking/topic";
import { LEAST_SCORE, type TieName, WEIGHTS } from "../ranking/weights";
import type { Scope } from "./scope";
import { LAST_CALL_REFUSED } from "./shown";
import { stepsBetween } from "./testSteps";
import { namespaceOf } from "../entities";

const REMOTE_PORT = /(?<!127\.0\.0\.1|localhost):(\d+)/g;
const DELETES_POD = /\bdelet(?:e|ing)\b.{0,40}\bpods?\b/i;
const COMPARES = /\b[Ee]xpected /;
const SERVER_FAILED =
  /an error on the server|[Ii]nternal (?:[Ss]erver )?[Ee]rror|bad (?:status|handshake)|unknown \(\w+ /;
const NAME = /[a-z]-[a-z\d]|[a-z]\d/;

/** Noise, what follows the failure, other tests' output and what Prow's own pod says of a test are no evidence. */
export function isCandidate(index: RunIndex, scope: Scope, clue: Clue): boolean {
  const { attempt, failure, window } = scope;
  if (clue.role === "noise" || (clue.from ?? 0) > window.to + LATE_REPORT_MS) return false;
  if (isOwnDeletion(index, scope, clue)) return false;
  if (isState(clue) && !clue.signature && clue.reason === null) return false;
  if (isInProwsPod(clue)) return failure.kind === "job";
  if (clue.mark.file !== attempt.at.file || isPrinted(clue) || clue.origin === "absence")
    return clue.from !== null || clue.origin === "copy" || failure.kind !== "test";
  const { line } = clue.mark;
  // A framework logs the failure's message as it gives up.
  const isRestated =
    clue.template.startsWith("Unexpected error:") ||
    clue.shows === "wait-timed-out" ||
    (clue.role === "symptom" && clue.reason === null && clue.signature === scope.own?.signature);
  if (clue.component === "build-log" && isRestated) return false;
  const isReplayedEvent = clue.from !== null && clue.entities.length > 0 && clue.component !== "build-log";
  if (line >= (attempt.aftermathLine ?? attempt.at.line))
    return (isReplayedEvent && clue.pods.length > 0) || isOwnEvent(index, attempt, clue.mark);
  if (failure.kind !== "test") return true;
  // Ginkgo prints the message below the output of the spec's clean-up.
  const isLater = (clue.mark.time ?? 0) > (attempt.at.time ?? Infinity);
  return line >= attempt.block.fromLine && (!isLater || isReplayedEvent || isOwnEvent(index, attempt, clue.mark));
}

/** It is the cluster's word, though the failed test prints it: an event, or the state of an object. */
export function isInOwnOutput(index: RunIndex, attempt: Attempt, clue: Clue): boolean {
  const isInferred = clue.origin === "absence" && clue.mark.file === attempt.at.file;
  return isInferred || isPrinted(clue) || isOwnEvent(index, attempt, clue.mark);
}

/**
 * A pod goes while the test cleans up. Or it goes just as the test says that it deletes it, or a pod that it does not
 * name, and no other client did it.
 */
function isOwnDeletion(index: RunIndex, { attempt }: Scope, { origin, explains, pods, from, fields }: Clue): boolean {
  if (origin !== "absence" || !explains.includes("object-missing") || pods.length === 0 || from === null) return false;
  if (attempt.inCleanUp) return true;
  if (fields.controller !== undefined || !/\.test$|^$/.test(fields.client ?? "")) return false;
  return stepsBetween(index, attempt, from - CLOCK_SLACK_MS, from).some(
    (step) => DELETES_POD.test(step) && (!NAME.test(step) || pods.some(({ name }) => name && step.includes(name))),
  );
}

/**
 * A routine line, such as a container's end by a signal, matters when it is just what the test complains of, or when it
 * repeats an error. Any other counts only through an effect that it is known to have.
 */
function isBackground({ conditions, pods, namespaces, words }: Scope, clue: Clue): boolean {
  if (clue.role !== "context") return false;
  const isOwn =
    clue.pods.length > 0
      ? clue.pods.some((pod) => pods.has(pod))
      : clue.entities.some((entity) => namespaces.includes(namespaceOf(entity)));
  const { port } = clue.fields;
  const isOfOtherPort = port !== undefined && ![...words.matchAll(REMOTE_PORT)].some(([, dialled]) => dialled === port);
  const isComplaint = isOwn && conditions.has(clue.shows ?? "") && !isOfOtherPort;
  return !isComplaint && (clue.count < REPEATS || clue.reason === null);
}

/** The clues that touch the failure directly, from which the search for its roots sets out. */
export function anchorsOf(scope: Scope, scores: Scores, clues: readonly Clue[]): Lead[] {
  const near = clues.filter(
    (clue) => (!scores.isOfOtherPods(clue) || isInProwsPod(clue)) && isCandidate(scores.index, scope, clue),
  );
  return near.flatMap((clue) => {
    // A test that got a wrong value before its pod ran did not wait for what that then met.
    const isUnawaited = scope.isAssertion && !scope.podsRan && clue.pods.length > 0;
    const isLate = (clue.from ?? 0) > scope.window.to + (isUnawaited ? ROUNDING_MS : CLOCK_SLACK_MS);
    const tie = isLate || isBackground(scope, clue) ? undefined : tieOf(scope, scores, clue);
    if (!tie) return [];
    const nearness = WEIGHTS.tie[tie] * scores.standingOf(clue);
    return nearness >= LEAST_SCORE ? [{ clue, tie, nearness }] : [];
  });
}

function tieOf(scope: Scope, scores: Scores, clue: Clue): TieName | undefined {
  const { attempt, nodes, isAssertion, podsRan, topic } = scope;
  // Prow's pod has a node by now if the scheduler's refusals were only a wait for room.
  if (isInProwsPod(clue)) return clue.shows === "pod-unscheduled" && nodes.size > 0 ? undefined : "named";
  if (clue.mark.file === attempt.at.file && clue.pods.length === 0 && !isInOwnOutput(scores.index, attempt, clue)) {
    // A test that picks a node remarks on those that it leaves out.
    if (clue.node !== null && scope.pods.size > 0 && nodes.size > 0 && !nodes.has(clue.node)) return undefined;
    // A node's own log says the same of its fault, and also where.
    const isOfSomeNode = clue.reach === "node" && clue.node === null && clue.shows !== "api-unreachable";
    const tie = isOfSomeNode && scope.failure.kind === "test" ? "bystander" : "own";
    if (clue.signature && clue.explains.length > 0 && scores.fits(clue)) return tie;
    // A test that polls logs why each try failed, up to the last.
    const isRetried = clue.count >= REPEATS && (clue.until ?? 0) >= scope.window.to - AFTERMATH_MS;
    return isRetried && clue.role === "cause" ? tie : undefined;
  }
  // A failed test prints every Node, and those that it has no part in count only through what they are known to cause.
  if (isPrinted(clue) && clue.entities[0]?.kind === "node" && !nodes.has(clue.node ?? "")) return undefined;
  // Tests delete their own pods on purpose.
  if (clue.origin === "absence" && clue.explains.includes("object-missing") && !scores.fits(clue)) return undefined;
  if (lostApiServer(scope, clue)) return "needed";
  const tie = scores.tieOf(clue);
  if (scores.isQuoted(clue)) return tie;
  if (tie !== "named" && tie !== "own" && answersTest(scope, clue)) return "needed";
  // A test that waits for its pod to go is done with whatever else befell it.
  const isLeftBehind = scope.conditions.has("pod-not-stopping") && clue.reach === "pod" && clue.explains.length > 0;
  if (tie && isLeftBehind && !scores.fits(clue)) return "sameTime";
  const isRemark = clue.role === null && isRoutine(clue);
  // A wrong value is not explained by whatever else happened at the time, as a wait that ran out may be.
  if (isAssertion && (isRemark || tie === "sameTime" || (tie === "bystander" && clue.reach !== "pod")))
    return undefined;
  // Nor is an answer that a test got at once, and with no pod, by the trouble of some node.
  const isAnswered = scope.failure.kind === "test" && nodes.size === 0 && !scope.conditions.has("wait-timed-out");
  // Nor is a test with no pod held up by what other pods meet on their node.
  const isOfOthers = nodes.size === 0 && scope.namespaces.length > 0 && clue.pods.length > 0;
  if ((isAnswered || isOfOthers) && tie === "sameTime" && clue.reach === "node") return undefined;
  // Pods that run may still be out of reach, on a node that keeps losing connections.
  const cutsOff = clue.reach === "node" && clue.count >= REPEATS && clue.explains.includes("connection-failed");
  if (podsRan && ((tie === "sameTime" && !cutsOff) || (isRemark && !isOnTopic(clue, topic)))) return undefined;
  return tie;
}

/** A server that fails a call tells its caller little, and logs why at that moment. */
function answersTest({ words, window, nodes, failure, conditions }: Scope, clue: Clue): boolean {
  if (failure.kind !== "test" || clue.origin !== "log" || clue.reach === "pod" || clue.reason === null) return false;
  const isOnTheWay =
    clue.component === "kube-apiserver" ||
    (conditions.has("exec-failed") && isNodeDaemon(clue.component) && nodes.has(clue.node ?? ""));
  const isAtFailure = [clue.from, clue.until].some((time) => Math.abs((time ?? NaN) - window.to) <= SAME_CALL_MS);
  return isOnTheWay && isAtFailure && isError(clue.level) && SERVER_FAILED.test(words);
}

/** Every test needs the API server, whatever it says of an answer that it did not get. One that compares got its own. */
function lostApiServer({ window, attempt, conditions }: Scope, { origin, role, explains, from, until }: Clue): boolean {
  const isDown = origin === "absence" && role === "cause" && explains.includes("api-unreachable");
  const compares =
    COMPARES.test(attempt.reason) && !conditions.has("wait-timed-out") && !LAST_CALL_REFUSED.test(attempt.reason);
  return isDown && !compares && (from ?? 0) <= window.to && window.to <= (until ?? 0);
}
