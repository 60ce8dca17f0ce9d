import type { RunIndex } from "../../indexing/runIndex";
import { distinct, getOrAdd } from "../../model/collections";
import type { Entity } from "../../model/entry";
import { REPEATS } from "../../model/episode";
import type { Pod } from "../../model/identity";
import { isProblem } from "../../model/levels";
import { memoize } from "../../model/memo";
import { serversOf } from "../clues/addresses";
import {
  CLOCK_SLACK_MS,
  type Clue,
  differInResource,
  isDown,
  isEarlier,
  isRoutine,
  isSetUp,
  isSpentStall,
  isState,
  saysWhy,
} from "../clues/clue";
import { componentRunBy, isRuntime } from "../clues/components";
import { INFERRED } from "../clues/inferred";
import { isSystemNamespace, namespaceOf, partsOf, sameEntity } from "../entities";
import { quotes } from "./topic";

/** Why one clue accounts for another. */
export type EdgeName = "sameWords" | "known" | "lastWords" | "kernelSaysWhy" | "serves" | "sameSubject";
type Rule = (cause: Clue, effect: Clue, index: RunIndex) => boolean;

/** A cause is often logged when a call times out, which is after its first effects. */
export const LATE_REPORT_MS = 15_000;
/** An error that was last seen this shortly before something may still have held. */
export const AFTERMATH_MS = 20_000;
/** Lines of one goroutine about one call come together, though only some of them name the pod. */
export const SAME_CALL_MS = 250;
const TESTS_OWN_CALL = /\bdial (?:tcp|udp)/;
const OF_VOLUMES = /volume/i;
export const NO_ANSWER = /context deadline exceeded|i\/o timeout/;
const SYSTEM_CALL =
  /\bmount(?::| failed)|invalid argument|input\/output error|operation not \w+|permission denied|no such device/i;
const SHARED_KINDS = new Set<Entity["kind"]>(["pod", "uid", "sandbox", "container", "image", "object"]);

/** Surest first. `npm run score -- weights` removes each in turn. */
export const RULES: [EdgeName, Rule][] = [
  ["sameWords", isOriginalOf],
  ["known", isKnownToExplain],
  ["lastWords", areLastWordsOf],
  ["kernelSaysWhy", isKernelsSideOf],
  [
    "serves",
    (cause, effect, index) =>
      isProbedWriter(index, cause, effect) ||
      ((isOpen(effect) || effect.fields.driver !== undefined) &&
        serversOf(effect, index).some((pod) => cause.pods.includes(pod))),
  ],
  [
    "sameSubject",
    (cause, effect) =>
      isOpen(effect) &&
      (cause.reach === "pod" || (cause.pods.length > 0 && cause.reason !== null)) &&
      effect.reach === "pod" &&
      shareSubject(cause, effect) &&
      comesFirst(cause, effect),
  ],
];

/** Why `cause` accounts for `effect`, if it does. Of two clues, at most one accounts for the other. */
export function edgeBetween(index: RunIndex, cause: Clue, effect: Clue): EdgeName | undefined {
  const forth = firstRule(index, cause, effect);
  if (forth < 0) return undefined;
  const back = firstRule(index, effect, cause);
  const isBackwards = back >= 0 && (back === forth ? isLikelierCause(effect, cause) : back < forth);
  return isBackwards ? undefined : RULES[forth]?.[0];
}

/** Whether two clues are about one pod, container, image or object. */
export function shareSubject(a: Clue, b: Clue): boolean {
  if (a.pods.length > 0 && b.pods.length > 0) return a.pods.some((pod) => b.pods.includes(pod));
  if (areOfOtherNamespaces(a, b)) return false;
  const apart = a.node !== null && b.node !== null && a.node !== b.node;
  const shared = sharedEntity(a.entities, b.entities);
  if (shared) return shared.kind === "object" || !apart;
  const unnamed = [a, b].some(
    ({ pods, entities }) => pods.length === 0 && !entities.some(({ kind }) => SHARED_KINDS.has(kind)),
  );
  return unnamed && a.mark.file === b.mark.file && Math.abs((a.from ?? NaN) - (b.from ?? NaN)) <= SAME_CALL_MS;
}

export function sharedEntity(a: readonly Entity[], b: readonly Entity[]): Entity | undefined {
  return a.find((one) => SHARED_KINDS.has(one.kind) && b.some((other) => sameEntity(one, other)));
}

