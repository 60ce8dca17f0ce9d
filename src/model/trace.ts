import type { Place } from "./answers";
import type { Entity, Level } from "./entry";

export interface TraceRequest {
  what: Entity | string;
  limit?: number;
  /** For a person, a time that is cut to the second goes to the end of it. A script needs times that never fall. */
  wholeSecondsLast?: boolean;
}

/** Every entry about one thing, under any of its ids. */
export interface Trace {
  /** Such as `pod kube-system/coredns-0` or `node node-b`. */
  title: string;
  /** The pods that held the name or id, oldest first. */
  pods: TracedPod[];
  /** In time order, then those that have no time. */
  entries: TraceEntry[];
  /** What was cut, in whole sentences. */
  notes: string[];
}

export interface TracedPod {
  name: string;
  uid: string | null;
  node: string | null;
  steps: TraceStep[];
  /** The logs that its containers wrote, which `entries` does not repeat. */
  logs: string[];
}

export interface TraceStep {
  name: string;
  outcome: "done" | "failed" | "unfinished";
  durationMs: number | null;
  start: Place;
  end: Place | null;
  /** The line to open: the error of a step that failed, and otherwise its start. */
  at: Place;
  /** Why it failed or how it ended, in a few words, such as `OOM-killed, exit code 137`. */
  detail: string | null;
}

export interface TraceEntry extends Place {
  /** Which holder of the name it is about. */
  uid: string | null;
  /** A short name for the writer, such as `node-b/kubelet`. */
  source: string;
  level: Level | null;
  /** What an object's entry says, which its one line of JSON or YAML may not. Null for a log's. */
  summary: string | null;
  /** A further line of the entry above, listed because it names the subject too. */
  continuation: boolean;
}

/** A name or id in a line. Columns are 0-based, and the end is exclusive. */
export interface IdAt {
  entity: Entity;
  fromColumn: number;
  toColumn: number;
  /** Whose it is, such as `Sandbox of pod web/api-0 on node-b`. Null when the run ties it to nothing. */
  owner: string | null;
}

/** A line that spells an id, and where in `text`. */
export interface Reference extends Place {
  fromColumn: number;
  toColumn: number;
}
