import { once } from "node:events";
import { Worker, type WorkerOptions } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";

/**
 * Workers that answer each message with one message. They start when needed, and stay warm until closed. Piscina and
 * Tinypool each start a script from their own package folder, which a bundled extension does not have.
 */
export class TaskWorkers<Task, Result> {
  readonly #inTurn: LimitFunction;
  readonly #closing = new AbortController();
  readonly #idle: Worker[] = [];

  constructor(
    private readonly file: string,
    count: number,
    private readonly options?: WorkerOptions,
  ) {
    this.#inTurn = pLimit(count);
  }

  perform(task: Task, signal?: AbortSignal): Promise<Result> {
    const stop = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    return this.#inTurn(async () => {
      stop.throwIfAborted();
      const worker = this.#idle.pop() ?? new Worker(this.file, this.options).on("error", () => undefined);
      worker.postMessage(task);
      try {
        const [result] = (await once(worker, "message", { signal: stop })) as [Result];
        stop.throwIfAborted();
        this.#idle.push(worker);
        return result;
      } catch (error) {
        // A late answer must not be taken for the next task's.
        await worker.terminate();
        throw stop.aborted ? stop.reason : error;
      }
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#idle.splice(0).map((worker) => worker.terminate()));
  }
}