/** How many hands a fault has passed through by the time that its writer tells of it. */
export function distanceFromSource({ origin, episode }: Clue): number {
  if (origin === "copy") return 3;
  const writer = episode?.component;
  if (origin === "absence" || writer === "kernel" || writer === "etcd") return 0;
  return isRuntime(writer) ? 1 : 2;
}

/** Finds the clues from which some rule leads to an effect. It spares a pod the clues of other pods and other tests. */
export function causesAmong(index: RunIndex, clues: readonly Clue[]): (effect: Clue) => Clue[] {
  const places = new Map(clues.map((clue, place) => [clue, place]));
  const wider: Clue[] = [];
  const ofPods = new Map<Pod | string, Clue[]>();
  const ofObjects = new Map<string, Clue[]>();
  for (const clue of clues) {
    const staysWithPods = isOfPods(clue) && clue.pods.every(({ name }) => !componentRunBy(index, name ?? ""));
    const namespaces = namespacesOf(clue);
    if (staysWithPods) for (const key of [...clue.pods, ...namespaces]) getOrAdd(ofPods, key, () => []).push(clue);
    else if (isOfObjects(clue)) for (const key of namespaces) getOrAdd(ofObjects, key, () => []).push(clue);
    else wider.push(clue);
  }
  return (effect) => {
    const namespaces = namespacesOf(effect);
    const keys = [...(isOfPods(effect) ? effect.pods : namespaces), ...serversOf(effect, index)];
    const own = [...keys.map((key) => ofPods.get(key)), ...namespaces.map((key) => ofObjects.get(key))];
    const near = isOfPods(effect) || isOfObjects(effect) ? distinct([wider, ...own].flat()) : clues;
    return near
      .filter((cause) => firstRule(index, cause, effect) >= 0)
      .sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
  };
}

const namespacesOf = memoize(({ pods, entities }: Clue): string[] =>
  distinct([...pods.map(({ namespace }) => namespace), ...entities.map(namespaceOf)]).filter(Boolean),
);

/** Many tests give their webhooks, images and classes the same names. */
function areOfOtherNamespaces(a: Clue, b: Clue): boolean {
  const [ours, theirs] = [namespacesOf(a), namespacesOf(b)];
  return ours.length > 0 && theirs.length > 0 && !ours.some((one) => theirs.includes(one));
}

/** It is about a test's own objects, and names no pod. */
function isOfObjects(clue: Clue): boolean {
  const namespaces = namespacesOf(clue);
  return clue.reach === "pod" && clue.pods.length === 0 && namespaces.length > 0 && !namespaces.some(isSystemNamespace);
}

function isOfPods({ reach, pods, shows }: Clue): boolean {
  return reach === "pod" && pods.length > 0 && shows !== "component-down";
}

function firstRule(index: RunIndex, cause: Clue, effect: Clue): number {
  if (!mayStandBefore(cause, effect)) return -1;
  return RULES.findIndex(([, holds]) => holds(cause, effect, index));
}

function mayStandBefore(cause: Clue, effect: Clue): boolean {
  if (cause === effect || !precedes(cause, effect)) return false;
  // An event repeats a log's words, so it stands before a log's line only when it alone names a fault.
  // An object's state is no such repeat.
  if (cause.origin !== "copy" || effect.origin === "copy") return true;
  return (!saysWhy(effect) && saysWhy(cause)) || (isState(cause) && namesAsEffect(cause, effect));
}

/** It leaves open why it happened, so that something less direct may be the answer. */
function isOpen({ reason, role, origin, shows }: Clue): boolean {
  return reason === null && !(role === "cause" && origin === "absence" && shows === null);
}

/** One fault is logged by the runtime, again by kubelet and again as an event. The first to know is the original. */
function isOriginalOf(original: Clue, repeat: Clue): boolean {
  const isQuoted = saysWhy(original) && quotes(original, repeat);
  const isSameKind = original.signature !== null && original.signature === repeat.signature;
  if (!(isQuoted || isSameKind) || original.origin === "absence" || !knewFirst(original, repeat)) return false;
  // Where a fault strikes many pods, each pod's own line is its best evidence.
  const isPerPod = original.pods.length > 0 && repeat.pods.length > 0;
  const isNear =
    isPerPod || (original.reach === "pod" && repeat.reach === "pod")
      ? !areOfOtherSubjects(original, repeat)
      : reaches(original, repeat);
  if (!isNear || isQuoted) return isNear;
  if (original.role === "cause") return original.reach !== "pod" || shareSubject(original, repeat);
  const isTogether = repeat.origin === "copy" || Math.abs((original.from ?? 0) - (repeat.from ?? 0)) <= CLOCK_SLACK_MS;
  return repeat.reason === null && isTogether && (original.reach !== "pod" || shareSubject(original, repeat));
}

