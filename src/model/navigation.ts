import type { FailureSummary, FileSummary, Place } from "./answers";
import type { Entity } from "./entry";
import type { TestTally } from "./failure";
import type { RunInfo, Skipped } from "./run";

/** What the tree shows of a run. It ranks nothing, so it is cheap to ask for after every change. */
export interface Overview {
  info: RunInfo;
  /** False while files are still being scanned. */
  complete: boolean;
  tally: TestTally;
  /** In the order that a cause's `explains` counts. */
  failures: FailureSummary[];
  files: FileOverview[];
  skipped: Skipped[];
  notes: string[];
}

export interface FileOverview extends FileSummary {
  content: "log" | "objects" | "report" | "other";
  /** Where its text is on disk as plain UTF-8: the file itself, or an unpacked copy in the cache. */
  textPath: string;
  textSize: number;
}

export type PickKind = "failure" | "episode" | "test" | "entity" | "signature";

/** A row of the fuzzy picker. */
export interface PickItem {
  kind: PickKind;
  label: string;
  /** Where and how often, in a few words. */
  description: string;
  place: Place;
  /** What to trace, on a row of the kind `entity`. */
  entity: Entity | null;
}

/** Something that Trace offers. */
export interface Traceable extends Pick<PickItem, "label" | "description"> {
  entity: Entity;
}

/** The line of one file that stands for a moment in another. */
export interface Moment {
  line: number;
  /** Says how the line misses that moment or its node. Null when it does not. */
  note: string | null;
}

/** Part of a file that is too large to open whole, without colour codes. */
export interface TextWindow {
  file: string;
  /** The true line numbers of the first and last line of `text`. */
  fromLine: number;
  toLine: number;
  totalLines: number;
  /** The true number of the line that was asked for. */
  focusLine: number;
  text: string;
}

/**
 * A time is epoch milliseconds, or text as a person types it, such as `12:03:44`. A match is the first line after
 * `afterLine` that holds the text, in any case, wrapping round at the end.
 */
export type WindowTarget = { line: number } | { time: number | string } | { match: string; afterLine: number };

/** A source location, such as `kubelet.go:77`. Columns are 0-based in the file as written, the end exclusive. */
export interface SourceLink {
  line: number;
  fromColumn: number;
  toColumn: number;
  /** The location as written, to find it again in a window, which drops colour codes. */
  text: string;
  /** Null for a bare name, such as a klog header has, whose file must be searched for. */
  url: string | null;
}
