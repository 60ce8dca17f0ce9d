import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Mark, TimeWindow } from "../../model/entry";
import { type LogStream, REPEATS } from "../../model/episode";
import { formatDuration } from "../../model/format";
import { millisecondsIn } from "../../model/goDuration";
import { isError } from "../../model/levels";
import { memoize } from "../../model/memo";
import { controlPlaneNodes } from "../runFiles";
import { CLOCK_SLACK_MS, clockOffset, type Clue, isTrouble, showsAny } from "./clue";
import { dutiesOf, isRuntime, signsOfAbsence } from "./components";
import { INFERRED, inferredClue } from "./inferred";
import { tellsOfFault } from "./reason";

const MIN_SILENCE_MS = 15_000;
const CONTROLLERS = "kube-controller-manager";
/** Each node's copy acts on the same changes of the cluster, and is silent while there are none. */
const IN_STEP = "kube-proxy";
/**
 * Besides the runtimes. etcd is left out: it says nothing while all is well, so its last line is not where it stopped.
 */
const WATCHED = new Set(["kubelet", "kube-apiserver", "kube-scheduler", CONTROLLERS, IN_STEP]);
/** A log is busy when its silence is this many times as long as any other pause. */
const BUSY_FACTOR = 3;
const PEERS_ASKED = 5;
const MIN_BUSY_ENTRIES = 100;
const BUSY_INTERVAL_MS = 2500;
/** Even a busy log pauses for this long now and then. */
const USUAL_PAUSE_MS = 8000;
/** An idle runtime's last line may come this long before its kubelet's. */
const IDLE_LEAD_MS = 60_000;

/** The default grace period for a node is 50 s, and its lease may be 10 s old by then. */
const HEARTBEAT_MISSED_MS = 70_000;

interface Gap {
  before: Mark;
  after: Mark | null;
  from: number;
  to: number;
}

/**
 * Daemons whose logs fall silent in a window. An idle daemon is silent too, so a silence counts only when the log had
 * been busy, or when something was asked of it meanwhile: a clue or a condition that its being down would explain.
 */
export function silences(
  index: RunIndex,
  streams: readonly LogStream[],
  window: TimeWindow,
  others: readonly Clue[],
  conditions: ReadonlySet<string>,
): Clue[] {
  const silent = streams
    .filter(({ component }) => WATCHED.has(component ?? "") || isRuntime(component))
    .filter((stream) => !hasStandIn(index, stream))
    .flatMap((stream) =>
      pausesOf(index, stream, window).flatMap((pause): Clue[] => {
        const [clue] = silenceClue(index, stream, pause);
        if (!clue) return [];
        const isMissed = failsTheTest(index, stream, pause, window, conditions);
        if (stream.component === IN_STEP) return isMissed && fellBehindPeers(index, stream, pause) ? [clue] : [];
        if (isMissed || wasAsked(index, clue, pause, others)) return [clue];
        const isOdd = wasBusy(stream, pause) && othersGoOn(index, stream, pause) && !wasOnlyIdle(index, stream, pause);
        return isOdd ? [{ ...clue, role: "symptom" }] : [];
      }),
    );
  // A kubelet that waits on a hung runtime is silent until the call times out, and the runtime stays so after that.
  const isHeldUp = ({ component, node, until }: Clue): boolean =>
    component === "kubelet" &&
    others.some(
      (other) =>
        other.shows === "runtime-unavailable" &&
        other.node === node &&
        Math.abs((other.from ?? NaN) - (until ?? 0)) <= CLOCK_SLACK_MS,
    ) &&
    silent.some(
      (other) =>
        isRuntime(other.component) &&
        other.node === node &&
        (other.from ?? 0) < (until ?? 0) &&
        (other.until ?? 0) > (until ?? 0) + MIN_SILENCE_MS,
    );
  const found = silent.filter((clue) => !isHeldUp(clue));
  // A runtime has nothing to say while its kubelet asks nothing.
  const isIdle = ({ component, node, mark, until }: Clue): boolean =>
    isRuntime(component) &&
    found.some(
      (other) =>
        other.component === "kubelet" &&
        other.node === node &&
        (other.mark.time ?? 0) < (until ?? 0) &&
        (other.mark.time ?? 0) < (mark.time ?? 0) + IDLE_LEAD_MS,
    );
  return found.filter((clue) => !isIdle(clue));
}

