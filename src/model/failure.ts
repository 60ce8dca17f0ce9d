import type { Entity, Mark, TimeWindow } from "./entry";

/** A test or step that failed, however many files and summaries repeat it. */
export interface Failure {
  test: string;
  /**
   * `setup`: a suite's set-up or teardown node. `build`: compile, lint, make or shell. `step`: a harness step.
   * `measurement`: a missed objective. `job`: Prow's own pod, its clone or its time limit.
   */
  kind: "test" | "setup" | "build" | "step" | "measurement" | "job";
  framework: "ginkgo" | "go-test" | null;
  /** The Go package of a `go test` failure. */
  goPackage: string | null;
  /** It failed, then passed on a retry. */
  flaky: boolean;
  /** It did not fail the job: a later step, such as a gather or a summary, reported it, or the test only informs. */
  incidental: boolean;
  /** Every failed attempt, the first one first. */
  attempts: [Attempt, ...Attempt[]];
}

export interface Attempt {
  /** The line that states the failure, such as `[FAILED] Timed out after 60s.` or `--- FAIL: TestX`. */
  at: Mark;
  message: string;
  /** The words of it that a person would quote, on one line. They stand at the first of `reasons`, or else at `at`. */
  reason: string;
  /** The reason only says that something failed, as `exit status 1` and `Timed out after 60s.` do. */
  isWrapper: boolean;
  /** The last step that a spec announced, and the complaints with which that step's output ends. */
  doing?: string;
  /** The spec itself had ended, and what failed was its clean-up. */
  inCleanUp?: boolean;
  /** The lines of `at.file` that hold this attempt's output. */
  block: { fromLine: number; toLine: number };
  /** From the attempt's start to its failure, leaving out the dump that follows. */
  window: TimeWindow | null;
  /** The line of `at.file` from which on a log dump or a teardown prints. Nothing from there on is the cause. */
  aftermathLine?: number;
  /** What the message names, in its order. */
  named: Entity[];
  /**
   * What the rest of the attempt's own output names, nearest to the failure first. Dumps of whole nodes are left out.
   */
  mentioned: Entity[];
  /**
   * Lines that say why, best first: a compiler's errors, a test's last message, the leaked resources, a missed limit.
   */
  reasons: Mark[];
}

/** A test or step in a log, passed or not, for the outline and for folding. */
export interface Section {
  name: string;
  status: "passed" | "failed" | "skipped" | "step";
  fromLine: number;
  toLine: number;
  window: TimeWindow | null;
  children: Section[];
}

/** How many tests the run's reports count. */
export interface TestTally {
  passed: number;
  failed: number;
  skipped: number;
}
