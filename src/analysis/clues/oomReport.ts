import type { RunIndex } from "../../indexing/runIndex";
import { formatBytes } from "../../model/format";
import type { Clue } from "./clue";

const TASK_ROW = /\[\s*\d+\]\s+\d+\s+\d+\s+\d+\s+(\d+)\s+(?:-?\d+\s+)+(\S.*)$/;
const PAGE_BYTES = 4096;
const LARGEST_SHOWN = 3;

/** The rows of a kernel's out-of-memory report for the processes that held the most. */
export function largestProcesses(index: RunIndex, { mark, reach, shows }: Clue): NonNullable<Clue["support"]> {
  const report = reach === "node" && shows === "node-pressure" ? index.entryAt(mark.file, mark.line) : undefined;
  if (!report) return [];
  return index
    .lines(mark.file, report.startLine, report.endLine)
    .flatMap((text, offset) => {
      const [, pages, name] = TASK_ROW.exec(text) ?? [];
      return pages ? [{ line: report.startLine + offset, bytes: Number(pages) * PAGE_BYTES, name }] : [];
    })
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, LARGEST_SHOWN)
    .map(({ line, bytes, name }, rank) => ({
      mark: { ...mark, line },
      why: `${name} held ${formatBytes(bytes)}${rank === 0 ? ", the most of any process" : ""}`,
    }));
}
