export type Level = "debug" | "info" | "warning" | "error" | "fatal";

/** A time as one line states it. The run settles what it leaves out. */
export interface Stamp {
  /**
   * `absolute`: `ms` is epoch time. `zoneless`: the wall clock, read as if it were UTC. `yearless`: the same, placed
   * in the leap year 2000. `boot`: `ms` counts from the machine's start.
   */
  clock: "absolute" | "zoneless" | "yearless" | "boot";
  ms: number;
}

/** One logical record, perhaps several lines, as its file alone tells it. */
export interface RawEntry {
  /** 1-based and inclusive, like `endLine`. */
  line: number;
  endLine: number;
  /** The line to show for the entry: the kill in an OOM report, the reason or message of an object, else the first. */
  tellingLine: number;
  stamp: Stamp | null;
  level: Level | null;
  host: string | null;
  component: string | null;
  /** The writer's source location, such as `kubelet.go:77`. */
  source: string | null;
  /** What follows the innermost header, fields included, without colour codes. Further lines follow after `\n`. */
  message: string;
  /** Ids that belong to the entry but that its message does not spell, such as the pod of a container status. */
  about?: Entity[];
}

/** A line of a run. `file` is relative to the run's folder, with `/`, and `line` is 1-based. */
export interface LineRef {
  file: string;
  line: number;
}

/** A line with its time, in epoch milliseconds. */
export interface Mark extends LineRef {
  time: number | null;
}

/** An entry placed in its run. `line` is the telling line, and `text` is that line without colour codes. */
export interface Entry extends Mark {
  startLine: number;
  endLine: number;
  text: string;
  level: Level | null;
  /** The node that wrote it, or that an event names as its source. */
  node: string | null;
  component: string | null;
  source: string | null;
  message: string;
  shape: ShapeId;
  about?: Entity[];
  /** How many of its shape follow it, where a search left out the middle of a flood. */
  skipped?: number;
}

/**
 * Equal for the lines that one statement of a program writes, on any node and in any run. It is a hash. For klog's
 * info lines it stands for `file.go:line`, and for other info lines for their first words. For a warning, an error or
 * a line of no known format it stands for all the words, without names, ids and numbers.
 */
export type ShapeId = number;

/** Epoch milliseconds, inclusive. */
export interface TimeWindow {
  from: number;
  to: number;
}

export interface Entity {
  kind: EntityKind;
  value: string;
}

/**
 * - `pod`: `namespace/name`, or the bare name where the text gives no namespace.
 * - `uid`: a pod's UID, with dashes even where a cgroup path has underscores; 32 hex digits for a static pod.
 * - `sandbox`, `container`: 64 hex digits. An id whose line does not say which it is counts as a container.
 * - `address`: `ip` or `ip:port`, with an IPv6 address in brackets when it has a port.
 * - `object`: `kind/namespace/name`. The kind is singular and lower case. The namespace may be empty.
 */
export type EntityKind =
  "node" | "namespace" | "pod" | "uid" | "sandbox" | "container" | "image" | "address" | "object";
