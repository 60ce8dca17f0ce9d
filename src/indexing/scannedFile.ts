import type { Clock } from "../log/clock";
import type { Mark } from "../model/entry";
import type { RunFile } from "../model/run";
import type { PartDetail, PartSummary, Spot, Survey } from "./facts";

/** A file of a run with all that its scan found. */
export interface ScannedFile {
  file: RunFile;
  survey: Survey;
  clock: Clock;
  parts: Part[];
}

export interface Part {
  linesBefore: number;
  summary: PartSummary;
  /** Reads it anew on each call. */
  read<Section extends keyof PartDetail>(section: Section): PartDetail[Section];
}

export function markOf({ file }: ScannedFile, part: Part, { line, time }: Spot): Mark {
  return { file: file.path, line: part.linesBefore + line, time };
}
