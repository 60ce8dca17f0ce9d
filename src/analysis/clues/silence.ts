import type { RunIndex } from "../../indexing/runIndex";
import type { Mark, TimeWindow } from "../../model/entry";
import type { LogStream } from "../../model/episode";
import { formatDuration } from "../../model/format";
import type { Condition } from "../../model/signature";
import { type Clue, inferredClue, isTrouble } from "./clue";
import { dutiesOf, RUNTIMES } from "./components";
import { leadsTo } from "./edges";

const MIN_SILENCE_MS = 15_000;
/** A log is busy when its silence is this many times as long as any pause before it. */
const BUSY_FACTOR = 3;
const MIN_BUSY_ENTRIES = 100;

interface Pause {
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
  return streams.flatMap((stream) => {
    // etcd says nothing while all is well, so its last line is not where it stopped.
    const duties = dutiesOf(stream.component);
    if (!duties || !WATCHED.has(stream.component ?? "")) return [];
    return pausesOf(index, stream, window).flatMap((pause) => {
      const clue = silenceClue(stream, pause, duties.reach, duties.explains);
      const [mainDuty] = duties.explains;
      const asked =
        (mainDuty !== "wait-timed-out" && conditions.has(mainDuty ?? "") && pause.to >= window.to) ||
        others.some(
          (other) => isTrouble(other) && other.shows === mainDuty && isDuring(other, pause) && leadsTo(clue, other),
        );
      if (asked && (stream.component !== "kubelet" || wasBusy(stream, pause) || pause.after === null)) return [clue];
      return wasBusy(stream, pause) && othersGoOn(index, stream, pause) ? [{ ...clue, role: "symptom" as const }] : [];
    });
  });
}

const WATCHED = new Set(["kubelet", "kube-apiserver", "kube-scheduler", "kube-controller-manager", ...RUNTIMES]);

function pausesOf(index: RunIndex, stream: LogStream, window: TimeWindow): Pause[] {
  const end = Math.max(window.to, index.info.finished ?? 0);
  return [...stream.gaps, { before: stream.last, after: null }]
    .map(({ before, after }) => ({ before, after, from: before.time ?? Infinity, to: after?.time ?? end }))
    .filter(({ from, to }) => to - from >= MIN_SILENCE_MS && from < window.to - MIN_SILENCE_MS / 3 && to > window.from);
}

function isDuring({ mark }: Clue, pause: Pause): boolean {
  return mark.time !== null && mark.time > pause.from - 2000 && mark.time <= pause.to;
}

function wasBusy(stream: LogStream, pause: Pause): boolean {
  const usualPauses = stream.gaps.flatMap(({ before, after }) =>
    before.time !== null && after.time !== null && after.time <= pause.from ? [after.time - before.time] : [],
  );
  const lived = pause.from - (stream.first.time ?? pause.from);
  return (
    !RUNTIMES.includes(stream.component ?? "") &&
    stream.component !== "kube-scheduler" &&
    stream.entries >= MIN_BUSY_ENTRIES &&
    lived >= MIN_SILENCE_MS / 2 &&
    pause.to - pause.from >= BUSY_FACTOR * Math.max(8000, ...usualPauses)
  );
}

/** Logs that were all collected before the failure end together, and that is no fault. */
function othersGoOn(index: RunIndex, silent: LogStream, pause: Pause): boolean {
  return index.streams.some(
    (stream) =>
      stream !== silent && dutiesOf(stream.component) && (stream.last.time ?? 0) > pause.from + MIN_SILENCE_MS,
  );
}

function silenceClue(stream: LogStream, pause: Pause, reach: Clue["reach"], explains: Condition[]): Clue {
  const length = formatDuration(pause.to - pause.from);
  const name = stream.component ?? "";
  const verb = RUNTIMES.includes(name) ? "stopped answering" : "stopped";
  return inferredClue({
    mark: pause.before,
    until: pause.to,
    node: stream.node,
    component: stream.component,
    fields: {},
    support: pause.after ? [{ mark: pause.after, why: `${name} logs again, ${length} later` }] : [],
    signature: {
      id: "log-fell-silent",
      title: `The last line of ${name} before ${pause.after ? `a silence of ${length}` : "it fell silent for good"}`,
      finding: `{component} ${verb}[ on {node}]: its log ${pause.after ? `is silent for ${length}` : "falls silent"}`,
      reach,
      shows: "component-down",
      explains,
      owner: "infrastructure",
      next: `Look in the node's journal and kernel log at this time for what killed or froze ${name}.`,
    },
  });
}
