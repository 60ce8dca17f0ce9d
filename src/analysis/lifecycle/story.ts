import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { sortingTime } from "../../model/places";
import type { TraceStep } from "../../model/trace";
import { placeOf } from "../place";
import { streamsOn } from "../runFiles";
import { errorFieldOf, oneLine } from "../wording";
import { exitsOf } from "./exits";
import { lifeEntries } from "./podEntries";
import type { StepName } from "./stepRules";
import { type PodStep, podSteps } from "./steps";
import type { Told } from "./told";

const LONGEST_DETAIL = 100;
/** A pod that was bound as the logs end may have been taken a moment later. */
const TIME_TO_ACCEPT_MS = 10_000;
const LONG_ID = /([\da-f]{12})[\da-f]{52}/g;
const UNSCHEDULABLE = /Unable to schedule pod|FailedScheduling|^Unschedulable: /;
const TURNED_OUT = [
  { name: "accepted", says: /Predicate failed on Pod|Pod admission denied|^OutOf\w+: |^UnexpectedAdmissionError: / },
  { name: "evicted", says: /pod is evicted successfully|^Evicted: |reason="Evicted"/i },
];
/** The errors that hold a step up without ending it, since kubelet tries again. */
const HELD_UP_BY: Partial<Record<StepName, RegExp>> = {
  volumes: /(?:Mount|Attach)Volume\.\w+ failed|Unable to attach or mount volumes|network is not ready/,
  ready: /"Probe failed" probeType="(?:Readiness|Startup)"|(?:Readiness|Startup) probe (?:failed|errored)/,
};
const FAILED_PROBE = /failed (?:liveness|startup) probe/;
/** An event states its time to the second. */
const CLOCK_GRAIN_MS = 1000;
/** Each of these can begin only once those before it have succeeded. */
const IN_TURN: StepName[] = ["scheduled", "volumes", "sandbox", "pull", "create", "start"];

/** What became of a pod, step by step. Unlike `podSteps`, which times requests, it judges each step by its result. */
export function podStory(index: RunIndex, pod: Pod): TraceStep[] {
  const entries = lifeEntries(pod);
  const steps = podSteps(index, pod);
  const later = [
    ...steps.flatMap((step) => (step.name === "scheduled" || step.name === "exit" ? [] : tell(step, steps, entries))),
    ...exitsOf(pod, entries, steps),
    ...TURNED_OUT.flatMap(({ name, says }) => failure(name, firstSaying(entries, says))),
  ];
  // kubelet may log its first steps before the scheduler logs the binding.
  return [...placement(index, pod, steps, entries), ...later.sort((a, b) => timeOf(a) - timeOf(b))].map((step) => ({
    ...step,
    start: placeOf(step.start),
    end: step.end && placeOf(step.end),
    at: placeOf(step.at),
  }));
}

/** The scheduler's part, and then kubelet's if it never took the pod. */
function placement(index: RunIndex, pod: Pod, steps: readonly PodStep[], entries: readonly Entry[]): Told[] {
  const bound = steps.find(({ name }) => name === "scheduled");
  if (!bound) return pod.node === null ? failure("scheduled", firstSaying(entries, UNSCHEDULABLE)) : [];
  const scheduled: Told = { ...asLogged(bound), outcome: "done" };
  if (bound.end || steps.length > 1 || entries.some(({ component }) => component === "kubelet")) return [scheduled];
  const log = streamsOn(index, pod.node).find(({ component }) => component === "kubelet");
  const boundAt = bound.start.time ?? 0;
  const accepted = { ...asLogged(bound), name: "accepted" };
  if (!log || (log.first.time ?? Infinity) > boundAt)
    return [scheduled, { ...accepted, detail: "the run has no kubelet log of that time" }];
  const isOverdue = index.streams.some(({ last }) => (last.time ?? 0) > boundAt + TIME_TO_ACCEPT_MS);
  return [scheduled, isOverdue ? { ...accepted, outcome: "failed", detail: "kubelet never took the pod" } : accepted];
}

function tell(step: PodStep, steps: readonly PodStep[], entries: readonly Entry[]): Told[] {
  const told = asLogged(step.name === "ready" ? fromLastStart(step, steps) : step);
  if (step.name === "stop") {
    const previous = steps.findLast((other) => other.name === "start" && timeOf(other) <= timeOf(step));
    const since = entries.filter((entry) => sortingTime(entry) >= (previous ? timeOf(previous) : 0));
    const probe = firstSaying(since, FAILED_PROBE);
    if (probe && (probe.time ?? 0) <= timeOf(step) + CLOCK_GRAIN_MS)
      return [{ ...told, outcome: "failed", at: probe, detail: `it ${FAILED_PROBE.exec(probe.message)?.[0]}` }];
  }
  if (step.end) return [told];
  if (wasGotPast(step, steps)) return [{ ...told, outcome: "done" }];
  const pattern = HELD_UP_BY[step.name];
  const error = pattern && firstSaying(entries, pattern);
  if (error) return [{ ...told, outcome: "failed", at: error, detail: reasonIn(error) }];
  // A container that soon finishes is never ready, and a quiet kubelet does not log that one is.
  return step.name === "ready" ? [] : [told];
}

function asLogged({ name, start, end, failed, durationMs }: PodStep): Told {
  const shared = { name, start, end, durationMs };
  if (end && failed) return { ...shared, outcome: "failed", at: end, detail: reasonIn(end) };
  return { ...shared, outcome: end ? "done" : "unfinished", at: start, detail: null };
}

/** A pod waits for its init containers first, and that is no wait for readiness. */
function fromLastStart(ready: PodStep, steps: readonly PodStep[]): PodStep {
  const readyAt = ready.end?.time ?? Infinity;
  const start = steps.findLast(({ name, end }) => name === "start" && (end?.time ?? Infinity) <= readyAt && end)?.end;
  return start ? { ...ready, start, durationMs: ready.end && readyAt - (start.time ?? readyAt) } : ready;
}

/** Whether the next step began with no second try at this one, so that only the line that ends it is missing. */
function wasGotPast(step: PodStep, steps: readonly PodStep[]): boolean {
  const turn = IN_TURN.indexOf(step.name);
  const next = steps.slice(steps.indexOf(step) + 1).find(({ name }) => IN_TURN.indexOf(name) >= turn);
  return turn >= 0 && next !== undefined && next.name !== step.name;
}

function failure(name: string, at: Entry | undefined): Told[] {
  return at ? [{ name, outcome: "failed", durationMs: null, start: at, end: at, at, detail: reasonIn(at) }] : [];
}

function firstSaying(entries: readonly Entry[], pattern: RegExp): Entry | undefined {
  const saying = entries.filter(({ message }) => pattern.test(message));
  return saying.sort((a, b) => sortingTime(a) - sortingTime(b))[0];
}

/** Go wraps an error from the left, so the end of a long one says most. */
function reasonIn({ message }: Entry): string {
  const quoted = errorFieldOf(message) ?? /\b(?:message|output)="((?:[^"\\]|\\.)*)"/.exec(message)?.[1];
  const reason = oneLine(
    (quoted ?? message)
      .replace(/\\+"/g, '"')
      .replace(/\\[nt]/g, " ")
      .replace(LONG_ID, "$1"),
    Infinity,
  );
  if (reason.length <= LONGEST_DETAIL) return reason;
  const tail = reason.slice(-LONGEST_DETAIL);
  return /nodes are available/.test(reason) ? oneLine(reason, LONGEST_DETAIL) : `…${tail.replace(/^\S*[ :]+/, "")}`;
}

function timeOf({ start }: Pick<Told, "start">): number {
  return sortingTime(start);
}
