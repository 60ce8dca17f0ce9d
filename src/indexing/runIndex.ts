import type { Entity, Entry, Mark, ShapeId, TimeWindow } from "../model/entry";
import type { Episode, LogStream } from "../model/episode";
import type { Failure, Section, TestTally } from "../model/failure";
import type { Identity, Pod } from "../model/identity";
import type { RunFile, RunInfo, Skipped } from "../model/run";
import type { Shape, ShapeCount } from "../model/shape";
import type { Catalogue } from "../signatures/catalogue";

/**
 * Everything known of one run, with years, duplicates and node names settled. It holds no text. What the one pass
 * counted is there at once, and so is a read of a few blocks. The `read` methods have the pool parse the blocks that
 * can hold an answer. No question changes what another is told.
 */
export interface RunIndex {
  readonly info: RunInfo;
  readonly catalogue: Catalogue;
  /** False while files are still being scanned, which are not listed yet. A new scan's owner resets it. */
  complete: boolean;
  readonly files: readonly IndexedFile[];
  readonly skipped: readonly Skipped[];
  /** An assumed year, a clock skew, something cut at a limit. */
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
  readonly tally: TestTally;
  /** Nodes, and the look-up of a single name or id. For many, await `readPods` first. */
  readonly identity: Identity;
  readonly streams: readonly LogStream[];
  /** How far a node's clock is ahead of the scheduler's, for the nodes where that is proven. */
  readonly clockOffsets: ReadonlyMap<string, number>;

  file(path: string): IndexedFile | undefined;
  sections(file: string): readonly Section[];

  /** Every shape of the run, at any level. A file that only repeats another is left out. */
  shapes(): ReadonlyMap<ShapeId, Shape>;
  /** A file's shapes, by first line. */
  shapesIn(file: string): readonly ShapeCount[];
  /** One shape in each file that has it, read a file at a time. */
  countsOf(shape: ShapeId): Iterable<ShapeCount>;

  /** The entry that holds this line. */
  entryAt(file: string, line: number): Entry | undefined;
  /** Lines as written, without their line ends. */
  lines(file: string, fromLine: number, toLine: number): string[];
  /**
   * A file's entries in line order, from a line on or within a window, each block parsed as it is reached. A window
   * leaves out entries with no time.
   */
  entries(file: string, span?: { fromLine?: number; window?: TimeWindow }): Iterable<Entry>;
  /** The first entry at or after a time, or else the last one. */
  markAt(file: string, time: number): Mark | undefined;

  /** Warnings, errors and signature matches, file by file in line order. Lines held twice count once. */
  readEpisodes(query?: EpisodeQuery): Promise<readonly Episode[]>;
  /** Entries of any level, file by file in line order. Lines held twice come once. */
  readEntries(query: EntryQuery): Promise<FoundEntries>;
  /** Pods, oldest first. One pod is always the same object. Afterwards `identity.podsOf` knows these at once. */
  readPods(query?: PodQuery): Promise<readonly Pod[]>;
  /**
   * Works an answer out once for these files, this catalogue and this program, and keeps it in the cache. It must be
   * plain JSON. `key` names the question and all else that the answer depends on.
   */
  remembered<Answer>(key: string, compute: () => Promise<Answer>): Promise<Answer>;

  /** Like `readEntries` with no limit, a few parts at a time, so that millions need no memory. */
  find(query: EntryQuery): AsyncIterable<Entry>;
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

export interface EpisodeQuery {
  /** Every log and objects file by default. A file that is asked for alone gives also what another holds too. */
  files?: readonly string[];
  /** The nodes that wrote them. Null stands for no node. */
  nodes?: readonly (string | null)[];
  shapes?: readonly ShapeId[];
  /** Only the entries within it, and those with no time. So an episode that began earlier starts inside it. */
  window?: TimeWindow;
  /**
   * How many different messages of one shape are parsed, spread over a file, 500 by default. Further ones make
   * `counted` episodes. Exact repeats are never parsed twice, and do not count against it.
   */
  perShape?: number;
  /** Entries with one of these names or ids do not count against it either, so no flood hides them. */
  ids?: readonly string[];
}

/** An entry is found when it has any of the `ids`, `needles` or `shapes`. */
export interface EntryQuery {
  /** Whole names and ids, which no letter or digit follows. The blocks' filters make these the cheapest. */
  ids?: readonly string[];
  /** Any case-sensitive text within a line. An object's entry also matches by what it is about. */
  needles?: readonly string[];
  shapes?: readonly ShapeId[];
  /** Every log and objects file by default. */
  files?: readonly string[];
  /** Skips entries known to be outside it. Entries with no time still match. */
  window?: TimeWindow;
  /** For each id, needle or shape in each file, 2,000 by default. Of more, the first and the last half are kept. */
  limit?: number;
  /** Of a shape that comes more than once a second, for 100 lines or more, it gives only the two ends. */
  foldsFloods?: boolean;
}

export interface FoundEntries {
  entries: Entry[];
  /** The entries of each id, needle and shape that has any. */
  by: Map<string | ShapeId, Entry[]>;
  /** What had more than the limit, and how many were left out. */
  cut: { key: string | ShapeId; file: string; omitted: number }[];
}

/** With neither `entities` nor `nodes`, it asks for every pod of the run, which is slow in a large one. */
export interface PodQuery {
  /** Pod names, UIDs, sandboxes, containers, addresses and namespaces. Other kinds are passed over. */
  entities?: readonly Entity[];
  /** All the pods of these nodes. */
  nodes?: readonly string[];
  /** Narrows the pods of `nodes`, or of the whole run, to those that a line ties to anything within it. */
  window?: TimeWindow;
}

export function holdsEntries({ content }: IndexedFile): boolean {
  return content === "log" || content === "objects";
}
