import type { RunIndex } from "../../indexing/runIndex";
import type { Mark, TimeWindow } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { announcesStart } from "../episodes";
import { streamsOn } from "../runFiles";
import { type Clue, isTrouble } from "./clue";
import { type Duties, dutiesOf } from "./components";
import { INFERRED, inferredClue } from "./inferred";

type Start = Mark & { time: number };

/** A log that has run this long holds a second start, even if its first was rotated away. */
const SLOWEST_START_MS = 180_000;
/** One start logs several lines that announce it. */
const ONE_START_MS = 10_000;
const DOWN_TIME_MS = 30_000;
/** A daemon does not serve as soon as it says that it starts. */
const WARM_UP_MS = 10_000;

/** Daemons that started again around a window, too quickly to leave a silence. */
export function restarts(index: RunIndex, window: TimeWindow, others: readonly Clue[]): Clue[] {
  return others.flatMap(({ episode }) => {
    const duties = dutiesOf(episode?.component ?? null);
    if (!episode || !duties || !announcesStart(episode) || fellSilent(episode, others)) return [];
    const start = laterStart(index, episode, others);
    if (!start || start.time <= window.from || start.time >= window.to + DOWN_TIME_MS) return [];
    return restartClue(episode, duties, start, others);
  });
}

function fellSilent({ node, component }: Episode, others: readonly Clue[]): boolean {
  return others.some(
    (other) => other.signature?.id === INFERRED.silence && other.node === node && other.component === component,
  );
}

/** The episode's first start that is not the daemon's first. */
function laterStart(index: RunIndex, episode: Episode, others: readonly Clue[]): Start | undefined {
  const { node, component, signature } = episode;
  const logBegins = streamsOn(index, node).find((stream) => stream.component === component)?.first.time ?? Infinity;
  const starts = others.flatMap((other) =>
    other.episode?.signature === signature && other.episode.node === node ? [other.mark.time ?? Infinity] : [],
  );
  const firstStart = Math.min(logBegins + SLOWEST_START_MS, ...starts);
  return [episode.first, episode.last].find((mark): mark is Start => (mark.time ?? 0) > firstStart + ONE_START_MS);
}

function restartClue({ node, component }: Episode, duties: Duties, start: Start, others: readonly Clue[]): Clue {
  const [mainDuty] = duties.explains;
  const missed = others.filter(
    (other) =>
      isTrouble(other) &&
      other.shows === mainDuty &&
      other.origin === "log" &&
      (duties.reach === "cluster" || other.node === node) &&
      Math.abs((other.mark.time ?? 0) - start.time) < DOWN_TIME_MS,
  );
  // The process went down before it logged its new start, at the latest when others first missed it.
  const wentDown = Math.min(start.time, ...missed.map(({ mark }) => mark.time ?? start.time));
  return inferredClue({
    mark: { ...start, time: wentDown },
    until: start.time + WARM_UP_MS,
    node,
    component,
    fields: {},
    support: [],
    signature: {
      id: "component-restarted",
      title: `${component} starts again, in the middle of the run`,
      finding: "{component} restarted[ on {node}]",
      role: missed.length > 0 ? "cause" : "symptom",
      reach: duties.reach,
      shows: "component-down",
      explains: duties.explains,
      next: "Read the lines just before this one, and the node's kernel log, for why it exited.",
    },
  });
}
