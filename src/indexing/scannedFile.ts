import type { Clock } from "../log/clock";
import type { Mark, TimeWindow } from "../model/entry";
import type { RunFile } from "../model/run";
import { overlap } from "../model/windows";
import type { StoredPart } from "./ask/storedPart";
import type { FileRecord } from "./cache/runCache";
import type { PartDetail, PartSummary, Spot, Survey, Verdicts } from "./facts";
import type { Workshop } from "./workers/workshop";

/** A file of a run with all that its scan found. */
export interface ScannedFile {
  file: RunFile;
  survey: Survey;
  clock: Clock;
  parts: Part[];
  verdicts: Verdicts | null;
}

export interface Part {
  linesBefore: number;
  summary: PartSummary;
  /** What a worker needs to read it. */
  stored: StoredPart;
  /** Reads it anew on each call. */
  read<Section extends keyof PartDetail>(section: Section): PartDetail[Section];
}

export function scannedFileOf({ file, survey, scan }: FileRecord, workshop: Workshop): ScannedFile | undefined {
  if (!scan) return undefined;
  const { clock, verdicts } = scan;
  let lines = 0;
  const parts = scan.parts.map(({ from, to, frame, summary, shelf }): Part => {
    const { writers, notable } = summary;
    const stored = { job: { file, survey, clock, from, to, frame }, shelf, writers, notable };
    lines += summary.lines;
    return { linesBefore: lines - summary.lines, summary, stored, read: (section) => workshop.read(stored, section) };
  });
  return { file, survey, clock, parts, verdicts };
}

export function markOf({ file }: ScannedFile, part: Part, { line, time }: Spot): Mark {
  return { file: file.path, line: part.linesBefore + line, time };
}

/** Whether a part may have an entry that is within a window or has no time. */
export function mayReach({ summary }: Part, window: TimeWindow | undefined): boolean {
  return !window || !summary.window || summary.timed !== summary.lines || overlap(summary.window, window);
}
