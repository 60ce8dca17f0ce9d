import type { SignatureProblem } from "../model/signature";
import type { Catalogue } from "../signatures/catalogue";
import type { RunIndex } from "./runIndex";

export interface IndexOptions {
  catalogue: Catalogue;
  cacheDir: string;
  /** What the cache may hold before the runs that were used longest ago are dropped. 4 GiB by default. */
  cacheLimitBytes?: number;
  /** The build of `assembly/`. */
  kernelFile: string;
  /** The bundle that works out the answers. Without it, none is remembered on disk. */
  programFile?: string;
  /** The bundle of `scanWorker.ts`. Without it, files are scanned on the calling thread. */
  scanWorkerFile?: string;
  /** Thresholds that change no answer, so that tests can take a small run down the paths of a large one. */
  tuning?: { partBytes?: number; msPerThread?: number };
  /** Stops the scan, and later the workers that answer questions. */
  signal?: AbortSignal;
  onProgress?(doneBytes: number, totalBytes: number): void;
  /**
   * For a run that stays open. It gets an index of the files scanned so far: first the metadata, build logs and
   * reports, then ever more. The calling thread stays free for questions.
   */
  onPartial?(index: RunIndex): void;
  /** A worker's copy of the catalogue stopped one of the user's signatures. */
  onRunaway?(problem: SignatureProblem, id: string): void;
}
