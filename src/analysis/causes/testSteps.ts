import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Attempt } from "../../model/failure";
import { memoize } from "../memo";

const MAX_LINES_READ = 2000;

/** Whether the test announced a step between two times, and if `words` are given, one that has them. */
export function tookStep(index: RunIndex, attempt: Attempt, after: number, before: number, words = /./): boolean {
  return stepsOf(attempt, index).some(
    ({ time, text }) => time !== null && time > after && time < before && words.test(text),
  );
}

const stepsOf = memoize(({ at, block }: Attempt, index: RunIndex): Entry[] => {
  if (index.file(at.file)?.content !== "log") return [];
  const from = Math.max(block.fromLine, at.line - MAX_LINES_READ);
  return index
    .lines(at.file, from, at.line)
    .flatMap((text, offset) => (text.includes("STEP: ") && index.entryAt(at.file, from + offset)) || []);
});
