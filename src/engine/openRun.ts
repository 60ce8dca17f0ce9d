import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { RunProfile } from "../model/comparison";
import { messageOf } from "../model/format";
import type { Reply, Request, WorkerStart } from "./protocol";
import type { Answer, Args, Question } from "./questions";
import type { OpenRun, RunOptions } from "./run";
import { RunEvents, STARTING } from "./runEvents";

/** A run that keeps killing its worker stays failed until it is refreshed. */
const MAX_RESTARTS = 2;

/** Opens a folder, file or archive in a worker of its own, so that nothing slow runs on the caller's thread. */
export function openRun(path: string, options: RunOptions): OpenRun {
  return new WorkerRun(path, options);
}

interface OpenQuestion {
  request: Request;
  /** Whether a worker has already died with this question open. */
  suspect: boolean;
  resolve(answer: unknown): void;
  reject(reason: unknown): void;
}

class WorkerRun extends RunEvents implements OpenRun {
  #options: RunOptions;
  #worker: Worker | undefined;
  #restarts = 0;
  #refreshes = 0;
  #nextId = 0;
  readonly #open = new Map<number, OpenQuestion>();

  constructor(
    readonly path: string,
    options: RunOptions,
  ) {
    super();
    this.#options = options;
    this.#start();
  }

  async ask<Q extends Question>(question: Q, args: Args<Q>, signal?: AbortSignal): Promise<Answer<Q>> {
    signal?.throwIfAborted();
    if (!this.#worker) await this.ready();
    const id = this.#nextId++;
    const cancel = (): void => {
      this.#send({ type: "cancel", id });
      this.#open.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    try {
      return await new Promise<Answer<Q>>((resolve, reject) => {
        const request: Request = { type: "ask", id, question, args };
        this.#open.set(id, { request, suspect: false, resolve, reject });
        this.#send(request);
      });
    } finally {
      this.#open.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  refresh(signatureFiles = this.#options.signatureFiles): void {
    if (this.closed.aborted) return;
    this.#options = { ...this.#options, signatureFiles };
    this.#restarts = 0;
    if (this.#worker) {
      this.#refreshes++;
      this.#send({ type: "refresh", signatureFiles });
    } else {
      this.#start();
    }
    this.emitStatus(STARTING);
  }

  compareWith(baseline: RunProfile | null): void {
    this.#options = { ...this.#options, baseline };
    this.#send({ type: "compare", baseline });
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    this.markClosed();
    this.#rejectOpen(this.closed.reason);
    await worker?.terminate();
  }

  #start(): void {
    const workerData: WorkerStart = { path: this.path, options: this.#options };
    const worker = new Worker(join(this.#options.distDir, "engineWorker.js"), { workerData });
    let reason = "it exited";
    worker.on("message", (reply: Reply) => this.#receive(reply));
    worker.on("error", (error) => (reason = messageOf(error)));
    worker.on("exit", () => this.#recover(reason));
    this.#worker = worker;
    this.#refreshes = 0;
  }

  #send(request: Request): void {
    this.#worker?.postMessage(request);
  }

  #receive(reply: Reply): void {
    switch (reply.type) {
      case "answer":
        return this.#open.get(reply.id)?.resolve(reply.answer);
      case "error":
        return this.#open.get(reply.id)?.reject(new Error(reply.message));
      case "change":
        return this.emitChange();
      case "status":
        if (reply.refreshes === this.#refreshes) this.emitStatus(reply.status);
    }
  }

  /** Open questions are asked again, but only once, since one of them may be what kills the worker. */
  #recover(reason: string): void {
    if (this.closed.aborted) return;
    const message = `The analysis of ${this.path} stopped: ${reason}. Refresh the run to try again.`;
    this.#worker = undefined;
    if (this.#restarts++ === MAX_RESTARTS) {
      this.#rejectOpen(new Error(message));
      return this.emitStatus({ state: "failed", message });
    }
    this.#start();
    for (const question of this.#open.values()) {
      if (question.suspect) question.reject(new Error(message));
      else this.#send(question.request);
      question.suspect = true;
    }
    this.emitStatus(STARTING);
  }

  #rejectOpen(reason: unknown): void {
    for (const question of this.#open.values()) question.reject(reason);
  }
}
