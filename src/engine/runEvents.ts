import { EventEmitter, once } from "node:events";
import type { RunStatus } from "./run";

export const STARTING: RunStatus = { state: "indexing", doneBytes: 0, totalBytes: 0 };

/** The status and events of an open run, on whichever thread it is indexed. */
export class RunEvents {
  #status = STARTING;
  readonly #events = new EventEmitter<{ change: []; status: [RunStatus]; any: [] }>().setMaxListeners(0);
  readonly #closing = new AbortController();

  get status(): RunStatus {
    return this.#status;
  }

  onChange(listener: () => void): () => void {
    this.#events.on("change", listener);
    return () => this.#events.off("change", listener);
  }

  onStatus(listener: (status: RunStatus) => void): () => void {
    this.#events.on("status", listener);
    return () => this.#events.off("status", listener);
  }

  async ready(): Promise<void> {
    await this.until(() => this.#status.state !== "indexing");
    if (this.#status.state === "failed") throw new Error(this.#status.message);
  }

  protected get closed(): AbortSignal {
    return this.#closing.signal;
  }

  protected async until(condition: () => boolean): Promise<void> {
    while (!this.closed.aborted && !condition()) await once(this.#events, "any");
    this.closed.throwIfAborted();
  }

  protected emitChange(): void {
    if (this.closed.aborted) return;
    this.#events.emit("change");
    this.#events.emit("any");
  }

  protected emitStatus(status: RunStatus): void {
    if (this.closed.aborted) return;
    this.#status = status;
    this.#events.emit("status", status);
    this.#events.emit("any");
  }

  protected markClosed(): void {
    this.#closing.abort();
    this.#events.emit("any");
  }
}
