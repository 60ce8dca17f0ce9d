import type { RunIndex } from "../../indexing/runIndex";
import type { Pod } from "../../model/identity";
import { memoize } from "../../model/memo";
import { CLOCK_SLACK_MS, type Clue, clockOffset, isSetUp, isSpentStall, isState, showsAny } from "../clues/clue";
import { isNodeDaemon } from "../clues/components";
import { deletionOf } from "../lifecycle/podEntries";
import type { StepName } from "../lifecycle/stepRules";
import { podSteps } from "../lifecycle/steps";
import { AFTERMATH_MS, sharedEntity } from "./edges";
import type { Focus } from "./focus";

const MILESTONES: StepName[] = ["scheduled", "sandbox", "start"];
/** How long a state is taken to hold when no line ends it. */
const STATE_HOLDS_MS = 300_000;
const FIRST_RETRY_MS = 15_000;
/** What begins in this last part of a wait did not hold it up. */
const END_OF_WAIT = { ms: 10_000, share: 1 / 6 };
/** A test that gives up withdraws its calls, and deletes what its pods use. */
const OF_GIVING_UP = ["api-failed", "object-missing", "pod-unscheduled"];
/** Events carry whole seconds. */
export const ROUNDING_MS = 1000;

/** Whether a clue held when it would have had to. */
export function isTimely(index: RunIndex, focus: Focus, clue: Clue, closedAt: number): boolean {
  const { window, conditions } = focus;
  const { from, until } = clue;
  if (from === null || until === null) return true;
  // A failure with no time of its own may have come at any time in the run.
  const named = sharedEntity(clue.entities, focus.entities);
  if (named && focus.at.time === null) return true;
  // No line follows this pod any further, so nothing shows that it got over the trouble.
  if (named?.kind === "pod" && clue.pods.length === 0 && until >= window.from) return true;
  const usedUpHalf = (end: number): boolean =>
    Math.min(end, window.to) - Math.max(from, window.from) >= (window.to - window.from) / 2;
  const lastPart = Math.min(END_OF_WAIT.ms, (window.to - window.from) * END_OF_WAIT.share);
  const beganLate = conditions.has("wait-timed-out") && from > window.to - lastPart;
  const overcomeBy = (pod: Pod): number =>
    milestonesOf(pod, index).find(
      // kubelet may act on a pod before the scheduler has logged its binding.
      ({ name, time }) =>
        time > until + (clue.origin === "copy" ? ROUNDING_MS : 0) &&
        !(name === "scheduled" && isNodeDaemon(clue.component)),
    )?.time ?? Infinity;

  const pod = clue.pods.find((one) => focus.pods.has(one));
  if (pod) {
    // A status that shows no event is in the dump because it still held.
    if (isState(clue) && clue.shows === null && clue.role !== "cause") return !beganLate;
    if (beganLate && showsAny(clue, OF_GIVING_UP)) return false;
    const overcome = isFinal(clue) || isSetUp(clue) ? Infinity : overcomeBy(pod);
    // kubelet's back-offs double, so the try that worked came at most as long after the last error as they had lasted.
    const isRetried = clue.origin !== "absence" && isNodeDaemon(clue.component);
    const retried = isRetried ? until + (until - from) + FIRST_RETRY_MS : Infinity;
    if (overcome < window.to) return usedUpHalf(Math.min(overcome, retried));
    // Probes and containers fail while a pod is taken down, as they should.
    const isTeardown =
      (deletionOf(pod)?.time ?? Infinity) + (clue.reason === null ? 0 : ROUNDING_MS) <= (clue.mark.time ?? 0) &&
      clue.origin !== "absence" &&
      !conditions.has("pod-not-stopping");
    if (!isTeardown || clue.role === "cause" || clue.shows === "pod-removed") return true;
    return conditions.has(clue.shows ?? "") && from < window.to;
  }

  const isFailuresOwn = conditions.has(clue.signature?.id ?? "") && until >= window.to - CLOCK_SLACK_MS;
  if (isFailuresOwn || (focus.isStep && clue.role === "cause")) return true;
  if (beganLate) return false;
  // An error about something that a pod needs, such as its claim, is over once that pod gets further.
  const subjects = [...focus.pods].flatMap(([one, tie]) => (tie === "named" || (tie === "own" && !named) ? [one] : []));
  const isOfNeed = clue.reach === "pod" && clue.origin !== "absence" && !isState(clue) && subjects.length > 0;
  const movedOn = isOfNeed ? Math.max(...subjects.map(overcomeBy)) : Infinity;
  if (movedOn < window.to) return usedUpHalf(movedOn);
  // A controller that acts on changes says once what is wrong with an object, and no more until that changes.
  // A pod that gets further afterwards shows such a change.
  const staysWrong =
    clue.reach === "pod" &&
    clue.pods.length === 0 &&
    (clue.reason !== null || clue.shows === "not-reconciled") &&
    clue.count === 1 &&
    from >= window.from &&
    [...focus.pods.keys()].every((one) => overcomeBy(one) > window.to);
  const end = Math.min(staysWrong ? Infinity : endOf(clue, until), closedAt);
  return end >= window.to - CLOCK_SLACK_MS || usedUpHalf(end);
}

/** A container's last words, or the order to delete its pod, may come before the runtime reports that it started. */
function isFinal({ explains, shows, level }: Clue): boolean {
  return [...explains, shows].includes("container-died") && (level === "fatal" || level === null);
}

/** When the pod first got a node, a sandbox and a running container. Each shows that what came before was overcome. */
export const milestonesOf = memoize((pod: Pod, index: RunIndex): { name: StepName; time: number }[] =>
  MILESTONES.flatMap((milestone) => {
    const step = podSteps(index, pod).find(
      ({ name, end, failed }) => name === milestone && !failed && (end || name === "scheduled"),
    );
    const mark = milestone === "scheduled" ? step?.start : step?.end;
    return mark?.time ? [{ name: milestone, time: mark.time - clockOffset(index, mark.file) }] : [];
  }),
);

/** Until when it may have held. A state that has an end holds until that end is seen. */
function endOf(clue: Clue, until: number): number {
  const { signature, origin, shows, role, count } = clue;
  if (origin === "absence") return shows === "component-down" || shows === "api-unreachable" ? until : Infinity;
  const holds =
    Boolean(signature?.endedBy.length) || (role === "cause" && count === 1 && !isSpentStall(clue)) || origin === "copy";
  return until + (holds ? STATE_HOLDS_MS : AFTERMATH_MS);
}
