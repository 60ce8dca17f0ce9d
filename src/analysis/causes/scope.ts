import type { RunIndex } from "../../indexing/runIndex";
import type { TimeWindow } from "../../model/entry";
import { REPEATS } from "../../model/episode";
import type { Attempt, Failure } from "../../model/failure";
import type { Pod } from "../../model/identity";
import { memoize } from "../../model/memo";
import type { Condition, SignatureMatch } from "../../model/signature";
import type { Clue } from "../clues/clue";
import { unconsideredPod } from "../clues/unconsidered";
import { hostOf, isSystemNamespace, ownNamespaces, valuesOf } from "../entities";
import { deletionOf, lifeEntries } from "../lifecycle/podEntries";
import type { StepName } from "../lifecycle/stepRules";
import { podSteps } from "../lifecycle/steps";
import { AFTERMATH_MS } from "../ranking/edges";
import type { Focus, Setting } from "../ranking/focus";
import { topicOf, withoutNames } from "../ranking/topic";
import { timeOfFailure } from "../runFiles";
import { type FailedAttempt, matchOfMessage } from "./failurePlace";
import { nodesInvolved, podsInvolved } from "./involved";
import { AWAITS_DELETION, ignoresOwnPods, shownBy, wordsOf } from "./shown";

type FailedIn = FailedAttempt & Setting;

/** What one failed attempt is about. */
export interface Scope extends Focus, FailedAttempt {
  attempt: Attempt;
  /** What the catalogue makes of the failure's own message. */
  own: SignatureMatch | undefined;
  /** The test got a wrong value, and names nothing in the cluster that failed it. */
  isAssertion: boolean;
  /** It has pods, and all of them ran. */
  podsRan: boolean;
}

/** For a failure that gives its own time but not its start. */
const ASSUMED_LENGTH_MS = 300_000;
/** A pod runs, and the test still sees it Pending. */
const STATUS_NOT_SEEN = ["node-status-failed", "lease-update-failed"];
const STARTING: StepName[] = ["pull", "create", "start"];
/** A test of these hangs where the stream to its running pod does. */
const STREAMS = /^(?!.*(?:probe|hook|volume|CSI)).*\b(?:exec|attach|logs|port.?forward(?:ing)?)\b/i;
/** A test of these, once its pods run, waits for one to reach another. */
const CONNECTS = /\[sig-network\] (?:Services|Networking|Conn|Traffic)/;
const TAGS = /\[[^\]]*\]/g;

export async function settingsOf(index: RunIndex, attempts: readonly FailedAttempt[]): Promise<FailedIn[]> {
  await index.readPods({ entities: attempts.flatMap(({ attempt }) => [...attempt.named, ...attempt.mentioned]) });
  return Promise.all(attempts.map(({ attempt, failure }) => settingOf(attempt, index, failure)));
}

const settingOf = memoize(async (attempt: Attempt, index: RunIndex, failure: Failure): Promise<FailedIn> => {
  const window = windowOf(index, failure, attempt);
  const hasSubjects =
    failure.kind !== "test" ||
    !ignoresOwnPods(shownBy(index, { failure, attempt }, matchOfMessage(attempt, index)), attempt);
  const involved = await podsInvolved(index, attempt, window);
  const pods = hasSubjects
    ? involved
    : new Map([...involved].filter(([{ namespace }]) => isSystemNamespace(namespace)));
  const namespaces = hasSubjects ? ownNamespaces(attempt) : [];
  const entities = [
    ...attempt.named.filter(({ kind }) => hasSubjects && (kind === "object" || kind === "image" || kind === "pod")),
    ...namespaces.map((value) => ({ kind: "namespace" as const, value })),
  ];
  return {
    failure,
    attempt,
    window,
    pods,
    nodes: nodesInvolved(index, { failure, attempt }, pods),
    namespaces,
    entities,
  };
});

/** The job's own pod failed, so nothing ran in a cluster under test. */
export function isOfProwsPod({ failure, attempt }: Scope): boolean {
  return failure.kind === "job" && attempt.at.file.endsWith(".json");
}

