import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import type { Entry, TimeWindow } from "../../model/entry";
import { holds, overlap } from "../../model/windows";

export interface PlacedEntry {
  entry: Entry;
  file: IndexedFile;
  /** Its own time, or that of the last timed entry above it. */
  time: number;
  /** The line that states that time, where it is not its own. */
  timedText?: string;
  /** How many entries it stands for. */
  count: number;
}

/** A file's entries within a window, with the untimed ones that follow them. */
export function* readWindow(index: RunIndex, file: IndexedFile, window: TimeWindow): Generator<PlacedEntry> {
  if (file.window === null || !overlap(file.window, window)) return;
  const inWindow = index.entries(file.path, { window });
  if (file.content === "objects" || file.timed === file.lines) {
    for (const entry of inWindow) yield { entry, file, time: entry.time ?? window.from, count: 1 };
    return;
  }

  // Parallel tests write their blocks out of order, so the window's lines are found first and then read with the rest.
  let firstLine = Infinity;
  let lastLine = 0;
  for (const entry of inWindow) [firstLine, lastLine] = [Math.min(firstLine, entry.startLine), entry.endLine];
  if (lastLine === 0) return;
  const fromTop = window.from <= file.window.from;
  let time = file.window.from;
  let timedText: string | undefined;
  for (const entry of index.entries(file.path, { fromLine: fromTop ? 1 : firstLine })) {
    if (entry.time !== null && entry.startLine > lastLine) return;
    if (entry.time !== null) [time, timedText] = [entry.time, entry.text];
    if (holds(window, time) && entry.text.trim() !== "") yield { entry, file, time, timedText, count: 1 };
  }
}
