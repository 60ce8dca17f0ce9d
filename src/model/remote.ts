/** Where a run is stored. */
export interface RunRef {
  /** A bucket of Google Cloud Storage by its name, or one of S3 as `s3://<name>`. */
  bucket: string;
  /** The run's folder in the bucket, without a slash at either end. */
  path: string;
  job: string;
  /** Build ids exceed 2^53, so they stay strings. */
  id: string;
  pull: number | null;
  /** The address of the Deck that shows it, when known. */
  deck: string | null;
}

export interface JobRef {
  kind: "job";
  bucket: string;
  /** `logs/<job>`, or `pr-logs/directory/<job>` for a presubmit. */
  path: string;
  job: string;
  deck: string | null;
}

export interface PullRef {
  kind: "pull";
  bucket: string;
  /** `pr-logs/pull/[<repository>/]<number>`. */
  path: string;
  pull: number;
  /** Limits it to one job's runs on the pull request. */
  job: string | null;
  deck: string | null;
}

/** Something that has runs to list. */
export type RunSource = JobRef | PullRef;

export interface RunTarget {
  kind: "run";
  run: RunRef;
  /** The file or folder that the link names, relative to the run's folder in the bucket. */
  file: string | null;
  line: number | null;
}

/** What a link leads to. */
export type Target = RunTarget | RunSource;

/** `error`: Prow lost the job's pod after it started. `unknown`: the run has no readable metadata. */
export type RunState = "passed" | "failed" | "running" | "aborted" | "never-started" | "error" | "unknown";

/** What a run's metadata says, read without downloading the run. */
export interface RunSummary {
  run: RunRef;
  state: RunState;
  /** Upper case: `SUCCESS`, `FAILURE`, `ABORTED`, `ERROR` or `PENDING`. */
  result: string | null;
  /** Prow's `status.description`. */
  description: string | null;
  /** Epoch milliseconds, like `finished`. */
  started: number | null;
  finished: number | null;
  /** The commit of each `org/repo` under test, the main one first. For a presubmit, that of the base branch. */
  commits: { repo: string | null; commit: string }[];
}

export interface RunPage {
  /** Newest first. */
  runs: RunSummary[];
  /** Pass it as `before` to load more. Null on the last page. */
  next: string | null;
  /** One for each run that could not be read. */
  warnings: string[];
}

/** A Prow installation and where it keeps its runs. */
export interface ProwInstance {
  /** Deck's address, such as `https://prow.k8s.io`. */
  deck: string;
  bucket: string;
  testgrid?: string;
  /** The `org/repo` whose pull requests are stored without a repository folder. */
  defaultRepo?: string;
  /** The GitHub organisations that it tests, besides that of `defaultRepo`. */
  orgs?: string[];
  /** Earlier names of the bucket, which old links still use. */
  formerBuckets?: string[];
  /** The former bucket that still holds the runs from before the move. */
  earlierRunsIn?: string;
  /** For S3 that is not Amazon's: the address of its API. */
  endpoint?: string;
  /** For S3 that allows no anonymous listing: the address of the gcsweb that shows it, and that of its objects. */
  gcsweb?: string;
  objects?: string;
  isBuiltIn?: true;
}

/** The name of a bucket in S3, or null for one in Google Cloud Storage. */
export function s3NameOf(bucket: string): string | null {
  return bucket.startsWith("s3://") ? bucket.slice("s3://".length) : null;
}

/** The `gs://` or `s3://` address of a place in a bucket. */
export function addressOf({ bucket, path }: { bucket: string; path: string }): string {
  return `${s3NameOf(bucket) === null ? "gs://" : ""}${bucket}/${path}`;
}
