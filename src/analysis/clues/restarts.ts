import type { RunIndex } from "../../indexing/runIndex";
import type { TimeWindow } from "../../model/entry";
import { streamsOn } from "../runFiles";
import { type Clue, inferredClue, isTrouble } from "./clue";
import { dutiesOf } from "./components";

/** A log that has run this long holds a second start, even if its first was rotated away. */
const SLOWEST_START_MS = 180_000;
/** One start logs several lines that announce it. */
const ONE_START_MS = 10_000;
const DOWN_TIME_MS = 30_000;

/** Daemons that started again around a window, too quickly to leave a silence. */
export function restarts(index: RunIndex, window: TimeWindow, others: readonly Clue[]): Clue[] {
  return others.flatMap(({ signature, episode }) => {
    const duties = dutiesOf(episode?.component ?? null);
    if (!episode || !duties || !signature?.id.endsWith("-started")) return [];
    const { node, component } = episode;
    const logBegins = streamsOn(index, node).find((stream) => stream.component === component)?.first.time ?? Infinity;
    const starts = others.flatMap((other) =>
      other.signature === signature && other.episode?.node === node ? [other.mark.time ?? Infinity] : [],
    );
    const firstStart = Math.min(logBegins + SLOWEST_START_MS, ...starts);
    const start = [episode.first, episode.last].find(({ time }) => (time ?? 0) > firstStart + ONE_START_MS);
    const time = start?.time ?? NaN;
    if (!start || !(time > window.from && time < window.to + DOWN_TIME_MS)) return [];
    const isSilent = others.some(
      (other) => other.signature?.id === "log-fell-silent" && other.node === node && other.component === component,
    );
    const missed = others.filter(
      (other) =>
        isTrouble(other) &&
        other.shows === duties.explains[0] &&
        other.origin === "log" &&
        (duties.reach === "cluster" || other.node === node) &&
        Math.abs((other.mark.time ?? 0) - time) < DOWN_TIME_MS,
    );
    if (isSilent) return [];
    // The process went down before it logged its new start, at the latest when others first missed it.
    const wentDown = Math.min(time, ...missed.map(({ mark }) => mark.time ?? time));
    return inferredClue({
      mark: { ...start, time: wentDown },
      until: time + DOWN_TIME_MS / 3,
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
  });
}
