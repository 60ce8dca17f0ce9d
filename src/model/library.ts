import type { Triage } from "./answers";
import type { ProwInstance, RunSummary } from "./remote";
import type { RunInfo, Skipped } from "./run";

export interface LibrarySettings {
  /** How much of a run a fetch takes. Metadata, the build log and JUnit come whatever their size. */
  budgetBytes?: number;
  /** Prow instances besides the built-in ones. */
  instances?: ProwInstance[];
  /** Takes the place of `HTTPS_PROXY` and `HTTP_PROXY`. */
  proxy?: string;
  /** Adds to `NO_PROXY`. */
  noProxy?: string[];
  /** Sent with each request to the proxy, as `Proxy-Authorization`. */
  proxyAuthorization?: string;
  /** The program's `https` finds the proxy and the certificates by itself, as VS Code's does. */
  platformFindsProxy?: boolean;
}

/** A run on this machine. */
export interface StoredRun {
  folder: string;
  /** Null for a folder that the user added. */
  summary: RunSummary | null;
  /** The metadata of an archive that the user added, which cannot be read again without unpacking it. */
  info?: RunInfo;
  /** False while a fetch is going, and after one that was cancelled or failed. Fetching again resumes it. */
  complete: boolean;
  /** When it was added or last fetched, in epoch milliseconds. */
  storedAt: number;
}

/** A file that the bucket has and the run's folder lacks. */
export interface LeftOutFile {
  /** Relative to the run's folder, with `/`. */
  path: string;
  /** Bytes as the bucket stores them. */
  size: number;
}

/** The totals grow while the fetch learns what the run holds. */
export interface FetchProgress {
  doneFiles: number;
  totalFiles: number;
  doneBytes: number;
  totalBytes: number;
}

export interface FetchOptions {
  /** The folder to use as the run's root, in place of one in the store. */
  out?: string;
  /** Takes everything, whatever the budget. */
  all?: boolean;
  budgetBytes?: number;
  /** A file or folder to take first, whatever the budget: the `file` of a link's target. */
  file?: string | null;
  signal?: AbortSignal;
  onProgress?(progress: FetchProgress): void;
  /** Metadata, the build log, JUnit and `file` are on disk. `file` is its local path, or null if it is no file. */
  onOpenable?(opened: { folder: string; file: string | null }): void;
  /** Triages what has arrived so far, so that the nodes it implicates come next. */
  triage?(folder: string, signal: AbortSignal): Promise<Triage>;
}

export interface BaselineOptions extends Pick<FetchOptions, "budgetBytes" | "signal" | "onProgress"> {
  /** The `component` of each of the failed run's files. */
  components: (string | null)[];
}

export interface FetchResult {
  folder: string;
  summary: RunSummary;
  /** The run's files that are now in the folder, and their size on disk. */
  files: number;
  bytes: number;
  /** How many of them this fetch had to download. */
  downloaded: number;
  leftOut: LeftOutFile[];
  skipped: Skipped[];
  /** Whole sentences for the user, such as that the run is still going. */
  warnings: string[];
}