function pausesOf(index: RunIndex, stream: LogStream, window: TimeWindow): Gap[] {
  const end = Math.max(window.to, index.info.finished ?? 0);
  return [...stream.gaps, { before: stream.last, after: null }]
    .map(({ before, after }) => {
      const offset = clockOffset(index, before.file);
      return { before, after, from: (before.time ?? Infinity) - offset, to: after?.time ? after.time - offset : end };
    })
    .filter(({ from, to }) => to - from >= MIN_SILENCE_MS && from < window.to + CLOCK_SLACK_MS && to > window.from);
}

/**
 * Another log starts to miss the daemon during the pause. What it says as the pause ends may be the daemon's return.
 */
function wasAsked(index: RunIndex, silence: Clue, { from, to, after }: Gap, others: readonly Clue[]): boolean {
  const signs = signsOfAbsence(index, silence.component);
  const latest = after ? to - CLOCK_SLACK_MS : to;
  const missing = others.filter(
    (other) =>
      showsAny(other, signs) &&
      isTrouble(other) &&
      // Errors that end with the daemon's last line were about its restart.
      (other.until ?? 0) > from + CLOCK_SLACK_MS &&
      (silence.reach === "cluster" || other.node === silence.node),
  );
  // It still wrote when a call is known to have hung, and then fell silent only as its caller asked no more.
  if (missing.some((other) => other.fields.ago && (other.from ?? 0) < from - CLOCK_SLACK_MS)) return false;
  // One that never logs again may have been missed since a start that hung.
  const earliest = from - (after ? CLOCK_SLACK_MS : 2 * MIN_SILENCE_MS);
  const loggedAt = ({ from, fields }: Clue): number => (from ?? Infinity) + millisecondsIn(fields.ago);
  const askers = missing.filter((other) => (other.from ?? 0) > earliest && loggedAt(other) <= latest);
  // The API server is quiet at low verbosity, and a lone client that misses it may be the one that is cut off.
  const needed = silence.component === "kube-apiserver" && after ? 2 : 1;
  return distinct(askers.map(({ episode }) => episode?.node)).length >= needed;
}

/**
 * The failure itself shows the daemon missing. A refused connection shows it at once, and a wait only if it was long.
 */
function failsTheTest(
  index: RunIndex,
  stream: LogStream,
  pause: Gap,
  window: TimeWindow,
  conditions: ReadonlySet<string>,
): boolean {
  const { from, to } = pause;
  const [mainDuty = "", ...refusals] = signsOfAbsence(index, stream.component);
  // A refusal may not say whose, and an idle daemon often pauses.
  const isRefused = refusals.some((one) => conditions.has(one)) && to - from > 2 * longestOtherPause(stream, pause);
  if (!(isRefused || conditions.has(mainDuty)) || to < window.to) return false;
  // Any wait may be one for a controller, so here the wait alone proves nothing.
  if (mainDuty === "not-reconciled" && (!wasBusy(stream, pause) || wasOnlyIdle(index, stream, pause))) return false;
  return isRefused || mainDuty === "api-unreachable"
    ? from > window.from - MIN_SILENCE_MS
    : window.to - from >= MIN_SILENCE_MS;
}

/** It wrote steadily up to the pause, and pauses nowhere else for nearly as long. At low verbosity few daemons do. */
function wasBusy(stream: LogStream, pause: Gap): boolean {
  const lived = pause.from - (stream.first.time ?? pause.from);
  const span = (stream.last.time ?? 0) - (stream.first.time ?? 0) - (pause.after ? pause.to - pause.from : 0);
  return (
    !isRuntime(stream.component) &&
    stream.component !== "kube-scheduler" &&
    stream.entries >= Math.max(MIN_BUSY_ENTRIES, span / BUSY_INTERVAL_MS) &&
    lived >= MIN_SILENCE_MS / 2 &&
    pause.to - pause.from >= BUSY_FACTOR * Math.max(USUAL_PAUSE_MS, longestOtherPause(stream, pause))
  );
}

