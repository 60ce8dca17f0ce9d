import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Attempt } from "../../model/failure";
import { memoize } from "../../model/memo";

const MAX_LINES_READ = 2000;

/** The steps that a test announced between two times. */
export function stepsBetween(index: RunIndex, attempt: Attempt, after: number, before: number): string[] {
  return stepsOf(attempt, index)
    .filter(({ time }) => time !== null && time > after && time < before)
    .map(({ text }) => text.slice(text.indexOf("STEP: ")));
}

const stepsOf = memoize(({ at, block }: Attempt, index: RunIndex): Entry[] => {
  if (index.file(at.file)?.content !== "log") return [];
  const from = Math.max(block.fromLine, at.line - MAX_LINES_READ);
  return index
    .lines(at.file, from, at.line)
    .flatMap((text, offset) => (text.includes("STEP: ") && index.entryAt(at.file, from + offset)) || []);
});
