import type { RunIndex } from "../../indexing/runIndex";
import { formatBytes } from "../../model/format";
import type { Clue, Support } from "./clue";

const TASK_ROW = /\[\s*\d+\]\s+\d+\s+\d+\s+\d+\s+(\d+)\s+(?:-?\d+\s+)+(\S.*)$/;
const KILL = /Kill(ed)? process/;
const MAX_REPORT_LINES = 3000;
const PAGE_BYTES = 4096;
const LARGEST_SHOWN = 3;

/** The rows of a kernel's out-of-memory report for the processes that held the most. */
export function largestProcesses(index: RunIndex, { mark, reach, shows }: Clue): Support[] {
  if (reach !== "node" || shows !== "node-pressure") return [];
  // Another unit's lines may cut the report in two entries, so it is read back from the kill to its first line.
  const fromLine = Math.max(1, mark.line - MAX_REPORT_LINES);
  const lines = index.lines(mark.file, fromLine, mark.line);
  const start = lines.findLastIndex((text) => text.includes("invoked oom-killer"));
  if (start < 0 || !KILL.test(lines.at(-1) ?? "")) return [];
  return lines
    .flatMap((text, offset) => {
      const [, pages, name] = (offset > start && TASK_ROW.exec(text)) || [];
      return pages ? [{ line: fromLine + offset, bytes: Number(pages) * PAGE_BYTES, name }] : [];
    })
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, LARGEST_SHOWN)
    .map(({ line, bytes, name }, rank) => ({
      mark: { ...mark, line },
      why: `${name} held ${formatBytes(bytes)}${rank === 0 ? ", the most of any process" : ""}`,
    }));
}
