import type { Entry, Mark, TimeWindow } from "../model/entry";
import type { Episode, LogStream } from "../model/episode";
import type { Failure, Section, TestTally } from "../model/failure";
import type { Identity } from "../model/identity";
import type { RunFile, RunInfo, Skipped } from "../model/run";
import type { Catalogue } from "../signatures/catalogue";

/**
 * Everything known of one run, with years, duplicates and node names settled. It holds no text: entries are read back
 * from disk on demand, synchronously, since it lives in a worker.
 */
export interface RunIndex {
  readonly info: RunInfo;
  readonly catalogue: Catalogue;
  /** False while files are still being scanned. Some are then not listed yet, and some lack episodes and pods. */
  readonly complete: boolean;
  readonly files: readonly IndexedFile[];
  readonly skipped: readonly Skipped[];
  /** An assumed year, a clock skew, something cut at a limit. A question that reads more of the run may add to it. */
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
  readonly tally: TestTally;
  readonly identity: Identity;
  readonly streams: readonly LogStream[];

  file(path: string): IndexedFile | undefined;
  /** The file's episodes in line order, also those that another file holds too. */
  episodesIn(file: string): readonly Episode[];
  /** The episodes that a node wrote, or with null those of no node. Lines held twice count once. */
  episodesOn(node: string | null): readonly Episode[];
  /** Every episode of the run. Lines held twice count once. In a skimmed run, this has every log parsed. */
  episodes(): readonly Episode[];
  sections(file: string): readonly Section[];

  /** The entry that holds this line. */
  entryAt(file: string, line: number): Entry | undefined;
  /** Lines as written, without their line ends. */
  lines(file: string, fromLine: number, toLine: number): string[];
  /** A file's entries in line order, from a line on or within a window. A window leaves out entries with no time. */
  entries(file: string, span?: { fromLine?: number; window?: TimeWindow }): Iterable<Entry>;
  /** The first entry at or after a time, or else the last one. */
  markAt(file: string, time: number): Mark | undefined;
  /** The entries that hold any of the needles, by byte search, file by file. Lines held twice come once. */
  find(query: EntryQuery): Iterable<Entry>;
}

export interface IndexedFile extends RunFile {
  /** Where its text is on disk as plain UTF-8: the file itself, or an unpacked copy in the cache. */
  textPath: string;
  textSize: number;
  /** `log`: lines. `objects`: Kubernetes objects. `report`: test results. `other`: metadata and snapshots. */
  content: "log" | "objects" | "report" | "other";
  lines: number;
  timed: number;
  errors: number;
  window: TimeWindow | null;
  /** The file that holds the same lines and counts in its place. */
  duplicateOf: string | null;
}

export interface EntryQuery {
  /** Case-sensitive literals. An object's entry also matches by what it is about. */
  needles: readonly string[];
  /** Every log and objects file by default. */
  files?: readonly string[];
  /** Skips entries known to be outside it. Entries with no time still match. */
  window?: TimeWindow;
}

export function holdsEntries({ content }: IndexedFile): boolean {
  return content === "log" || content === "objects";
}
