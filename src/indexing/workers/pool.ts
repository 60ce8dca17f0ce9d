import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { PartJob } from "../facts";
import type { Scanner } from "../scan/scanner";
import { type BatchResult, type Runaway, scanBatch, type WorkerReply, type WorkerSetup } from "./batch";

interface PoolOptions {
  scanner: Scanner;
  packFolder: string;
  signal: AbortSignal | undefined;
  onRunaway(runaway: Runaway): void;
}

type Batch = readonly PartJob[];

/** A worker holds a second batch, so that it does not wait while this thread is busy with one of its own. */
const BATCHES_IN_HAND = 2;
const MAX_URGENT_FILES = 32;
/** Scanning makes short-lived strings only, and V8's default would give each worker 48 MB for them. */
const YOUNG_GENERATION_MB = 12;

/** Scans batches on worker threads, and on this one when it is free to or no worker is left. */
export class ScanPool {
  readonly #options: PoolOptions;
  /** Each live worker, and the batches that it was given. */
  readonly #inHand = new Map<Worker, Batch[]>();
  readonly #urgentFiles = new Set<string>();
  #queue: Batch[] = [];
  #results: [Batch, BatchResult][] = [];
  #wake: (() => void) | undefined;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  /** Tops the workers up to a number. One that cannot start is done without. */
  start(workerFile: string, count: number): void {
    const workerData: WorkerSetup = {
      workerFile,
      signatures: this.#options.scanner.catalogue.signatures,
      packFolder: this.#options.packFolder,
    };
    try {
      while (this.#inHand.size < count) {
        const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB };
        const worker = new Worker(workerFile, { workerData, resourceLimits });
        worker.on("message", (reply: WorkerReply) => this.#receive(worker, reply));
        worker.on("error", () => this.#lose(worker)).on("exit", () => this.#lose(worker));
        this.#inHand.set(worker, []);
      }
    } catch {
      return;
    }
  }

  /** Yields each batch with its result, as they finish. */
  async *scan(batches: readonly Batch[], thisThread: "helps" | "stays free"): AsyncIterable<[Batch, BatchResult]> {
    const { scanner, packFolder, signal } = this.#options;
    const wake = (): void => this.#wake?.();
    signal?.addEventListener("abort", wake);
    this.#queue = [...batches];
    try {
      for (let left = batches.length; left > 0;) {
        signal?.throwIfAborted();
        this.#handOut();
        const finished = this.#results.shift();
        const own = !finished && (thisThread === "helps" || this.#inHand.size === 0) ? this.#take() : undefined;
        if (finished) {
          left--;
          yield finished;
        } else if (own) {
          this.#results.push([own, scanBatch(own, scanner, packFolder)]);
          await nextTurn();
        } else {
          await new Promise<void>((resolve) => (this.#wake = resolve));
        }
      }
    } finally {
      signal?.removeEventListener("abort", wake);
    }
  }

  /** Has a file scanned before the others. A question that wants every file says nothing of their order. */
  hurry(path: string): void {
    if (this.#urgentFiles.size < MAX_URGENT_FILES) this.#urgentFiles.add(path);
  }

  close(): void {
    for (const worker of this.#inHand.keys()) void worker.terminate();
    this.#inHand.clear();
    this.#results = [];
  }

  #take(): Batch | undefined {
    for (const path of this.#urgentFiles) {
      const index = this.#queue.findIndex((batch) => batch.some(({ file }) => file.path === path));
      if (index >= 0) return this.#queue.splice(index, 1)[0];
    }
    return this.#queue.shift();
  }

  #handOut(): void {
    for (let depth = 1; depth <= BATCHES_IN_HAND; depth++) {
      // The last batches go to whoever is free first.
      if (depth > 1 && this.#queue.length <= this.#inHand.size) return;
      for (const [worker, batches] of this.#inHand) {
        const batch = batches.length < depth ? this.#take() : undefined;
        if (!batch) continue;
        batches.push(batch);
        worker.postMessage(batch);
      }
    }
  }

  #receive(worker: Worker, reply: WorkerReply): void {
    if ("problem" in reply) {
      this.#options.onRunaway(reply);
      return;
    }
    const batch = this.#inHand.get(worker)?.shift();
    if (batch) this.#results.push([batch, reply]);
    this.#wake?.();
  }

  #lose(worker: Worker): void {
    this.#queue.unshift(...(this.#inHand.get(worker) ?? []));
    this.#inHand.delete(worker);
    this.#wake?.();
  }
}
