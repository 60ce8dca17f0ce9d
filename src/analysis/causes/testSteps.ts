import type { RunIndex } from "../../indexing/runIndex";
import type { Clue } from "../clues/clue";
import { entriesBetween } from "../runFiles";
import type { Scope } from "./scope";

const MAX_LINES_READ = 2000;
/** A step that only announces a wait may come just after the fault that it then waits on. */
const LEAST_LEAD_MS = 2000;

/** Whether the test took a further step after this fault began in it. It may then have provoked it, and got past it. */
export function wentOnPast(
  index: RunIndex,
  { attempt: { at, block }, conditions, window }: Scope,
  { reach, from }: Clue,
): boolean {
  if (
    reach !== "pod" ||
    from === null ||
    from < window.from ||
    at.time === null ||
    index.file(at.file)?.content !== "log"
  )
    return false;
  // A client comes to its server some steps after the server failed.
  if (conditions.has("connection-failed")) return false;
  const [after, before] = [from + LEAST_LEAD_MS, at.time - LEAST_LEAD_MS];
  return [...entriesBetween(index, at.file, Math.max(block.fromLine, at.line - MAX_LINES_READ), at.line)].some(
    ({ text, time }) => text.includes("STEP: ") && time !== null && time > after && time < before,
  );
}
