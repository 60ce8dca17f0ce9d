import type { Failure } from "./failure";
import type { RunSource, RunSummary } from "./remote";

export interface HistoryOptions {
  /** Limits it to one test: its name, or a part that tells it from the others. */
  test?: string;
  /** How many runs to look at. */
  limit?: number;
  /** A second job, such as the presubmit twin. */
  twin?: RunSource;
  signal?: AbortSignal;
  onProgress?(doneRuns: number, totalRuns: number): void;
}

/**
 * `flaky`: the test failed, then passed on a retry. `not-counted`: the run was aborted, lost, still running or never
 * started, or the test did not run in it.
 */
export type Outcome = "passed" | "failed" | "flaky" | "not-counted";

/** A failure as a run's JUnit reports give it. */
export interface ReportedFailure {
  test: string;
  kind: Failure["kind"];
  flaky: boolean;
  /** Its first lines. */
  message: string;
  /** The words of it that a person would quote. */
  reason: string;
  /** The reason with names, ids, addresses and numbers masked. */
  template: string;
}

export interface HistoryRun extends RunSummary {
  outcome: Outcome;
  /** In a test's history, only that test's. */
  failures: ReportedFailure[];
  /** What became of its JUnit. Null where it was not needed. */
  reports: "read" | "absent" | "unreadable" | null;
}

/** `bad` runs are the failed and the flaky ones. `rate` is from 0 to 1, and null when no run counts. */
export interface Rate {
  counted: number;
  bad: number;
  rate: number | null;
}

export interface CommitRange {
  /** `org/repo`, when the runs' metadata names it. */
  repo: string | null;
  from: string;
  to: string;
  url: string | null;
}

/** The point at which the job or test got worse. */
export interface Onset {
  /** The last run without the failure. It has `failures` if it failed in another way. */
  lastGood: HistoryRun;
  firstBad: HistoryRun;
  /** One for each repository whose commit differs between the two. */
  commits: CommitRange[];
  before: Rate;
  /** From the first bad run to the newest run. */
  since: Rate;
  /** Set when it has recovered: the first of the passes since, and the commits that led to it. */
  fixed: { lastBad: HistoryRun; firstGood: HistoryRun; commits: CommitRange[]; during: Rate; passes: number } | null;
  /**
   * When only some runs fail, the last passes may have had the fault and been lucky. This range starts `passes` runs
   * further back, where that chance is under 5%. Null when it would add no commit.
   */
  wider: { passes: number; commits: CommitRange[] } | null;
}

export interface FailureGroup {
  template: string;
  /** The reason of the newest failure in it. */
  example: string;
  /** The most frequent first. */
  tests: string[];
  /** Newest first. */
  runIds: string[];
}

/** `recovered`: it failed for a time, and has passed too often since for that to be luck. */
export type Verdict = "passing" | "failing" | "flaking" | "recovered" | "unknown";

export interface History {
  source: RunSource;
  /** The test's full name. */
  test: string | null;
  /** Set when only the failures with this masked reason count. */
  template?: string;
  /** Newest first. */
  runs: HistoryRun[];
  overall: Rate;
  verdict: Verdict;
  /** Null when these runs show no change: it is no worse than it was, or it began before them. */
  onset: Onset | null;
  /** The one pull request that a presubmit's failures belong to. The base branch then has no onset. */
  onlyPull: number | null;
  /** The group with the most runs first. A failed run whose reports name no failure is in none. */
  groups: FailureGroup[];
  twin: Twin | null;
  warnings: string[];
}

export interface Twin {
  history: History;
  /** The second job's groups whose masked message the first job has too. */
  shared: FailureGroup[];
  /** The shared messages are in at least half of the first job's bad runs, since the onset if there is one. */
  failsTheSameWay: boolean;
}
