import type { RunIndex } from "../../indexing/runIndex";
import { requireFile } from "./requireFile";

const FIRST_REACH = 50;
const MAX_REACH = 50_000;

/** The time of a line. One that has none borrows it from the last timed line above it, or else the first below. */
export function momentAt(index: RunIndex, path: string, line: number): number {
  const { window } = requireFile(index, path);
  if (window === null) throw new Error(`No line of ${path} has a time.`);
  for (let reach = FIRST_REACH; reach <= MAX_REACH; reach *= 10) {
    let time: number | null = null;
    for (const entry of index.entries(path, { fromLine: Math.max(1, line - reach) })) {
      if (entry.startLine > line) break;
      time = entry.time ?? time;
    }
    if (time !== null) return time;
    if (reach >= line) return window.from;
  }
  throw new Error(`Neither line ${line} of ${path} nor those above it have a time.`);
}
