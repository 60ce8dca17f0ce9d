import type { Entity } from "../../model/entry";
import { sameEntity } from "../entities";
import { type Clue, distanceFromSource, isEarlier } from "./clue";
import { componentRunBy } from "./components";

/** Nodes' clocks differ, and events carry whole seconds. */
export const CLOCK_SLACK_MS = 4000;
/** A cause is often logged when a call times out, which is after its first effects. */
export const LATE_REPORT_MS = 15_000;
/** Lines of one goroutine about one call come together, though only some of them name the pod. */
const SAME_CALL_MS = 250;
const SHARED_KINDS = new Set<Entity["kind"]>(["pod", "uid", "sandbox", "container", "image", "object"]);

/** Whether `cause` is known to lead to `effect`, and lies where and when it would have to. */
export function leadsTo(cause: Clue, effect: Clue): boolean {
  if (cause === effect || !cause.signature || !effect.signature) return false;
  if (cause.signature === effect.signature) return isOriginalOf(cause, effect);
  if (!canExplain(cause, effect) || !reaches(cause, effect) || !precedes(cause, effect)) return false;
  // A wrapper's words fit any fault of its kind, and do not explain the line that names the fault.
  const isWrapper =
    cause.origin !== "absence" && (cause.role === "symptom" || cause.signature.priority < effect.signature.priority);
  if (isWrapper && effect.role === "cause" && cause.shows === effect.shows) return false;
  const runsBothWays = canExplain(effect, cause) && reaches(effect, cause) && precedes(effect, cause);
  return !(runsBothWays && isLikelierCause(effect, cause));
}

/** Where each of two clues could explain the other: the one that names the other, else the first to know. */
function isLikelierCause(a: Clue, b: Clue): boolean {
  const namesOther = (one: Clue, other: Clue): number => Number(one.explains.includes(other.signature?.id ?? ""));
  const lead = namesOther(a, b) - namesOther(b, a) || Number(a.role === "cause") - Number(b.role === "cause");
  return lead === 0 ? knewFirst(a, b) : lead > 0;
}

function knewFirst(a: Clue, b: Clue): boolean {
  const together = Math.abs((a.mark.time ?? 0) - (b.mark.time ?? 0)) <= CLOCK_SLACK_MS;
  const closeness = distanceFromSource(b) - distanceFromSource(a);
  return closeness !== 0 && (together || a.origin === "copy" || b.origin === "copy") ? closeness > 0 : isEarlier(a, b);
}

/** Whether two clues are about one pod, container, image or object. */
export function shareSubject(a: Clue, b: Clue): boolean {
  if (a.pods.length > 0 && b.pods.length > 0) return a.pods.some((pod) => b.pods.includes(pod));
  const apart = a.node !== null && b.node !== null && a.node !== b.node;
  const shared = sharedEntity(a.entities, b.entities);
  if (shared) return shared.kind === "object" || !apart;
  const unnamed = [a, b].some(
    ({ pods, entities }) => pods.length === 0 && !entities.some(({ kind }) => SHARED_KINDS.has(kind)),
  );
  return (
    unnamed && a.mark.file === b.mark.file && Math.abs((a.mark.time ?? NaN) - (b.mark.time ?? NaN)) <= SAME_CALL_MS
  );
}

export function sharedEntity(a: readonly Entity[], b: readonly Entity[]): Entity | undefined {
  return a.find((one) => SHARED_KINDS.has(one.kind) && b.some((other) => sameEntity(one, other)));
}

/** One fault is logged by the runtime, again by kubelet and again as an event. The first to know is the original. */
function isOriginalOf(original: Clue, repeat: Clue): boolean {
  const alike = original.reach === "pod" ? shareSubject(original, repeat) : reaches(original, repeat);
  return alike && precedes(original, repeat) && knewFirst(original, repeat);
}

function canExplain(cause: Clue, effect: Clue): boolean {
  // A kubelet that the control plane does not hear from does not hear of new pods either.
  if (cause.shows === "heartbeat-lost" && effect.shows === "heartbeat-lost")
    return cause.reach === "node" && effect.reach === "pod";
  return cause.explains.some((name) => name === effect.shows || name === effect.signature?.id);
}

function reaches(cause: Clue, effect: Clue): boolean {
  // Only what befell the same component can be why it went down.
  if (effect.shows === "component-down" && cause.shows === "component-down" && cause.component !== effect.component)
    return false;
  if (cause.reach === "cluster" || cause.reach === "job") return true;
  if (cause.reach === "pod") return shareSubject(cause, effect) || isLoggedByPodOf(cause, effect);
  // A pod that no node takes has no node. Any node's trouble may be why, unless the scheduler names another reason.
  if (effect.shows === "pod-unscheduled" && effect.node === null)
    return effect.role !== "cause" || cause.explains.includes(effect.signature?.id ?? "");
  return (
    cause.node === effect.node ||
    effect.reach === "job" ||
    (cause.node === null && cause.mark.file === effect.mark.file)
  );
}

function precedes(cause: Clue, effect: Clue): boolean {
  const [from, time] = [cause.mark.time, effect.mark.time];
  if (from === null || time === null) return cause.mark.file === effect.mark.file && cause.mark.line < effect.mark.line;
  const isDaemonBack = cause.origin === "absence" && cause.shows === "component-down";
  const lingers = isDaemonBack ? 0 : (cause.signature?.withinSeconds ?? 0) * 1000;
  const lastEffect = (cause.until ?? from) + Math.max(lingers, CLOCK_SLACK_MS);
  return from <= time + allowedLateness(cause, effect, time) && time <= lastEffect;
}

/** How long after its effect began a cause may be logged. */
function allowedLateness(cause: Clue, effect: Clue, began: number): number {
  if (cause.origin === "absence") return CLOCK_SLACK_MS;
  // What holds up a wait may be logged at any time while the wait lasts.
  const isWait = effect.origin === "absence" && effect.reach === "pod";
  return isWait ? Math.max(LATE_REPORT_MS, (effect.until ?? began) - began) : LATE_REPORT_MS;
}

/** A control-plane component's log file may name no pod, though the component runs in one. */
function isLoggedByPodOf({ pods, node }: Clue, { episode }: Clue): boolean {
  return episode?.node === node && pods.some(({ name }) => name !== null && componentRunBy(name) === episode.component);
}
