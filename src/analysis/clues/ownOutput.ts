import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Attempt } from "../../model/failure";
import { episodeOfEntry, foldByKind, signatureOf } from "../episodes";
import { entriesBetween } from "../runFiles";

const MAX_BLOCK_LINES = 5000;

/** What a test printed up to its failure. */
export function outputOf(index: RunIndex, { at, block }: Attempt): Iterable<Entry> {
  return entriesBetween(index, at.file, Math.max(block.fromLine, at.line - MAX_BLOCK_LINES), at.line);
}

/** An episode in a runner's output joins the tests that print the same fault. Each failed one needs its own lines. */
export function splitByTest(index: RunIndex, episodes: readonly Episode[], attempts: readonly Attempt[]): Episode[] {
  const faults = episodes.filter((one) => one.component === "build-log" && signatureOf(index, one)?.role === "cause");
  const replaced = new Set<Episode>();
  const split = attempts.flatMap((attempt) => {
    const { fromLine, toLine } = attempt.block;
    const shared = faults.filter(
      ({ first, last }) =>
        first.file === attempt.at.file &&
        first.line <= toLine &&
        last.line >= fromLine &&
        (first.line < fromLine || last.line > toLine),
    );
    if (shared.length === 0) return [];
    const own = [...outputOf(index, attempt)]
      .map((entry) => episodeOfEntry(index, entry))
      .filter(({ signature }) => shared.some((one) => one.signature === signature));
    for (const one of shared)
      if (one.first.line >= fromLine && own.some(({ signature }) => signature === one.signature)) replaced.add(one);
    return foldByKind(own);
  });
  return [...episodes.filter((one) => !replaced.has(one)), ...split];
}
