// Whether a pause in a daemon's log is odd, by that log's own pace and by what its peers write meanwhile.
import type { RunIndex } from "../../indexing/runIndex";
import type { Mark, TimeWindow } from "../../model/entry";
import { type LogStream, REPEATS } from "../../model/episode";
import { isError } from "../../model/levels";
import { memoize } from "../../model/memo";
import { CLOCK_SLACK_MS, clockOffset } from "./clue";
import { CONTROLLERS, dutiesOf, isRuntime } from "./components";

/** Its times are by the control plane's clock. */
export interface Pause {
  before: Mark;
  /** Null if the log never goes on. */
  after: Mark | null;
  from: number;
  to: number;
}

export const MIN_SILENCE_MS = 15_000;
/** A log is busy when its silence is this many times as long as any other pause. */
const BUSY_FACTOR = 3;
const PEERS_ASKED = 5;
const MIN_BUSY_ENTRIES = 100;
const BUSY_INTERVAL_MS = 2500;
/** Even a busy log pauses for this long now and then. */
const USUAL_PAUSE_MS = 8000;
/** The default grace period for a node is 50 s, and its lease may be 10 s old by then. */
const HEARTBEAT_MISSED_MS = 70_000;

/** The long pauses of a log that touch a window. */
export function pausesOf(index: RunIndex, stream: LogStream, window: TimeWindow): Pause[] {
  return pausesUpTo(index, stream, Math.max(window.to, index.info.finished ?? 0)).filter(
    ({ from, to }) => to - from >= MIN_SILENCE_MS && from < window.to + CLOCK_SLACK_MS && to > window.from,
  );
}

function pausesUpTo(index: RunIndex, { gaps, last }: LogStream, end: number): Pause[] {
  return [...gaps, { before: last, after: null }].map(({ before, after }) => {
    const offset = clockOffset(index, before.file);
    return { before, after, from: (before.time ?? Infinity) - offset, to: after?.time ? after.time - offset : end };
  });
}

/** The daemon stopped in the middle of its work, and not for want of any. */
export function wasCutShort(index: RunIndex, stream: LogStream, pause: Pause): boolean {
  return wasBusy(stream, pause) && !wasOnlyIdle(index, stream, pause);
}

/** It wrote steadily up to the pause, and pauses nowhere else for nearly as long. At low verbosity few daemons do. */
function wasBusy(stream: LogStream, pause: Pause): boolean {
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
function wasOnlyIdle(index: RunIndex, silent: LogStream, pause: Pause): boolean {
  const { from, to } = pause;
  const logsOf = (writer: string): LogStream[] =>
    index.streams.filter((other) => other.component === writer && other !== silent);
  const isHeard = ({ last }: LogStream): boolean => Math.min(last.time ?? 0, to) - from > HEARTBEAT_MISSED_MS;
  if (silent.component === "kubelet" && logsOf(CONTROLLERS).some(isHeard)) return true;
  const kubelets = silent.component === CONTROLLERS || silent.component === "kubelet" ? logsOf("kubelet") : [];
  return kubelets.length > 0 && kubelets.every((other) => pausesMeanwhile(index, other, pause));
}

/** Another log is silent for most of a pause too. */
export function pausesMeanwhile(index: RunIndex, other: LogStream, { from, to }: Pause): boolean {
  return pausesUpTo(index, other, to).some((one) => Math.min(one.to, to) - Math.max(one.from, from) > (to - from) / 2);
}

export function longestOtherPause({ gaps }: LogStream, pause: Pause): number {
  const others = gaps.filter(({ before }) => before !== pause.before);
  return Math.max(0, ...others.map(({ before, after }) => (after.time ?? 0) - (before.time ?? 0)));
}

/**
 * Most of the other nodes' copies that did not end with it write this one's last line again and again. Once may be a timer of their own, and one that
 * logs errors may only be retrying.
 */
export function fellBehindPeers(index: RunIndex, silent: LogStream, { before, from, to }: Pause): boolean {
  const routine = index.entryAt(before.file, before.line)?.shape;
  const goesOn = ({ last }: LogStream): boolean => {
    const seconds = new Set<number>();
    for (const { shape, level, time } of index.entries(last.file, { window: { from, to } })) {
      if (isError(level)) return false;
      if (shape === routine && seconds.add(Math.round((time ?? 0) / 1000)).size === REPEATS) return true;
    }
    return false;
  };
  const peers = index.streams
    .filter((other) => other !== silent && other.component === silent.component)
    .filter(({ last }) => (last.time ?? 0) > from + CLOCK_SLACK_MS)
    .slice(0, PEERS_ASKED);
  return peers.filter(goesOn).length > peers.length / 2;
}

/** Logs that were all collected before the failure end together, and that is no fault. */
export function othersGoOn(index: RunIndex, silent: LogStream, pause: Pause): boolean {
  const lastToEnd = daemonLogsLatestFirst(index).find((stream) => stream !== silent);
  return (lastToEnd?.last.time ?? 0) > pause.from + MIN_SILENCE_MS;
}

const daemonLogsLatestFirst = memoize((index: RunIndex): LogStream[] =>
  index.streams
    .filter(({ component }) => dutiesOf(index, component))
    .sort((a, b) => (b.last.time ?? 0) - (a.last.time ?? 0)),
);
