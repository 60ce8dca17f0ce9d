import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { TimeWindow } from "../../model/entry";
import type { LogStream } from "../../model/episode";
import { formatDuration } from "../../model/format";
import { millisecondsIn } from "../../model/goDuration";
import { controlPlaneNodes, streamsOn } from "../runFiles";
import { CLOCK_SLACK_MS, type Clue, isSpentStall, isTrouble, showsAny } from "./clue";
import { CONTROLLERS, isNodeDaemon, isRuntime, signsOfAbsence } from "./components";
import { INFERRED, inferredClue } from "./inferred";
import { givesUp } from "./lastWords";
import {
  fellBehindPeers,
  longestOtherPause,
  MIN_SILENCE_MS,
  othersGoOn,
  type Pause,
  pausesMeanwhile,
  pausesOf,
  wasCutShort,
} from "./pauses";
import { byProbes } from "./probed";

/** Each node's copy acts on the same changes of the cluster, and is silent while there are none. */
const IN_STEP = "kube-proxy";
const SYNCED = /[Ss]yncProxyRules (?:complete|took)/;
/** Each of its watches may have logged its end since. */
const LAST_LINES = 20;
/**
 * Besides the runtimes. etcd is left out: it says nothing while all is well, so its last line is not where it stopped.
 */
const WATCHED = new Set(["kubelet", "kube-apiserver", "kube-scheduler", CONTROLLERS, IN_STEP]);
/** What one daemon's outage did to another, such as a lost lease, may hold a test up this much later. */
const AFTER_EFFECTS_MS = 300_000;
/** A process that is told to stop may log for this long after it closed its port. */
const EXIT_MS = 2000;
/** An idle runtime's last line may come this long before its kubelet's. */
const IDLE_LEAD_MS = 60_000;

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
      pausesOf(index, stream, { ...window, from: window.from - AFTER_EFFECTS_MS }).flatMap((pause): Clue[] => {
        const [clue] = silenceClue(index, stream, pause);
        if (!clue) return [];
        const isMissed = failsTheTest(index, stream, pause, window, conditions);
        const probed = byProbes(index, clue, pause, others);
        // A scheduler that is stuck passes its probes, and a pod that it never took shows it.
        if (probed && (probed.length > 0 || !isMissed || stream.component !== "kube-scheduler")) return probed;
        if (stream.component === IN_STEP) {
          const missedService = conditions.has("e2e-service-unreachable") && sleptThroughTest(index, pause, window);
          return isMissed && (missedService || fellBehindPeers(index, stream, pause)) ? [clue] : [];
        }
        if (isMissed || wasAsked(index, clue, pause, others) || heldUpKubelet(index, stream, pause, others))
          return [clue];
        const isOdd = wasCutShort(index, stream, pause) && othersGoOn(index, stream, pause);
        return isOdd ? [{ ...clue, role: "symptom" }] : [];
      }),
    );
  // A kubelet that waits on a hung runtime is silent until the call times out, and the runtime stays so after that.
  const isHeldUp = (clue: Clue): boolean =>
    clue.component === "kubelet" &&
    others.some((other) => other.shows === "runtime-unavailable" && beginsAsEnds(other, clue)) &&
    beside(clue).some(({ until }) => (until ?? 0) > (clue.until ?? 0) + MIN_SILENCE_MS);
  const beside = ({ node, component, from, until }: Clue): Clue[] =>
    silent.filter(
      (other) =>
        other.node === node &&
        isNodeDaemon(other.component) &&
        other.component !== component &&
        (other.from ?? 0) < (until ?? 0) &&
        (other.until ?? 0) > (from ?? 0),
    );
  // A runtime has nothing to say while its kubelet asks nothing.
  const isIdle = (clue: Clue): boolean =>
    isRuntime(clue.component) &&
    beside(clue).some((other) => !isHeldUp(other) && (other.from ?? 0) < (clue.from ?? 0) + IDLE_LEAD_MS);
  return silent.filter((clue) => !isHeldUp(clue) && !isIdle(clue));
}

function beginsAsEnds(later: Clue, earlier: Clue): boolean {
  return later.node === earlier.node && Math.abs((later.from ?? NaN) - (earlier.until ?? 0)) <= CLOCK_SLACK_MS;
}