function areOfOtherSubjects(a: Clue, b: Clue): boolean {
  if (a.pods.length > 0 && b.pods.length > 0) return !shareSubject(a, b);
  if (areOfOtherNamespaces(a, b)) return true;
  if (namesObject(a) && namesObject(b) && !sharedEntity(a.entities, b.entities)) return true;
  return (
    (a.node !== null && b.node !== null && a.node !== b.node) ||
    (a.pods.length > 0 && b.origin === "log" && !shareSubject(a, b))
  );
}

function namesObject({ entities }: Clue): boolean {
  return entities.some(({ kind }) => kind === "object");
}

function isKnownToExplain(cause: Clue, effect: Clue, index: RunIndex): boolean {
  const byName = namesAsEffect(cause, effect) || isOtherEndOf(cause, effect) || breaksOff(cause, effect);
  // A step that was slow or never came is told better by a line that shows the same.
  const isShown =
    effect.origin === "absence" &&
    effect.role === "symptom" &&
    cause.origin !== "absence" &&
    cause.shows !== null &&
    cause.shows === effect.shows;
  const byCondition = isShown || cause.explains.includes(effect.shows ?? "") || losesProbe(cause, effect);
  if (byCondition && isSetUp(cause) && isOutputOfPod(effect, cause)) return true;
  if (!(byName || byCondition) || !(reaches(cause, effect) || isLoggedByPodOf(index, cause, effect))) return false;
  const wrapsOwnReason =
    effect.reason !== null && effect.reason !== effect.signature?.title && (effect.signature?.priority ?? 0) < 0;
  if ((byName && !wrapsOwnReason) || !saysWhy(effect)) return true;
  // A wrapper's words fit any fault of its kind, and do not explain the line that names the fault.
  if (effect.reason === null) return saysWhy(cause) || cause.shows !== effect.shows;
  // What fails for want of an answer says so. An error in other words has another source, unless something was deleted.
  const isDeletion = cause.origin === "absence" && cause.role === "cause" && cause.shows !== "component-down";
  if (cause.reason === null && !isDeletion) return false;
  if (cause.shows === effect.shows && (cause.signature?.priority ?? 0) < (effect.signature?.priority ?? 0))
    return false;
  if (cause.reach === "pod") return true;
  const isMeanwhile = (effect.from ?? 0) <= (cause.until ?? Infinity) + CLOCK_SLACK_MS;
  // A resolver that gets no answer has no more to say of why than a symptom has.
  return (effect.role !== "cause" || effect.shows === "dns-failed") && isMeanwhile;
}

/** A daemon that goes down never finishes the step that it was taking. */
function breaksOff(cause: Clue, { signature, component }: Clue): boolean {
  return isDown(cause) && signature?.id === INFERRED.hungRequest && component === cause.component;
}

/** A component that fails kubelet's probes says in its own log what it lacks. */
function isProbedWriter(index: RunIndex, cause: Clue, { shows, pods }: Clue): boolean {
  if (shows !== "pod-not-ready" || cause.reach === "pod" || cause.count < REPEATS || isRoutine(cause)) return false;
  const writer = index.file(cause.mark.file)?.pod;
  return pods.some(({ name, namespace }) => name === writer?.name && namespace === writer.namespace);
}

/** A daemon logs its reason at the moment at which its caller misses it. */
function isOtherEndOf({ duties, reason, from }: Clue, effect: Clue): boolean {
  const isTogether = Math.abs((from ?? NaN) - (effect.from ?? NaN)) <= SAME_CALL_MS;
  return isTogether && duties.includes(effect.signature?.id ?? "") && reason !== null && effect.reason === null;
}

/** A test prints what a command in its pod got, with no node, and then that pod's events. */
function isOutputOfPod({ node, mark, template }: Clue, event: Clue): boolean {
  return node === null && mark.file === event.mark.file && !TESTS_OWN_CALL.test(template);
}

