import type { Place } from "./answers";
import type { Level, TimeWindow } from "./entry";

export interface MergedQuery {
  /** A line, a failure's first attempt by its position in the run's failures, or a span such as a section's. */
  around: { file: string; line: number } | { failure: number } | { window: TimeWindow };
  /** Every log and objects file by default. */
  files?: string[];
  /** Keeps this level and worse. */
  level?: Level;
  nodes?: string[];
  components?: string[];
  /** Keeps entries that hold this text, in any case. */
  text?: string;
  hideNoise?: boolean;
  /** Shows the first of a file's entries that say the same of the same things, with their count. */
  foldRepeats?: boolean;
  /** How many entries to show: those nearest to the line, or to the end of the span. */
  limit?: number;
  /** As in a trace. */
  wholeSecondsLast?: boolean;
}

export interface MergedLog {
  /** In time order. A line without a time stays behind the last timed line of its file. */
  lines: MergedLine[];
  /** The position in `lines` of the line asked for, or else of the last one before its time. */
  focus: number;
  /** What the lines cover, or null when there are none. */
  window: TimeWindow | null;
  /** What was cut or could not be placed, in whole sentences. */
  notes: string[];
}

export interface MergedLine extends Place {
  /** A short name for the writer, such as `node-b/kubelet`. */
  source: string;
  level: Level | null;
  /** How many entries this one stands for, on its first line. Otherwise 1. */
  count: number;
  /** A further line of the entry above. */
  continuation: boolean;
}
