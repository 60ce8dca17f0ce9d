import type { RunIndex } from "../../indexing/runIndex";
import type { Confidence } from "../../model/answers";
import { REPEATS } from "../../model/episode";
import { CLOCK_SLACK_MS, type Clue, isDown, isInProwsPod, isState, kindOf, saysWhy } from "../clues/clue";
import { INFERRED } from "../clues/inferred";
import { nameOf } from "../entities";
import { type Chain, cluesOf, forerunnerOf } from "../ranking/chains";
import { AFTERMATH_MS } from "../ranking/edges";
import type { Scores } from "../ranking/scores";
import { isOnTopic } from "../ranking/topic";
import { isInOwnOutput } from "./anchors";
import type { Scope } from "./scope";
import { ONLY_SELECTOR } from "./refusal";
import { RAN_OUT } from "./shown";
import { stepsBetween } from "./testSteps";

/** A step that only announces a wait may come just after the fault that it then waits on. */
const LEAST_LEAD_MS = 2000;
const BRIEF_SILENCE_MS = 20_000;
const OF_ANY_TROUBLE = ["wait-timed-out", "container-died", "object-missing"];
const NEEDS_PODS =
  /pod|workload|container|deployment|replica|job|daemon|stateful|endpoint|service|claim|pending|ready|running/i;
const BEYOND_ANY_OBJECT = ["api-failed", "api-unreachable"];

/** High takes a known fault, a tie that is more than the time or the node, and no reason for doubt. */
export function confidenceOf(chain: Chain, told: Clue, scope: Scope, scores: Scores): Confidence {
  const [{ tie }] = chain.path;
  const isBorneOut = new Set(cluesOf(chain).map(kindOf)).size > 1;
  // A daemon that nobody misses may be idle, and a replica that is replaced ends by a signal too.
  const mayBeWell =
    (told.signature?.id === INFERRED.silence && told.role !== "cause") ||
    (told.role === "context" && isDown(told) && !scores.isTimely(told));
  if (tie === "sameTime" || mayBeWell) return "low";
  if (tie === "bystander") return told.role === "cause" && told.reach !== "cluster" ? "medium" : "low";
  if (told.signature === null) {
    const isInsistent = isBorneOut || told.count >= REPEATS || told.level === "fatal" || isState(told);
    // A daemon that the test needed logs many errors, but few with which it goes down.
    const isTied = tie !== "needed" || cluesOf(chain).some((clue) => clue !== told && isDown(clue));
    return saysWhy(told) && isTied && isInsistent ? "medium" : "low";
  }
  // Tests make some of their pods fail on purpose, so a bare symptom of a pod that the test does not name is a lead.
  const isWider = chain.path.some(({ clue }) => clue.reach !== "pod");
  if (told.role !== "cause") return saysWhy(told) || tie === "named" || isWider ? "medium" : "low";
  const { id, inconclusive = false } = told.signature;
  // Another log's copy of the failure's own words adds nothing, unless it comes from the node that ran the pod.
  const restates = scope.conditions.has(id) && chain.path.every(({ clue }) => clue.pods.length === 0);
  // A request that hangs says where, and not why, unless something else is seen to follow from it.
  const standsAlone = (tie === "needed" || id === INFERRED.hungRequest) && !isBorneOut;
  // What began just as the time was up did not use it up, and may be what the test was waiting for.
  const isLate = (told.from ?? 0) > scope.window.to - CLOCK_SLACK_MS && RAN_OUT.test(scope.words);
  // A wrong value shows no condition, so nothing says that an object's error led to it.
  const isUnlinked = scope.conditions.size === 0 && isOfObject(told);
  // A starved daemon pauses too.
  const isBrief = id === INFERRED.silence && (told.until ?? 0) - (told.from ?? 0) < BRIEF_SILENCE_MS;
  const isInDoubt =
    restates ||
    isBrief ||
    isUnlinked ||
    onlySaysWhatLacks(told) ||
    standsAlone ||
    isLate ||
    chain.isAside ||
    inconclusive ||
    forerunnerOf(chain) !== undefined ||
    isOfOtherObject(chain, told, scope) ||
    mayHavePassed(told, scope, scores);
  return isInDoubt ? "medium" : "high";
}