/** kubelet's probe is a connection too. One that got an answer, even a bad one, was not lost. */
function losesProbe({ reach, explains, until }: Clue, { shows, template, from }: Clue): boolean {
  const isMeanwhile = (from ?? 0) <= (until ?? 0) + CLOCK_SLACK_MS;
  const isLossy = reach === "node" && explains.includes("connection-failed");
  return isLossy && shows === "pod-not-ready" && isMeanwhile && NO_ANSWER.test(template);
}

/** What a daemon logs as it goes down says why it did. */
function areLastWordsOf(cause: Clue, end: Clue, index: RunIndex): boolean {
  return isFailedTryOf(cause, end) || endsItsDaemon(cause, end) || endsItsLog(cause, end, index);
}

/** One that gives up on a wait has said, at each try, why that failed. */
function isFailedTryOf(cause: Clue, end: Clue): boolean {
  if (end.level !== "fatal" || saysWhy(end) || cause.mark.file !== end.mark.file) return false;
  return cause.count >= REPEATS && saysWhy(cause) && isProblem(cause.level) && cause.mark.line < end.mark.line;
}

/** A fatal line or systemd's word of an end, and any other log's word that the same daemon is gone. */
function endsItsDaemon(cause: Clue, end: Clue): boolean {
  const isOwnEnd = isDown(end) && end.level !== "fatal" && end.component === cause.component && end.node === cause.node;
  const isSeenToEnd =
    (cause.role === "cause" || cause.fields.unit !== undefined) && isDown(cause) && end.origin === "absence";
  return isOwnEnd && cause.origin === "log" && (cause.level === "fatal" || isSeenToEnd);
}

function endsItsLog(cause: Clue, { origin, shows, mark, from }: Clue, index: RunIndex): boolean {
  if (origin !== "absence" || shows !== "component-down" || cause.mark.file !== mark.file) return false;
  const isParting = cause.level === "fatal" || cause.shows === "leader-lost" || cause.shows === "component-down";
  // A daemon that exits at each start repeats its last words, so they may be any line of the episode.
  const isLast =
    (isProblem(cause.level) || cause.role === "cause") &&
    cause.reach !== "pod" &&
    cause.mark.line <= mark.line &&
    mark.line <= (cause.episode?.last ?? cause.mark).line &&
    [cause.mark, cause.episode?.last].some(
      (one) => one && index.entryAt(one.file, one.line)?.shape === index.entryAt(mark.file, mark.line)?.shape,
    );
  return cause.origin === "log" && (isLast || (isParting && (from ?? 0) - (cause.until ?? 0) < AFTERMATH_MS));
}

/** A system call returns only an errno, and the kernel logs the reason, just before the caller's error each time. */
function isKernelsSideOf(cause: Clue, effect: Clue): boolean {
  const isJustBefore = (end: "from" | "until"): boolean => {
    const lead = (effect[end] ?? NaN) - (cause[end] ?? NaN);
    return lead >= 0 && lead <= SAME_CALL_MS;
  };
  return (
    cause.episode?.component === "kernel" &&
    effect.origin === "log" &&
    effect.episode?.component !== "kernel" &&
    cause.node === effect.node &&
    isJustBefore("from") &&
    isJustBefore("until") &&
    cause.reason !== null &&
    cause.signature === null &&
    SYSTEM_CALL.test(`${effect.template} ${effect.reason ?? ""}`)
  );
}

function comesFirst(cause: Clue, effect: Clue): boolean {
  if (cause.reason !== null) return true;
  return (
    cause.origin === "log" &&
    cause.signature !== null &&
    !saysWhy(effect) &&
    effect.origin !== "absence" &&
    (effect.from ?? 0) <= (cause.until ?? Infinity) + AFTERMATH_MS &&
    knewFirst(cause, effect)
  );
}

export function namesAsEffect(cause: Clue, effect: Clue): boolean {
  return effect.signature !== null && cause.explains.includes(effect.signature.id);
}

/** Where each of two clues could explain the other: the one that names the other, else the first to know. */
function isLikelierCause(a: Clue, b: Clue): boolean {
  const lead =
    Number(namesAsEffect(a, b)) - Number(namesAsEffect(b, a)) ||
    Number(a.reason !== null) - Number(b.reason !== null) ||
    Number(a.role === "cause") - Number(b.role === "cause");
  return lead === 0 ? knewFirst(a, b) : lead > 0;
}