/**
 * Once only a stuck test is left, a daemon at low verbosity has nothing to say, and neither have the other kubelets. A
 * kubelet is also alive while a controller manager that goes on does not miss it.
 */
function wasOnlyIdle(index: RunIndex, silent: LogStream, { from, to }: Gap): boolean {
  const logsOf = (writer: string): LogStream[] =>
    index.streams.filter((other) => other.component === writer && other !== silent);
  const isHeard = ({ last }: LogStream): boolean => Math.min(last.time ?? 0, to) - from > HEARTBEAT_MISSED_MS;
  if (silent.component === "kubelet" && logsOf(CONTROLLERS).some(isHeard)) return true;
  const pausesMeanwhile = ({ gaps, last }: LogStream): boolean =>
    [...gaps, { before: last, after: null }].some(
      ({ before, after }) => Math.min(after?.time ?? to, to) - Math.max(before.time ?? to, from) > (to - from) / 2,
    );
  const kubelets = silent.component === CONTROLLERS || silent.component === "kubelet" ? logsOf("kubelet") : [];
  return kubelets.length > 0 && kubelets.every(pausesMeanwhile);
}

function longestOtherPause({ gaps }: LogStream, pause: Gap): number {
  const others = gaps.filter(({ before }) => before !== pause.before);
  return Math.max(0, ...others.map(({ before, after }) => (after.time ?? 0) - (before.time ?? 0)));
}

/**
 * Most other nodes' copies write this one's last line again and again. Once may be a timer of their own, and one that
 * logs errors may only be retrying.
 */
function fellBehindPeers(index: RunIndex, silent: LogStream, { before, from, to }: Gap): boolean {
  const routine = index.entryAt(before.file, before.line)?.shape;
  const goesOn = ({ last }: LogStream): boolean => {
    const seconds = new Set<number>();
    for (const { shape, level, time } of index.entries(last.file, { window: { from, to } })) {
      if (isError(level)) return false;
      if (shape === routine && seconds.add(Math.round((time ?? 0) / 1000)).size === REPEATS) return true;
    }
    return false;
  };
  const peers = index.streams.filter((other) => other !== silent && other.component === IN_STEP).slice(0, PEERS_ASKED);
  return peers.filter(goesOn).length > peers.length / 2;
}

/** Only one replica of a controller leads, and the others are silent. */
function hasStandIn(index: RunIndex, { component, node }: LogStream): boolean {
  const isElected = component === "kube-scheduler" || component === CONTROLLERS;
  return (
    isElected &&
    (controlPlaneNodes(index).length > 1 ||
      index.streams.some((other) => other.component === component && other.node !== node))
  );
}

/** Logs that were all collected before the failure end together, and that is no fault. */
function othersGoOn(index: RunIndex, silent: LogStream, pause: Gap): boolean {
  const lastToEnd = daemonLogsLatestFirst(index).find((stream) => stream !== silent);
  return (lastToEnd?.last.time ?? 0) > pause.from + MIN_SILENCE_MS;
}

const daemonLogsLatestFirst = memoize((index: RunIndex): LogStream[] =>
  index.streams
    .filter(({ component }) => dutiesOf(index, component))
    .sort((a, b) => (b.last.time ?? 0) - (a.last.time ?? 0)),
);

function silenceClue(index: RunIndex, { node, component }: LogStream, { before, after, from, to }: Gap): Clue[] {
  const length = formatDuration(to - from);
  // A program that gives up prints why past its logger, and so with no level.
  const last = index.entryAt(before.file, before.line);
  const isParting = last?.level === null && (tellsOfFault(last.message) || last.message.startsWith(`${component}: `));
  return inferredClue(index, INFERRED.silence, {
    mark: before,
    from,
    until: to,
    node,
    component,
    fields: {
      stopped: isRuntime(component) && !isParting ? "stopped answering" : "stopped",
      silence: after ? `a silence of ${length}` : "it fell silent for good",
      ...(isParting
        ? { lastWords: last.message.replace(`${component}: `, "") }
        : { falls: after ? `is silent for ${length}` : "falls silent" }),
    },
    support: after ? [{ mark: after, why: `${component} logs again, ${length} later` }] : [],
  });
}
