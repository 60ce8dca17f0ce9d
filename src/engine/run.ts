import type { RunProfile } from "../model/comparison";
import type { Answer, Args, Question } from "./questions";

/** One run, indexed in the background. Every rejection but a cancellation is an `Error` with one clear line. */
export interface OpenRun {
  /** The folder, file or archive that was opened. */
  readonly path: string;
  readonly status: RunStatus;
  /**
   * Answers from the newest index, which is partial during the first scan. Aborting the signal rejects with its reason.
   */
  ask<Q extends Question>(question: Q, args: Args<Q>, signal?: AbortSignal): Promise<Answer<Q>>;
  /** Resolves when the scans asked for so far have ended, and rejects if the last one failed. */
  ready(): Promise<void>;
  /**
   * Scans what has arrived or changed and reads the signature files again, or these others from now on. Until that is
   * done, answers come from the last index. `status` and `ready` tell how it went.
   */
  refresh(signatureFiles?: readonly string[]): void;
  /** From now on, answers compare this run with the `profile` of another, or with null they no longer do. */
  compareWith(baseline: RunProfile | null): void;
  /** Calls the listener whenever an answer may have changed. Returns a function that stops the calls. */
  onChange(listener: () => void): () => void;
  onStatus(listener: (status: RunStatus) => void): () => void;
  /** Stops scanning and frees the run's workers. Questions still open are rejected with an `AbortError`. */
  close(): Promise<void>;
}

export type RunStatus =
  | { state: "indexing"; doneBytes: number; totalBytes: number }
  | { state: "ready" }
  | { state: "failed"; message: string };

export interface RunOptions {
  /** The folder that the build writes, which holds the workers and the built-in catalogue. */
  distDir: string;
  /** `cacheFolder()` by default. */
  cacheDir?: string;
  /** The user's own signature files, weakest first. One that cannot be read is among the `signatureProblems`. */
  signatureFiles?: readonly string[];
  /** The run to compare with from the start. */
  baseline?: RunProfile | null;
}
