import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readAhead } from "../analysis/hints/readAhead";
import type { Pause } from "../analysis/pause";
import { indexRun } from "../indexing/indexRun";
import type { RunIndex } from "../indexing/runIndex";
import type { RunProfile } from "../model/comparison";
import { messageOf } from "../model/format";
import type { SignatureProblem } from "../model/signature";
import { cacheFolder } from "./cache";
import { loadCatalogue } from "./loadCatalogue";
import { answer, type Answer, type Args, type Question } from "./questions";
import type { OpenRun, RunOptions } from "./run";
import { RunEvents, STARTING } from "./runEvents";
import { type Priority, Turns } from "./turns";

/** How long a task may hold the thread before it lets others in. */
const TURN_MS: Record<Priority, number> = { urgent: 20, normal: 8, idle: 4 };
/** What a hover needs. */
const URGENT: readonly Question[] = ["hintAt", "standingAt", "file"];

interface InProcessOptions extends RunOptions {
  /**
   * Answers during the first scan, from what has been read, and afterwards reads ahead while nothing is asked. Without
   * it this thread scans too, which ends sooner.
   */
  answerEarly?: boolean;
  /** @deprecated Every run is read alike. */
  readsAll?: boolean;
}

/** Opens a run on the caller's thread, for the CLI and for the engine's own worker. Files are still scanned apart. */
export function openRunInProcess(path: string, options: InProcessOptions): OpenRun {
  return new InProcessRun(path, options);
}

class InProcessRun extends RunEvents implements OpenRun {
  readonly #turns = new Turns();
  #options: InProcessOptions;
  #index: RunIndex | undefined;
  #lastWhole: RunIndex | undefined;
  #signatureProblems: SignatureProblem[] = [];
  #scanning: Promise<void> | undefined;
  #stale = false;

  constructor(
    readonly path: string,
    options: InProcessOptions,
  ) {
    super();
    this.#options = options;
    this.refresh();
  }

  async ask<Q extends Question>(question: Q, args: Args<Q>, signal?: AbortSignal): Promise<Answer<Q>> {
    const known = await this.#newestIndex();
    const pause = this.#pauseOf(URGENT.includes(question) ? "urgent" : "normal", signal);
    // A question that queued behind a slow one may have been cancelled meanwhile.
    await pause();
    const { baseline = null } = this.#options;
    const index = this.#index ?? known;
    return answer(question, index, args, { pause, baseline, signatureProblems: this.#signatureProblems });
  }

  refresh(signatureFiles = this.#options.signatureFiles): void {
    if (this.closed.aborted) return;
    this.#options = { ...this.#options, signatureFiles };
    this.#stale = true;
    if (this.#index) this.#index.complete = false;
    this.#scanning ??= this.#scanUntilFresh();
    this.emitStatus(STARTING);
  }

  compareWith(baseline: RunProfile | null): void {
    this.#options = { ...this.#options, baseline };
    this.emitChange();
  }

  async close(): Promise<void> {
    this.markClosed();
    await this.#scanning;
    this.#index = this.#lastWhole = undefined;
  }

  #pauseOf(priority: Priority, signal?: AbortSignal): Pause {
    let turnEnds = 0;
    return async () => {
      if (performance.now() < turnEnds) return;
      await this.#turns.take(priority);
      this.closed.throwIfAborted();
      signal?.throwIfAborted();
      turnEnds = performance.now() + TURN_MS[priority];
    };
  }

  async #readAhead(index: RunIndex): Promise<void> {
    const pause = this.#pauseOf("idle");
    const steps = readAhead(index);
    do await pause();
    while (index === this.#index && !(await steps.next()).done);
  }

  async #newestIndex(): Promise<RunIndex> {
    await this.until(() => this.#index !== undefined || this.status.state === "failed");
    if (this.#index) return this.#index;
    await this.ready();
    return this.#newestIndex();
  }

  /** A scan is never cut short by a refresh, or files that keep arriving would starve it. One more follows it. */
  async #scanUntilFresh(): Promise<void> {
    let failure: string | undefined;
    while (this.#stale && !this.closed.aborted) {
      this.#stale = false;
      failure = await this.#scan().then(() => undefined, messageOf);
    }
    this.#scanning = undefined;
    if (failure !== undefined) this.#index = undefined;
    this.emitStatus(failure === undefined ? { state: "ready" } : { state: "failed", message: failure });
  }

  async #scan(): Promise<void> {
    const { distDir, cacheDir = cacheFolder(), signatureFiles = [], answerEarly } = this.#options;
    const onRunaway = (problem: SignatureProblem): void => this.#addSignatureProblem(problem);
    const { catalogue, problems } = await loadCatalogue(distDir, signatureFiles, { onRunaway });
    this.#signatureProblems = problems;
    const onPartial = (partial: RunIndex): void => {
      // An earlier scan's index says more than the start of this one.
      if (this.#index === undefined || this.#index !== this.#lastWhole) this.#publish(partial);
    };
    const index = await indexRun(this.path, {
      catalogue,
      cacheDir,
      kernelFile: join(distDir, "scan.wasm"),
      programFile: __filename,
      scanWorkerFile: join(distDir, "scanWorker.js"),
      signal: this.closed,
      onRunaway,
      onProgress: (doneBytes, totalBytes) => this.emitStatus({ state: "indexing", doneBytes, totalBytes }),
      onPartial: answerEarly ? onPartial : undefined,
    });
    if (this.#stale) index.complete = false;
    this.#publish((this.#lastWhole = index));
    // Whatever goes wrong there is met again, and reported, by the question that needs it.
    if (answerEarly) this.#readAhead(index).catch(() => undefined);
  }

  /** Each worker has a catalogue of its own, so one runaway pattern may be reported several times. */
  #addSignatureProblem(problem: SignatureProblem): void {
    if (this.#signatureProblems.some((known) => isDeepStrictEqual(known, problem))) return;
    this.#signatureProblems.push(problem);
    this.emitChange();
  }

  #publish(index: RunIndex): void {
    this.#index = index;
    this.emitChange();
  }
}
