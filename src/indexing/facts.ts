import type { FailureFacts } from "../failures/facts";
import type { Clock } from "../log/clock";
import type { Entity, Level, RawEntry, ShapeId, Stamp, TimeWindow } from "../model/entry";
import type { ClusterNode, Tie } from "../model/identity";
import type { RunFile } from "../model/run";
import type { IndexedFile } from "./runIndex";

// What is learnt of one file without looking at any other. All of it is plain data, since it is cached.

/** What the start of a file tells, before it is scanned. */
export interface Survey {
  textPath: string;
  textSize: number;
  /** Changes whenever the text is written, even when its size and its date are kept. */
  version: string;
  /** Why the text is only a part of the file. */
  problem: string | null;
  content: IndexedFile["content"];
  mayHoldFailures: boolean;
  /** Objects and a test's output tell of other machines and programs than the one that saved them. */
  quotesOthers: boolean;
  /** The pattern of what stands before each line of a log, where no known format covers it. */
  prefix: string | null;
  clockClues: ClockClues;
  /** What the file says of the machine that it came from. */
  machine: { name: string | null; addresses: string[] } | null;
}

export interface ClockClues {
  /** The first time that states its year. */
  dated: number | null;
  /** The first time that does not state its zone. */
  local: Stamp | null;
  zoneOffsetMs: number | null;
  /** When the machine started, by its own wall clock. */
  boot: Stamp | null;
}

/** A stretch of a file that one worker scans. Both ends move forward to the start of an entry. */
export interface PartJob {
  file: RunFile;
  survey: Survey;
  clock: Clock;
  from: number;
  to: number;
  frame?: Frame;
}

/** What makes a stretch of a long list of objects a document of its own. */
export interface Frame {
  before: string;
  after: string;
  linesBefore: number;
}

/** A line, counted from the start of its part, and its time. */
export interface Spot {
  line: number;
  time: number | null;
}

/** Who wrote an entry, as its line and its file's name spell it. */
export interface Writer {
  host: string | null;
  component: string | null;
}

/** The little that every opening of a run needs of a part. */
export interface PartSummary {
  lines: number;
  timed: number;
  errors: number;
  window: TimeWindow | null;
  streams: StreamFacts[];
  /** The rows of its shapes point into this. */
  writers: Writer[];
  /** How many of its entries may be in an episode, state a tie, or hand a pod over. */
  notable: { episodes: number; ties: number; handovers: number };
  nodes: ClusterNode[];
  /** What could not be read. */
  problems: string[];
  /** What was cut at a limit, each to follow the file's name. */
  notes: string[];
}

/** The bulk, which stays in the cache until a question needs it. */
export interface PartDetail {
  /** `to` is where the last block ends. */
  blocks: { list: Block[]; to: number };
  /** The ids and shapes of each cell, as `assembly/ids.ts` hashes them. */
  filters: Int32Array;
  /** Rows of `ShapeTable` and of `NotableList`. */
  shapes: Float64Array;
  notables: Float64Array;
  /** The sorted hashes of the names that its ties may have. It is empty when they were too many to keep. */
  tokens: Uint32Array;
  handovers: Handover[];
  /** A dump cannot be parsed from the middle, so its entries are kept, a `ShapedEntry` on each line, and its ties. */
  objects: Uint8Array;
  ties: SeenTie[];
}

export interface ShapedEntry {
  shape: ShapeId;
  raw: RawEntry;
}

/** What the readers of test output and of reports found in a whole file. */
export interface Verdicts {
  failures: FailureFacts;
  nodes: ClusterNode[];
}

export interface StreamFacts extends Writer {
  entries: number;
  /** The first message's hash, which shows that two files hold the same log. */
  opening: number;
  /** The earliest and the latest entry. */
  first: Spot;
  last: Spot;
  /** The first and the last timed entry in file order, for the pause between two parts. */
  ends: [Spot, Spot] | null;
  gaps: Gap[];
  histogram: Histogram;
}

export interface Gap<At extends Spot = Spot> {
  before: At;
  after: At;
}

/** Counts in buckets that are aligned to the epoch, so that two histograms add up exactly. */
export interface Histogram {
  bucketMs: number;
  firstBucket: number;
  entries: number[];
  errors: number[];
}

/** A place where reading can start, and the times of the entries up to the next one. */
export interface Block {
  offset: number;
  line: number;
  earliest: number | null;
  latest: number | null;
  hasUntimed: boolean;
}

/** Repeats with no long pause between them. Bursts that keep a rhythm become one episode. */
export interface Burst extends Writer {
  /** The same for every repeat of one signature or template on one subject. */
  key: string;
  signature: string | null;
  fields: Record<string, string>;
  template: string;
  shape: ShapeId;
  level: Level | null;
  entities: Entity[];
  first: Spot;
  last: Spot;
  count: number;
  /** The pause before its last repeat. */
  lastPauseMs: number | null;
  /** Its entries were counted and not read. */
  counted: boolean;
}

/** A pod passes from the scheduler to a kubelet. `host` is the node that takes it. */
export interface Handover {
  step: "bound" | "arrived";
  host: string | null;
  pod: string;
  time: number;
}

/** A tie, with the first and the last line that state it. */
export interface SeenTie {
  /** Tells it from the other ties of its part, whichever question it was read for. */
  id: number;
  tie: Tie;
  /** Set when the writer only speaks of its own node's pods. */
  localTo: { host: string | null } | null;
  first: Spot;
  lastTime: number | null;
}