/** kubelet wrote on, but one of its loops stood still for just as long as the runtime was silent. */
function heldUpKubelet(
  index: RunIndex,
  { node, component }: LogStream,
  pause: Pause,
  others: readonly Clue[],
): boolean {
  const kubelet = isRuntime(component) && streamsOn(index, node).find((one) => one.component === "kubelet");
  const isAsLong = ({ from, until }: Clue): boolean =>
    Math.max(Math.abs((from ?? 0) - pause.from), Math.abs((until ?? 0) - pause.to)) <= CLOCK_SLACK_MS;
  const stood = others.some((other) => other.node === node && isSpentStall(other) && isAsLong(other));
  return Boolean(kubelet && stood && !pausesMeanwhile(index, kubelet, pause));
}

/**
 * Another log starts to miss the daemon during the pause. What it says as the pause ends may be the daemon's return.
 */
function wasAsked(index: RunIndex, silence: Clue, { from, to, after }: Pause, others: readonly Clue[]): boolean {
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
  // kubelet's port closes only as it exits, so what kept others from it while it still wrote lies between them.
  const isBarred = (other: Clue): boolean =>
    other.signature?.id === "kubelet-unreachable" && (other.from ?? Infinity) < from - EXIT_MS;
  if (missing.some(isBarred) && !missing.some(({ shows }) => shows === "heartbeat-lost")) return false;
  // One that never logs again may have been missed since a start that hung.
  const earliest = from - (after ? CLOCK_SLACK_MS : 2 * MIN_SILENCE_MS);
  const loggedAt = ({ from, fields }: Clue): number => (from ?? Infinity) + millisecondsIn(fields.ago);
  const askers = missing.filter((other) => (other.from ?? 0) > earliest && loggedAt(other) <= latest);
  const nodes = distinct(askers.map(({ episode, node }) => (episode ? episode.node : node)));
  if (silence.component !== "kube-apiserver") return nodes.length > 0;
  // The API server is quiet at low verbosity, and the clients that miss it may be the ones that are cut off. Its
  // neighbours renew a lease every two seconds.
  const hasNeighbours = streamsOn(index, silence.node).some(
    ({ component, last }) => isElected(component) && (last.time ?? 0) > from + MIN_SILENCE_MS,
  );
  return nodes.length >= (after ? 2 : 1) && (!hasNeighbours || nodes.includes(silence.node ?? ""));
}

/**
 * The failure itself shows the daemon missing. A refused connection shows it at once, and a wait only if it was long.
 */
function failsTheTest(
  index: RunIndex,
  stream: LogStream,
  pause: Pause,
  window: TimeWindow,
  conditions: ReadonlySet<string>,
): boolean {
  const { from, to } = pause;
  const [mainDuty = "", ...refusals] = signsOfAbsence(index, stream.component);
  // A refusal may not say whose, and an idle daemon often pauses.
  const isRefused = refusals.some((one) => conditions.has(one)) && to - from > 2 * longestOtherPause(stream, pause);
  if (!(isRefused || conditions.has(mainDuty)) || to < window.to) return false;
  // Any wait may be one for a controller, so here the wait alone proves nothing.
  if (mainDuty === "not-reconciled" && !wasCutShort(index, stream, pause)) return false;
  return isRefused || mainDuty === "api-unreachable"
    ? from > window.from - MIN_SILENCE_MS
    : window.to - from >= MIN_SILENCE_MS;
}

/** It logs each of its syncs, and made none even when the test created the Service that it then could not reach. */
function sleptThroughTest(index: RunIndex, { before, from }: Pause, window: TimeWindow): boolean {
  return (
    from < window.from - CLOCK_SLACK_MS &&
    index.lines(before.file, Math.max(1, before.line - LAST_LINES), before.line).some((text) => SYNCED.test(text))
  );
}

function isElected(component: string | null): boolean {
  return component === "kube-scheduler" || component === CONTROLLERS;
}

/** Only one replica of a controller leads, and the others are silent. */
function hasStandIn(index: RunIndex, { component, node }: LogStream): boolean {
  return (
    isElected(component) &&
    (controlPlaneNodes(index).length > 1 ||
      index.streams.some((other) => other.component === component && other.node !== node))
  );
}

function silenceClue(index: RunIndex, { node, component }: LogStream, { before, after, from, to }: Pause): Clue[] {
  const length = formatDuration(to - from);
  // One with a level is a clue of its own.
  const last = index.entryAt(before.file, before.line);
  const isParting = last?.level === null && givesUp(last);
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
