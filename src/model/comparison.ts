import type { Evidence } from "./evidence";
import type { Measurement } from "./measurements";
import type { RunInfo } from "./run";

/** What a comparison needs to know of a run. It is small and plain, so the baseline can be closed once it is made. */
export interface RunProfile {
  /** The run's build id, or else the name of its folder or file. */
  name: string;
  info: RunInfo;
  /** Only a run that did not fail shows which errors are harmless. */
  failed: boolean;
  /** By component, or by file name where a file has none. */
  logs: Map<string, LogProfile>;
  /** By topic, such as `kubelet flags`. A topic that a run's files are silent on is absent. */
  setup: Map<string, SetupTopic>;
  /** Absent from a baseline that the editor kept before these were read. */
  measurements?: Measurement[];
}

export interface LogProfile {
  /** How many nodes or pods wrote it, and for how long in all. */
  writers: number;
  durationMs: number;
  /** By signature where there is one, and by message template elsewhere. */
  kinds: Map<string, Occurrences>;
}

interface Occurrences {
  count: number;
  /** Leaves out what was harmless because its component was starting. */
  afterStartup: number;
}

export interface SetupTopic {
  /** The component that a setting belongs to, so that one change to several components is one row. */
  component: string | null;
  /** How many logs or files told of it. */
  sources: number;
  /** Each setting's values, sorted. Nodes may disagree. */
  settings: Map<string, string[]>;
}

/**
 * How a kind of line stands against the baseline. `late`: the baseline has it only at start-up. `frequent`: far more
 * often than there. `unknown`: the baseline lacks the log.
 */
export type Standing = "new" | "late" | "frequent" | "usual" | "unknown";

export interface NewError extends Evidence {
  standing: Standing;
}

export interface Change {
  what: string;
  /** Null where the run does not set it. */
  before: string | null;
  after: string | null;
  /** The page of a commit range. */
  url?: string;
}

export interface Comparison {
  baseline: Pick<RunProfile, "name" | "failed"> & Pick<RunInfo, "job" | "started" | "result">;
  /** Warnings too; most telling first, one for each kind. */
  newErrors: NewError[];
  changes: Change[];
  /** Why this baseline may mislead. */
  warnings: string[];
  /** What could not be compared, or was cut. */
  notes: string[];
}

/** What "what changed" compares, which takes no reading of errors. */
export type RunSetup = Omit<RunProfile, "logs">;
