import { setMaxListeners } from "node:events";
import { throttle } from "es-toolkit";
import pLimit from "p-limit";
import { FetchError } from "../model/fetchError";
import type { FetchProgress } from "../model/library";
import type { Skipped } from "../model/run";
import type { Storage } from "../prow/storage";
import type { RunFolder } from "./runFolder";
import type { RemoteFile } from "./runListing";

const PARALLEL_DOWNLOADS = 16;
const PROGRESS_INTERVAL_MS = 100;
/** One bad object should not keep the others from arriving, but this many means that the trouble is general. */
const MAX_FAILED_FILES = 4;

/** Downloads files into a run's folder, in the order given, and keeps the count. */
export class Transfer {
  readonly skipped: Skipped[] = [];
  readonly totals = { files: 0, bytes: 0, downloaded: 0 };
  /** Of the files that were downloaded, as the bucket stores them. */
  downloadedBytes = 0;
  readonly #progress: FetchProgress = { doneFiles: 0, totalFiles: 0, doneBytes: 0, totalBytes: 0 };
  readonly #limit = pLimit(PARALLEL_DOWNLOADS);
  readonly #taken = new Map<string, Promise<void>>();
  readonly #failures: FetchError[] = [];
  readonly #stop = new AbortController();
  readonly #report = throttle(() => this.options.onProgress?.({ ...this.#progress }), PROGRESS_INTERVAL_MS);
  /** Fires when the user cancels, or when the transfer cannot go on. */
  readonly signal: AbortSignal;

  constructor(
    private readonly storage: Storage,
    private readonly folder: RunFolder,
    private readonly options: { signal?: AbortSignal; onProgress?(progress: FetchProgress): void },
  ) {
    this.signal = AbortSignal.any([this.#stop.signal, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(0, this.signal);
  }

  has(file: RemoteFile): boolean {
    return this.#taken.has(file.path);
  }

  /** Queues the files. The promise never rejects: `signal` and `finish` tell of failures. */
  async take(files: RemoteFile[]): Promise<void> {
    for (const file of files.filter((file) => !this.has(file))) {
      this.#progress.totalFiles++;
      this.#progress.totalBytes += file.size;
      this.#taken.set(
        file.path,
        this.#limit(() => this.#receive(file)),
      );
    }
    await Promise.all(files.map((file) => this.#taken.get(file.path)));
  }

  stop(reason: unknown): void {
    this.#stop.abort(reason);
  }

  /** Waits until nothing is being written, and throws if a file did not arrive. */
  async finish(): Promise<void> {
    await Promise.all(this.#taken.values());
    this.#report.cancel();
    await this.folder.partials.removeFolderIfEmpty();
    this.signal.throwIfAborted();
    if (this.#failures[0]) throw this.#failures[0];
    this.options.onProgress?.({ ...this.#progress });
  }

  async #receive(file: RemoteFile): Promise<void> {
    if (this.signal.aborted) return;
    let counted = 0;
    const onBytes = (total: number): void => {
      const bytes = Math.min(total, file.size);
      this.#progress.doneBytes += bytes - counted;
      counted = bytes;
      this.#report();
    };
    try {
      const outcome = await this.folder.receive(this.storage, file.object, file.path, { signal: this.signal, onBytes });
      if ("skipped" in outcome) {
        this.skipped.push({ file: file.path, reason: outcome.skipped });
      } else {
        this.totals.files++;
        this.totals.bytes += outcome.size;
        if (outcome.downloaded) this.totals.downloaded++;
        if (outcome.downloaded) this.downloadedBytes += file.size;
      }
      this.#progress.doneFiles++;
      onBytes(file.size);
    } catch (error) {
      this.#fail(file, error);
    }
  }

  #fail(file: RemoteFile, error: unknown): void {
    if (error instanceof Error && "code" in error && error.code === "ENAMETOOLONG") {
      this.skipped.push({ file: file.path, reason: "its path is too long for this system" });
    } else if (error instanceof FetchError && (error.kind === "server" || error.kind === "private")) {
      this.#failures.push(new FetchError(error.kind, `Could not download ${file.path}: ${error.message}`));
      if (this.#failures.length >= MAX_FAILED_FILES) this.stop(this.#failures[0]);
    } else {
      this.stop(error);
    }
  }
}
