import type { Comparison } from "./comparison";
import type { Entity, Level } from "./entry";
import type { Evidence, Place } from "./evidence";
import type { Fact } from "./facts";
import type { Failure } from "./failure";
import type { RunInfo, Skipped } from "./run";
import type { Owner, Role } from "./signature";

export type { Evidence, Place };

export type Confidence = "high" | "medium" | "low";

export interface Cause {
  title: string;
  signature: string | null;
  confidence: Confidence;
  /** The node that the fault struck, or else the failing pod's node. */
  node: string | null;
  pod: string | null;
  owner: Owner | null;
  /** Indexes into the run's failures. */
  explains: number[];
  /** From root to symptom, six at most. */
  evidence: Evidence[];
  /** What to check or do next. */
  next: string | null;
  /** What the run itself answers of that. They are looked up after the ranking, which has none. */
  facts?: Fact[];
}

export interface FailureSummary {
  test: string;
  kind: Failure["kind"];
  flaky: boolean;
  /** The first lines of its message. */
  message: string;
  /** The words of its message that a person would quote, on one line. */
  reason: string;
  /** The line that holds them. */
  reasonAt: Place | null;
  /** It did not fail the job: a later step, such as a gather or a summary, reported it, or the test only informs. */
  incidental: boolean;
  at: Place | null;
  attempts: Place[];
  /** Where a test that ran out of time was waiting. */
  stack?: Fact;
}

export interface FileSummary {
  file: string;
  /** Bytes as stored. */
  size: number;
  lines: number;
  /** Lines of entries that have a time. */
  timed: number;
  errors: number;
  node: string | null;
  component: string | null;
}

export interface Triage {
  run: RunInfo;
  failures: FailureSummary[];
  /** Best first. */
  causes: Cause[];
  files: FileSummary[];
  skipped: Skipped[];
  /** What would settle it, but is not in the run. */
  missing: string[];
  /** What a reader should know of the reading itself: an assumed year, a clock skew, something cut. */
  notes: string[];
  comparison: Comparison | null;
}

/** What a code lens says and where it leads, best first. */
export interface Lens {
  /** Set on a failure that has a likely cause. */
  cause: { title: string; confidence: Confidence; evidence: Evidence[] } | null;
  /** Says what the first related event is, and how long before or after. */
  relatedTitle: string | null;
  related: Evidence[];
}

export interface Explained {
  line: number;
  time: string | null;
  level: Level | null;
  message: string;
  entities: Entity[];
  signature: { id: string; title: string; role: Role; meaning: string; next: string; source: string } | null;
}

/** What a hover says of an entry. */
export interface Hint extends Explained {
  /** Whole sentences on what this run knows: whether it is harmless here, how often it occurs, since when and where. */
  inThisRun: string[];
  /** The first few of the line's related events. Null when finding them would keep the hover waiting. */
  related: Evidence[] | null;
}
