import type { RunIndex } from "../../indexing/runIndex";
import { groupBy } from "../../model/collections";
import type { Episode } from "../../model/episode";
import type { Attempt } from "../../model/failure";
import { episodeOfEntry, signatureOf } from "../episodes";
import { entriesBetween } from "../runFiles";

export const MAX_BLOCK_LINES = 5000;

/** An episode in a runner's output joins the tests that print the same fault. Each failed one needs its own lines. */
export function splitByTest(index: RunIndex, episodes: readonly Episode[], attempts: readonly Attempt[]): Episode[] {
  const faults = episodes.filter((one) => one.component === "build-log" && signatureOf(index, one)?.role === "cause");
  const replaced = new Set<Episode>();
  const split = attempts.flatMap(({ at, block: { fromLine, toLine } }) => {
    const shared = faults.filter(
      ({ first, last }) =>
        first.file === at.file &&
        first.line <= toLine &&
        last.line >= fromLine &&
        (first.line < fromLine || last.line > toLine),
    );
    if (shared.length === 0) return [];
    const own = [...entriesBetween(index, at.file, Math.max(fromLine, at.line - MAX_BLOCK_LINES), at.line)]
      .map((entry) => episodeOfEntry(index, entry))
      .filter(({ signature }) => shared.some((one) => one.signature === signature));
    for (const one of shared)
      if (one.first.line >= fromLine && own.some(({ signature }) => signature === one.signature)) replaced.add(one);
    return [...groupBy(own, ({ signature }) => signature).values()].flatMap(joined);
  });
  return [...episodes.filter((one) => !replaced.has(one)), ...split];
}

/** Lone entries of one kind, as one episode. */
export function joined([first, ...rest]: readonly Episode[]): Episode[] {
  return first ? [{ ...first, last: (rest.at(-1) ?? first).last, count: rest.length + 1 }] : [];
}
