import type { Confidence } from "./answers";
import type { LineRef, TimeWindow } from "./entry";
import type { Activity } from "./episode";

export interface TimelineQuery {
  /** Which of the run's causes to draw. By default the best one for `at`, or else the best of all. */
  cause?: number;
  /** The line that the user came from. In a failure's output, or at the root of a cause, it chooses that one. */
  at?: LineRef;
  /** Keeps the nodes whose name holds this text. */
  node?: string;
  component?: string;
  /** By default harmless episodes are left out. */
  level?: "errors" | "problems" | "all";
  /** Keeps the items that hold this text, in any case. */
  text?: string;
  /** How many nodes get a lane. */
  nodeLimit?: number;
}

export interface Timeline {
  /** False while files are still being scanned. */
  complete: boolean;
  /** All the time that the run's files cover, or null when no line has a time. */
  extent: TimeWindow | null;
  /** The failure with what led to it, or else the whole extent. */
  opening: TimeWindow | null;
  failures: number;
  causes: { title: string; confidence: Confidence }[];
  /** The position in `causes` of the one whose chain is drawn. */
  cause: number;
  /** From root to symptom. Step numbers count from 1. */
  chain: ChainStep[];
  /** The tests, the implicated node, the control plane, and then the other nodes. */
  lanes: Lane[];
  /** How many nodes have no lane because of `nodeLimit`. */
  foldedNodes: number;
  /** What `TimelineQuery.component` can be. */
  components: string[];
  /** What would be drawn if its line had a time. */
  untimed: (LineRef & { label: string })[];
  /** What was cut, in whole sentences. */
  notes: string[];
}

export interface ChainStep extends LineRef {
  time: number | null;
  why: string;
  /** Who wrote it, such as `node-b/kubelet`. */
  source: string;
}

export interface Lane {
  kind: "tests" | "control-plane" | "node" | "cluster" | "folded";
  label: string;
  /** The drawn cause struck this node. */
  implicated: boolean;
  rows: Row[];
}

/** The tests, the state of a node, or what one component wrote. */
export interface Row {
  label: string;
  /** The logs behind it, oldest first. */
  files: string[];
  activity: Activity[];
  items: Item[];
}

/**
 * - `failed`: the span of a test or step that failed. `failure`: the line at which it did.
 * - `outage`: a node that is NotReady or unheard of. `removal`: a node that is taken away.
 * - `silence`: a log that stops, or a request that is not answered.
 * - `evidence`: an ordinary line that is a step of the chain.
 */
export type ItemKind =
  | "passed"
  | "failed"
  | "failure"
  | "outage"
  | "removal"
  | "silence"
  | "restart"
  | "error"
  | "warning"
  | "harmless"
  | "evidence";

/** A bar, or a mark when it has no length. It leads to its first line. */
export interface Item extends LineRef, TimeWindow {
  kind: ItemKind;
  label: string;
  /** What it is about, or how it ended. */
  detail: string;
  count: number;
  /** Its number in the chain. */
  step?: number;
}

/** The moment of the editor's cursor. */
export interface Cursor extends LineRef {
  time: number;
}

/** What a hover adds to an item. It is read from disk, so the page asks for one at a time. */
export interface Explanation extends LineRef {
  text: string;
  meaning: string | null;
}

/** What the page starts from, and what VS Code keeps for it across a restart. */
export interface PageState {
  root: string;
  query: TimelineQuery;
  /** Null until it has been drawn. */
  view: TimeWindow | null;
}

export type ToPage =
  | { type: "timeline"; title: string; timeline: Timeline }
  | { type: "openOn"; at: LineRef }
  | { type: "cursor"; cursor: Cursor | null }
  | { type: "explanation"; explanation: Explanation }
  | { type: "error"; message: string };

export type FromPage =
  | { type: "query"; query: TimelineQuery }
  | { type: "open"; at: LineRef }
  | { type: "openAtTime"; files: string[]; time: number }
  | { type: "explain"; at: LineRef };