function knewFirst(a: Clue, b: Clue): boolean {
  const together = Math.abs((a.from ?? 0) - (b.from ?? 0)) <= CLOCK_SLACK_MS;
  const closeness = distanceFromSource(b) - distanceFromSource(a);
  return closeness !== 0 && (together || a.origin === "copy" || b.origin === "copy") ? closeness > 0 : isEarlier(a, b);
}

function reaches(cause: Clue, effect: Clue): boolean {
  // Only what befell the same component can be why it went down.
  const isAlike = isDown(effect) || effect.shows === cause.shows;
  if (isDown(cause) && isAlike && cause.component !== effect.component) return false;
  // Each process tells of its own part in an election.
  const isBallot = cause.signature?.role === "context" && effect.explains.includes("leader-lost");
  if (isBallot || cause.signature?.id === "leader-lock-failed") return cause.mark.file === effect.mark.file;
  if (cause.reach === "cluster" || cause.reach === "job") return true;
  if (cause.reach === "pod")
    return shareSubject(cause, effect) || (namesAsEffect(cause, effect) && isBeside(cause, effect));
  // A pod that no node takes has no node. Any node's trouble may be why, unless the scheduler names another reason.
  if (effect.shows === "pod-unscheduled" && effect.node === null)
    return namesAsEffect(cause, effect)
      ? !differInResource(cause, effect)
      : effect.role !== "cause" && !OF_VOLUMES.test(effect.template);
  return cause.node === effect.node || effect.reach === "job";
}

/** It is about an object in the namespace of the other's pod, such as a claim that the pod may mount. */
function isBeside({ pods, entities }: Clue, other: Clue): boolean {
  const namespaces = entities.flatMap((entity) => (entity.kind === "object" ? [partsOf(entity).namespace] : []));
  return pods.length === 0 && other.pods.some(({ namespace }) => namespace !== null && namespaces.includes(namespace));
}

/** What a test's command printed, at some time in the test. */
export function isUndatedOutput({ from, component }: Clue): boolean {
  return from === null && component === "build-log";
}

function precedes(cause: Clue, effect: Clue): boolean {
  const [from, time] = [cause.from, effect.from];
  if (isUndatedOutput(effect) && from !== null && cause.mark.file !== effect.mark.file) return true;
  if (from === null || time === null)
    return cause.mark.file === effect.mark.file && (cause.mark.line < effect.mark.line || isSetUp(cause));
  const isDaemonBack = cause.origin === "absence" && cause.shows === "component-down";
  // What went on long after a daemon came back had another reason.
  const isBack = (isDaemonBack && effect.origin === "absence") || (isSpentStall(cause) && effect.reach === "pod");
  if (isBack && (effect.until ?? 0) > (cause.until ?? from) + AFTERMATH_MS) return false;
  // What a fault left behind may show much later, but a request fails only while the fault holds.
  const withinMs = effect.shows === "api-failed" ? 0 : (cause.signature?.withinSeconds ?? 0) * 1000;
  const lingers = isDaemonBack ? CLOCK_SLACK_MS : withinMs || AFTERMATH_MS;
  return from <= time + allowedLateness(cause, effect, time) && time <= (cause.until ?? from) + lingers;
}

/** How long after its effect began a cause may be logged. */
function allowedLateness(cause: Clue, effect: Clue, began: number): number {
  if (cause.origin === "absence" || (cause.count === 1 && cause.level === "info" && !cause.signature))
    return CLOCK_SLACK_MS;
  // One log's order can be trusted, unless a line tells of a call that failed earlier.
  if (cause.mark.file === effect.mark.file && effect.origin === "log" && !saysWhy(cause)) return SAME_CALL_MS;
  // What holds up a wait may be logged at any time while the wait lasts.
  // Of a daemon that goes down again and again, only the last words of the last time may be left.
  const isWait = effect.origin === "absence" && (effect.reach === "pod" || (isDown(effect) && cause.level === "fatal"));
  return isWait ? Math.max(LATE_REPORT_MS, (effect.until ?? began) - began) : LATE_REPORT_MS;
}

/** A control-plane component's log file may name no pod, though the component runs in one. */
function isLoggedByPodOf(index: RunIndex, { pods, node, reach }: Clue, { episode }: Clue): boolean {
  return (
    reach === "pod" &&
    episode?.node === node &&
    pods.some(({ name }) => name !== null && componentRunBy(index, name) === episode.component)
  );
}
