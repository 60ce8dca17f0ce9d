import type { RunIndex } from "../../indexing/runIndex";
import { sum } from "../../model/collections";
import type { TimeWindow } from "../../model/entry";
import type { LogStream } from "../../model/episode";
import { filesOfNode, streamsOn } from "../runFiles";

/** Looking into a node means parsing its logs, which a run of thousands of nodes cannot afford for each. */
const MAX_NODES = 50;
const MAX_BYTES = 200 * 2 ** 20;
const ALWAYS_TAKEN = 2;
const LONG_PAUSE_MS = 60_000;

/** The run's nodes: first those whose kubelet pauses or ends in the window, then by the errors that they log in it. */
export function nodesByOddness(index: RunIndex, window: TimeWindow): string[] {
  return index.identity
    .nodes()
    .map(({ name }) => {
      const streams = streamsOn(index, name);
      const errors = sum(streams.map((stream) => errorsIn(stream, window)));
      return {
        name,
        errors,
        silent: streams.some((stream) => stream.component === "kubelet" && pausesIn(stream, window)),
      };
    })
    .sort((a, b) => Number(b.silent) - Number(a.silent) || b.errors - a.errors)
    .map(({ name }) => name);
}

/** As many of the first nodes as can be looked into quickly. */
export function withinBudget(index: RunIndex, nodes: readonly string[]): string[] {
  let bytes = 0;
  return nodes.slice(0, MAX_NODES).filter((node, position) => {
    for (const file of filesOfNode(index, node)) bytes += index.file(file)?.textSize ?? 0;
    return position < ALWAYS_TAKEN || bytes <= MAX_BYTES;
  });
}

function errorsIn({ activity: { from, bucketMs, errors } }: LogStream, window: TimeWindow): number {
  const bucketOf = (time: number): number => Math.max(0, Math.floor((time - from) / bucketMs));
  return sum(errors.slice(bucketOf(window.from), bucketOf(window.to) + 1));
}

function pausesIn({ gaps, last }: LogStream, { from, to }: TimeWindow): boolean {
  const pauses = [...gaps.map(({ before, after }) => [before.time ?? 0, after.time ?? 0]), [last.time ?? to, to]];
  return pauses.some(([start = 0, end = 0]) => end - start > LONG_PAUSE_MS && start < to && end > from);
}
