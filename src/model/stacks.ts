/** One call in a stack. `line` is where the log prints its source location. */
export interface Frame {
  /** With its import path, and without its arguments. */
  call: string;
  /** Such as `/go/src/example.com/shop/queue.go:35`. */
  location: string;
  line: number;
}

export interface Stack {
  goroutine: number | null;
  /** The runtime's reason for the wait, or in a race report the access: `Previous write`. */
  state: string;
  /** The runtime states this only for waits of a minute or more. */
  minutes: number | null;
  line: number;
  endLine: number;
  /** Innermost first. */
  frames: Frame[];
  createdBy: Frame | null;
}

/** Stacks that Go or Ginkgo printed together. */
export interface Dump {
  kind: "timeout" | "crash" | "progress" | "race" | "stacks";
  /** What the line that opens it says, such as `panic: test timed out after 10m0s`. */
  opening: string;
  line: number;
  endLine: number;
  /** The tests that `go test` lists as running, or the step that Ginkgo was at, with how long each had run. */
  running: { name: string; took: string }[];
  stacks: Stack[];
}

/** Goroutines that are in the same state, with the same stack. */
export interface StackGroup {
  count: number;
  /** Such as `waits on a mutex for 2 min in queue.(*Queue).Len (queue.go:27)`. */
  text: string;
  /** The line of its first frame in the project. */
  line: number;
}

export interface DumpSummary extends Pick<Dump, "kind" | "line" | "endLine"> {
  /** One line: the test's goroutine, what it waits on, for how long, and where. */
  headline: string;
  /** The headline names the culprit: both sides of a race, or a test that used up the time. */
  isSure: boolean;
  /** The stacks to read first, each with the line of its first frame in the project. */
  leads: { text: string; line: number }[];
  goroutines: number;
  /** The other goroutines: those in the project first, and then the most numerous. */
  groups: StackGroup[];
  /** The stretches of stacks that hold no lead. */
  folds: { fromLine: number; toLine: number }[];
}
