import type { Level } from "./entry";
import type { Trace, TraceEntry } from "./trace";

/** Times as a person types them, such as `12:03:44` or `2026-01-02T12:03:44Z`. Both ends count. */
export interface TypedWindow {
  since?: string;
  until?: string;
}

/** Which of a trace's entries to keep. */
export interface TraceFilter extends TypedWindow {
  /** Keeps this level and worse. */
  level?: Level;
  /** Keeps only changes of state, and shows repeats once. */
  brief?: boolean;
}

export interface FilteredTrace extends Trace {
  entries: ToldEntry[];
  /** How many entries are within the time window and the level. */
  total: number;
}

export interface ToldEntry extends TraceEntry {
  /** What an audit entry says, in words. In a brief trace every entry has one: its message, on one short line. */
  sentence?: string;
  /** In a brief trace, how many entries this one stands for, and when the last of them came. */
  count?: number;
  lastTime?: string | null;
}

export interface ShowQuery extends TypedWindow {
  file: string;
  line?: number;
  /** With it, exactly the lines from `line` to here are shown. */
  toLine?: number;
  before?: number;
  after?: number;
  limit?: number;
}

export interface NumberedLine {
  line: number;
  /** Without colour codes. */
  text: string;
}

/** Some lines of one file. */
export interface Shown {
  file: string;
  totalLines: number;
  /** The line that was asked for, or null for a span. */
  focus: number | null;
  lines: NumberedLine[];
  /** What was cut, in whole sentences. */
  notes: string[];
}
