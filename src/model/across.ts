import type { Cause, Confidence, Place } from "./answers";
import type { Change } from "./comparison";
import type { CommitRange, History, Rate } from "./history";
import type { JobRef, PullRef, RunRef, RunSource, RunSummary } from "./remote";
import type { TextQuery } from "./search";
import type { Owner } from "./signature";

/** What every question across runs takes. */
export interface AcrossOptions {
  /** The most to download of one run. Metadata, the build log and JUnit come whatever their size. */
  budgetBytes?: number;
  /** The user's own signature files, weakest first. */
  signatureFiles?: readonly string[];
  signal?: AbortSignal;
  onProgress?(progress: AcrossProgress): void;
}

/** The total grows while the question learns which runs it needs. */
export interface AcrossProgress {
  doneRuns: number;
  totalRuns: number;
  bytes: number;
}

/** What an answer cost, and what it lacks. */
export interface Coverage {
  /** Of runs' files, as the bucket stores them. Listings and remembered runs count nothing. */
  bytesFetched: number;
  /** Whole sentences, such as that a run has expired. */
  warnings: string[];
}

export interface FingerprintedCause extends Cause {
  /** The same for one fault in any run, whatever the names, ids, nodes and times. */
  fingerprint: string;
}

/** What one red run is remembered by. */
export interface RunCauses {
  /** The best cause of each failure, best first. */
  causes: FingerprintedCause[];
  /** `explains` points into these. `template` is the masked reason. */
  failures: { test: string; flaky: boolean; template: string }[];
}

export interface CauseGroup {
  /** As in its newest run, like `signature`, `owner` and `example`. */
  title: string;
  fingerprint: string;
  /** Build ids, newest first. */
  runs: string[];
  signature: string | null;
  owner: Owner | null;
  /** The middle one of its runs' confidences. */
  confidence: Confidence;
  /** Of the runs that passed, or were red and could be read. */
  rate: Rate;
  /** The same from its first run on. */
  since: Rate;
  first: RunSummary;
  last: RunSummary;
  /** The newest run before `first` that counts. Null when `first` is the oldest. */
  before: RunSummary | null;
  /** Between `before` and `first`. None when only one pull request has the cause. */
  commits: CommitRange[];
  /** More runs before `first` are without it than its later rate makes credible. */
  hasClearStart: boolean;
  /** The gates, flags, versions and job settings that differ between `before` and `first`. Null when not compared. */
  changes: Change[] | null;
  /** The pull request that all its runs belong to. */
  onlyPull: number | null;
  /** The most frequent first. */
  tests: string[];
  /** The root line, in `last`. */
  example: Place | null;
  /** In the second job, when one was given. */
  inTwin: Rate | null;
}

export interface CauseHistory extends History, Pick<Coverage, "bytesFetched"> {
  /** The one with the most runs first. A run with two faults is in two. */
  causes: CauseGroup[];
  /** The build ids of red runs in which no cause was found, and of those that could not be read. */
  unexplained: string[];
  unread: string[];
}

export type PullVerdict = "only-here" | "seen-elsewhere" | "unknown";

export interface PullJob {
  job: string;
  id: string;
  run: RunRef;
  cause: FingerprintedCause | null;
  verdict: PullVerdict;
  /** The counts behind the verdict. */
  reason: string;
  /** `wait`: the fault is someone else's, and a retest would meet it again. `look`: the evidence does not say. */
  action: "retest" | "fix" | "wait" | "look";
  /** The runs that have the cause, among those that count. */
  thisPull: Rate;
  otherPulls: Rate;
  /** Null when no job was found that tests the base branch. */
  base: (Rate & { job: string }) | null;
  /** The newest few runs elsewhere that have the cause. */
  examples: RunRef[];
}

export interface PullTriage extends Coverage {
  pull: PullRef;
  /** One for each job whose latest run is red. */
  jobs: PullJob[];
  /** The latest run of every other job. */
  otherJobs: RunSummary[];
  /** Markdown, to paste into the pull request. */
  comment: string;
}

export interface RunMatches {
  count: number;
  /** The earliest matching line. */
  first: Place | null;
}

export interface SearchedRun extends RunMatches, Pick<RunSummary, "run" | "state" | "result" | "started"> {
  job: string;
  id: string;
  /** False for a run that is still going or could not be read. Its count then says nothing. */
  searched: boolean;
}

export interface SearchAcross extends Coverage {
  source: RunSource;
  query: TextQuery;
  /** Newest first. */
  runs: SearchedRun[];
  /** `bad` counts the runs that have a match. */
  inFailed: Rate;
  inPassed: Rate;
  /** The oldest run that has a match, and the commits since the searched run before it. */
  first: { run: RunSummary; before: RunSummary | null; commits: CommitRange[] } | null;
}

export interface DigestCause extends Pick<CauseGroup, "title" | "fingerprint" | "signature" | "owner" | "confidence"> {
  /** How many runs it cost, in all jobs. */
  cost: number;
  /** No job has it in the older half of its runs. */
  isNew: boolean;
  /** The job that it cost most first. */
  jobs: (Pick<CauseGroup, "runs" | "rate" | "first" | "last" | "onlyPull"> & { job: JobRef })[];
}

export interface Digest extends Coverage {
  /** The one that cost the most runs first. */
  causes: DigestCause[];
  /** `rate` counts red runs. It is null for a job that could not be listed. */
  jobs: { job: JobRef; rate: Rate | null; unexplained: string[]; unread: string[] }[];
}
