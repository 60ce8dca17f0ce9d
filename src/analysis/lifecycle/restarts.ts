import type { RunIndex } from "../../indexing/runIndex";
import type { Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { isNodeDaemon } from "../clues/components";
import { announcesStart } from "../episodes";
import { streamsOn } from "../runFiles";

export type Start = Mark & { time: number };

/** A daemon can take a while to say that it starts. After this long it has started again, its first start rotated away. */
const SLOWEST_START_MS = 180_000;
/** One start logs several lines that announce it. */
const ONE_START_MS = 10_000;
/** kubelet numbers a container's logs by its restarts, and removes the older ones. */
const LATER_CONTAINER = /\/pods\/[^/]+\/[^/]+\/[1-9]\d*\.log$/;

/** Those of an episode's `starts` that are not its daemon's first. `neighbours` hold the other episodes of its node. */
export function restartsIn(
  index: RunIndex,
  episode: Episode,
  neighbours: readonly Episode[],
  starts: readonly Mark[] = [episode.first, episode.last],
): Start[] {
  if (!announcesStart(episode)) return [];
  const { node, signature } = episode;
  const logBegins = beginningOfLog(index, episode) ?? Infinity;
  const firstStart = neighbours
    .filter((other) => other.signature === signature && other.node === node)
    .reduce((earliest, { first }) => Math.min(earliest, first.time ?? Infinity), logBegins + SLOWEST_START_MS);
  return starts.filter(
    (mark): mark is Start =>
      (mark.time ?? 0) > firstStart + ONE_START_MS ||
      (mark.time !== null && LATER_CONTAINER.test(mark.file)) ||
      outlivesLog(index, episode, mark),
  );
}

/** A node's daemon starts, and its log with it, though pods ran there before. */
function outlivesLog(index: RunIndex, episode: Episode, { time }: Mark): boolean {
  const logBegins = beginningOfLog(index, episode) ?? -Infinity;
  return (
    isNodeDaemon(episode.component) &&
    (time ?? Infinity) < logBegins + ONE_START_MS &&
    streamsOn(index, episode.node).some(
      ({ first }) => index.file(first.file)?.pod && (first.time ?? Infinity) < logBegins - ONE_START_MS,
    )
  );
}

function beginningOfLog(index: RunIndex, { node, component }: Episode): number | null {
  return streamsOn(index, node).find((stream) => stream.component === component)?.first.time ?? null;
}

/** The node's containers started again with its daemon, and none ran through. A journal in memory goes with a reboot. */
export function isAfterReboot(index: RunIndex, episode: Episode, start: Start): boolean {
  if (!outlivesLog(index, episode, start)) return false;
  const logs = index.files.filter(({ node, pod }) => pod && node === episode.node);
  return (
    logs.some(({ path, window }) => LATER_CONTAINER.test(path) && (window?.from ?? 0) > start.time - ONE_START_MS) &&
    !logs.some(({ window }) => window && window.from < start.time - ONE_START_MS && window.to > start.time)
  );
}