/**
 * The scheduler does not say what made the nodes unfit, nor an event why a call got no answer, nor a caller why a
 * name server or a webhook gave none, nor a line that cannot even name what is missing.
 */
function onlySaysWhatLacks(clue: Clue): boolean {
  const { shows, origin, fields, reason, component } = clue;
  return (
    (origin === "log" && clue.count === 1 && reason === null) ||
    (origin === "copy" && component !== null && reason === null && !isInProwsPod(clue)) ||
    shows === "dns-failed" ||
    (shows === "webhook-failed" && reason === null) ||
    shows === "pod-unscheduled" ||
    (shows === "object-missing" && origin === "log" && Object.keys(fields).length === 0)
  );
}

/**
 * A test's objects have errors that it provokes or gets over. One that only the test prints, or that comes with a wrong
 * value, needs more than being there: it leads to what the test complains of, the test waited in vain or lost a pod, or
 * the failure names its subject or its topic.
 */
export function mayBeProvoked(chain: Chain, told: Clue, scope: Scope, scores: Scores): boolean {
  const [{ clue: root, tie }] = chain.path;
  // A test of quotas, say, only needs its pods to exist, and keeps them off the nodes.
  const { reason, isWrapper } = scope.attempt;
  if (ONLY_SELECTOR.test(root.template) && tie === "own" && !isWrapper && !NEEDS_PODS.test(reason)) return true;
  const isInDoubt = (scope.isAssertion && root.reach === "pod") || isInOwnOutput(scores.index, scope.attempt, root);
  if (!isInDoubt || cluesOf(chain).some((clue) => scores.fits(clue) || scores.isQuoted(clue))) return false;
  const shows = (conditions: readonly string[]): boolean => conditions.some((one) => scope.conditions.has(one));
  if (shows(BEYOND_ANY_OBJECT) || scope.own?.signature.reach === "cluster") return true;
  return !shows(OF_ANY_TROUBLE) && !(tie === "named" && told.role === "cause") && !isOnTopic(told, scope.topic);
}

function isOfObject({ reach, pods, origin }: Clue): boolean {
  return reach === "pod" && pods.length === 0 && origin !== "absence";
}

/** It shares only a namespace with the object that the failure names. What an object owns is named after it. */
function isOfOtherObject(chain: Chain, told: Clue, { entities }: Scope): boolean {
  const names = entities.filter(({ kind }) => kind === "object").map(nameOf);
  const isNear = (clue: Clue): boolean =>
    clue.pods.length > 0 || clue.entities.some((one) => names.some((name) => nameOf(one).startsWith(name)));
  return chain.path[0].tie === "own" && names.length > 0 && isOfObject(told) && !cluesOf(chain).some(isNear);
}

/** What is over may have left something behind, which is then the better answer. */
function mayHavePassed(told: Clue, scope: Scope, scores: Scores): boolean {
  const hadTime = scope.conditions.has("wait-timed-out") || (told.until ?? Infinity) < scope.window.to - AFTERMATH_MS;
  // A controller tries again, and would then repeat an error that still held.
  const isUnrepeated = isOfObject(told) && told.count === 1 && hadTime;
  return isUnrepeated || scores.isOver(told) || wentOnPast(scores.index, scope, told);
}

/** Whether the test took a further step after this fault began in it. It may then have provoked the fault. */
function wentOnPast(index: RunIndex, { attempt, conditions, window }: Scope, { reach, from }: Clue): boolean {
  // A client comes to its server some steps after the server failed.
  if (reach !== "pod" || conditions.has("connection-failed") || from === null || from < window.from) return false;
  return stepsBetween(index, attempt, from + LEAST_LEAD_MS, (attempt.at.time ?? 0) - LEAST_LEAD_MS).length > 0;
}