/** Await `readLives` for its pods first. */
export function scopeOf(index: RunIndex, failed: FailedIn, logged: readonly Clue[] = []): Scope {
  const { failure, attempt, window, pods, nodes } = failed;
  const own = matchOfMessage(attempt, index);
  const conditions = shownBy(index, failed, own);
  const isAssertion =
    failure.kind === "test" &&
    !attempt.isWrapper &&
    [...conditions].every((one) => one === "test-failed" || one === own?.signature.id) &&
    ![...nodes.values()].includes("named") &&
    !attempt.named.some(({ kind }) => kind === "pod" || kind === "address");
  const words = wordsOf(attempt);
  const awaitsDeletion = AWAITS_DELETION.test(words);
  const stuck = [...pods].flatMap(([pod, tie]): Condition[] => {
    if (tie === "bystander") return [];
    return awaitsDeletion && deletionOf(pod) ? ["pod-not-stopping"] : stuckAt(index, pod, window.to);
  });
  // The deletion is then what the test wanted.
  if (awaitsDeletion) conditions.delete("object-missing");
  if (stuck.includes("pod-not-stopping")) conditions.add("pod-not-stopping");
  // A message is kept only up to a length, and a printed pod ends in its phase.
  const isPending = /\bPending\b/.test(`${attempt.reason} ${attempt.message}`);
  if (failure.kind === "setup" && [...nodes.values()].includes("named")) conditions.add("node-not-ready");
  if (conditions.has("wait-timed-out")) {
    for (const { shows } of failedTries(failed, logged)) if (shows) conditions.add(shows);
    // A pod that no log names has not even been seen by the scheduler.
    const isUnseen = isPending && pods.size === 0 && nodes.size === 0 && valuesOf(attempt.named, "pod").length > 0;
    const untouched = unconsideredPod(attempt, index);
    const isBound = [...pods.keys()].some(({ name, node }) => name === untouched?.name && node !== null);
    if (isUnseen || (untouched && !isBound)) stuck.push("pod-unscheduled", "pod-not-considered");
    // A pod that runs and cannot be reached at its own address waits for no controller.
    const dialled = valuesOf(attempt.named, "address").map(hostOf);
    const isDirect =
      conditions.has("connection-failed") &&
      [...pods.keys()].some(({ addresses }) => addresses.some((one) => dialled.includes(one)));
    const needsNone = isDirect || own?.signature.shows === "cluster-not-up";
    const unseen = isPending && pods.size > 0 ? STATUS_NOT_SEEN : needsNone ? [] : ["not-reconciled"];
    for (const condition of stuck.length > 0 ? stuck : unseen) conditions.add(condition);
    // A test may keep a pod from being scheduled, and wait for something else.
    if (!isPending && stuck.join() === "pod-unscheduled" && ![...pods.values()].includes("named"))
      conditions.add("not-reconciled");
    if (stuck.length === 0 && STREAMS.test(failure.test)) conditions.add("exec-failed");
    if (stuck.length === 0 && pods.size > 1 && CONNECTS.test(failure.test)) conditions.add("connection-failed");
    // Whatever the test waits for, its pods need their nodes.
    if (nodes.size > 0) conditions.add("node-not-ready");
  }
  return {
    ...failed,
    at: attempt.at,
    conditions,
    words,
    topic: topicOf(`${failure.test.replace(TAGS, "")} ${withoutNames(words)}`),
    title: failure.test,
    isStep: failure.kind !== "test",
    own,
    isAssertion,
    podsRan: pods.size > 0 && stuck.length === 0 && !isPending,
  };
}

/** A test that polls logs what each try met, and may fail with only the end of its time. */
function failedTries({ attempt: { at, block }, window }: FailedIn, logged: readonly Clue[]): Clue[] {
  return logged.filter(
    ({ mark, role, component, count, until }) =>
      component === "build-log" &&
      role === "symptom" &&
      count >= REPEATS &&
      mark.file === at.file &&
      mark.line >= block.fromLine &&
      mark.line < at.line &&
      (mark.time ?? Infinity) < window.to - AFTERMATH_MS &&
      (until ?? 0) >= window.to - AFTERMATH_MS,
  );
}

function windowOf(index: RunIndex, failure: Failure, attempt: Attempt): TimeWindow {
  const { window, at } = attempt;
  const failed = timeOfFailure(index, failure, attempt);
  if (window) return failed === at.time ? window : { ...window, to: failed ?? window.to };
  if (at.time !== null) return { from: at.time - ASSUMED_LENGTH_MS, to: at.time };
  return { from: index.info.started ?? 0, to: index.info.finished ?? Number.MAX_SAFE_INTEGER };
}

/** What the step of its life that a pod has not got past would show. */
function stuckAt(index: RunIndex, pod: Pod, by: number): Condition[] {
  const steps = podSteps(index, pod);
  const done = steps.filter(({ end, failed }) => !failed && (end?.time ?? Infinity) <= by);
  // One container may run while the next cannot start.
  const last = steps.findLast(({ name, start }) => STARTING.includes(name) && (start.time ?? 0) <= by);
  if (done.some(({ name }) => name === "start") && !last?.failed) return [];
  const bound = steps.find(({ name }) => name === "scheduled")?.start.time;
  if (pod.node === null || (bound ?? 0) > by) {
    const isAnswered = lifeEntries(pod).some(
      ({ level, component }) => level === "warning" || component === "kube-scheduler",
    );
    return isAnswered ? ["pod-unscheduled"] : ["pod-unscheduled", "pod-not-considered"];
  }
  if (done.some(({ name }) => name === "sandbox")) return ["image-failed", "container-not-started"];
  return ["volume-failed", "sandbox-failed"];
}
