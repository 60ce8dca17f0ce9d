import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import type { RunReports, TestResults } from "./reports";

/** Reads JUnit in a worker, since a history's reports take seconds that the editor's own thread cannot spare. */
export class ReportReader {
  readonly #inTurn = pLimit(1);
  readonly #closing = new AbortController();
  #worker: Worker | undefined;

  constructor(private readonly distDir: string) {}

  read(reports: RunReports, signal?: AbortSignal): Promise<TestResults> {
    const stop = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    return this.#inTurn(async () => {
      stop.throwIfAborted();
      this.#worker ??= new Worker(join(this.distDir, "reportWorker.js"));
      this.#worker.postMessage(reports);
      try {
        const [results] = (await once(this.#worker, "message", { signal: stop })) as [TestResults];
        return results;
      } catch (error) {
        // A late answer must not be taken for the next run's.
        await this.#endWorker();
        throw stop.aborted ? stop.reason : error;
      }
    });
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.#endWorker();
  }

  async #endWorker(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.on("error", () => undefined).terminate();
  }
}
