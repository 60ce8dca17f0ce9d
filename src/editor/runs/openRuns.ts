import * as vscode from "vscode";
import { openRun } from "../../engine/openRun";
import type { Answer, Args, Question } from "../../engine/questions";
import type { OpenRun, RunOptions } from "../../engine/run";
import type { RunProfile } from "../../model/comparison";
import { logError } from "../shell/messages";
import { signalOf } from "../shell/progress";
import type { KeptBaselines } from "./keptBaselines";

/** Each open run holds a worker and its index. Past this many, the one used longest ago is closed. */
const MAX_OPEN = 6;
const LATE_REQUESTS_MS = 3000;

/** The runs that are being analysed. Asking about a run opens it, so a feature holds a root and never a run. */
export class OpenRuns implements vscode.Disposable {
  /** In order of last use. */
  readonly #open = new Map<string, { run: OpenRun; usedAt: number }>();
  readonly #stopped = new Set<string>();
  readonly #baselines: KeptBaselines;
  readonly #options: () => RunOptions;
  readonly #changed = new vscode.EventEmitter<string>();
  readonly #statusChanged = new vscode.EventEmitter<string>();
  readonly #closed = new vscode.EventEmitter<string>();
  readonly #discarded = new vscode.EventEmitter<string>();

  /** Gives the root of a run whose answers may have changed. */
  readonly onDidChange = this.#changed.event;
  readonly onDidChangeStatus = this.#statusChanged.event;
  readonly onDidClose = this.#closed.event;
  /** The user is done with a run. One that is only suspended still stands by its last answers. */
  readonly onDidDiscard = this.#discarded.event;

  constructor(options: () => RunOptions, baselines: KeptBaselines) {
    this.#options = options;
    this.#baselines = baselines;
  }

  async ask<Q extends Question>(root: string, question: Q, args: Args<Q>, signal?: AbortSignal): Promise<Answer<Q>> {
    return this.get(root).ask(question, args, signal);
  }

  /** Tells when this one run's answers may have changed. */
  changesOf(root: string): (listener: () => void) => vscode.Disposable {
    return (listener) => this.onDidChange((changed) => changed === root && listener());
  }

  /** For what the user did not ask for, such as a hover. A failure goes to the output channel, and gives undefined. */
  askQuietly<Q extends Question>(
    root: string,
    question: Q,
    args: Args<Q>,
    token?: vscode.CancellationToken,
  ): Promise<Answer<Q> | undefined> {
    return this.ask(root, question, args, token && signalOf(token)).catch(logError);
  }

  /** Asks again as the scan goes on, until the answer is good enough or can get no better. */
  async askUntil<Q extends Question>(
    root: string,
    question: Q,
    args: Args<Q>,
    isEnough: (answer: Answer<Q>) => boolean,
    signal?: AbortSignal,
  ): Promise<Answer<Q>> {
    const run = this.get(root);
    for (;;) {
      const isFinal = run.status.state !== "indexing";
      const change = nextChange(run, signal);
      const answer = await run.ask(question, args, signal);
      if (isFinal || isEnough(answer)) return answer;
      await change;
    }
  }

  /** The run stays valid only for the task at hand, since an idle run is closed. */
  get(root: string): OpenRun {
    if (this.#stopped.has(root)) throw new Error("Indexing of this run was stopped. Refresh the run to go on.");
    const known = this.#open.get(root)?.run;
    const run = known ?? this.#start(root);
    this.#open.delete(root);
    this.#open.set(root, { run, usedAt: Date.now() });
    if (!known) this.#statusChanged.fire(root);
    for (const oldest of [...this.#open.keys()].slice(0, -MAX_OPEN)) void this.suspend(oldest);
    return run;
  }

  /** Looks at the open runs without counting as a use. */
  all(): OpenRun[] {
    return [...this.#open.values()].map(({ run }) => run);
  }

  peek(root: string): OpenRun | undefined {
    return this.#open.get(root)?.run;
  }

  unusedSince(time: number): string[] {
    return [...this.#open].filter(([, { usedAt }]) => usedAt < time).map(([root]) => root);
  }

  /** Scans what has changed on disk. A run that is not open will see it when it opens. */
  refresh(root: string): void {
    const run = this.peek(root);
    this.#stopped.delete(root);
    if (run) run.refresh(this.#options().signatureFiles);
    else this.#changed.fire(root);
  }

  /** Compares a run with another from now on, or with null no longer. */
  compareWith(root: string, baseline: RunProfile | null): void {
    this.#baselines.set(root, baseline);
    this.peek(root)?.compareWith(baseline);
    this.#changed.fire(root);
  }

  hasBaseline(root: string): boolean {
    return this.#baselines.has(root);
  }

  get isComparing(): boolean {
    return !this.#baselines.isEmpty;
  }

  /** Closes a run and keeps it closed until it is refreshed, or the next lens or hover would start its scan again. */
  async stop(root: string): Promise<void> {
    this.#stopped.add(root);
    await this.close(root);
    this.#changed.fire(root);
  }

  /** Closes a run that the user removed. Requests still on their way from its editors must not open it again. */
  async release(root: string): Promise<void> {
    this.#stopped.add(root);
    setTimeout(() => this.#stopped.delete(root), LATE_REQUESTS_MS);
    await this.close(root);
    if (this.hasBaseline(root)) this.compareWith(root, null);
  }

  async close(root: string): Promise<void> {
    this.#discarded.fire(root);
    await this.suspend(root);
  }

  /** Frees a run's worker until the next question. */
  async suspend(root: string): Promise<void> {
    const run = this.peek(root);
    if (!run) return;
    this.#open.delete(root);
    this.#closed.fire(root);
    await run.close();
  }

  dispose(): void {
    for (const root of [...this.#open.keys()]) void this.close(root);
  }

  #start(root: string): OpenRun {
    const run = openRun(root, { ...this.#options(), baseline: this.#baselines.get(root) });
    run.onChange(() => this.#changed.fire(root));
    run.onStatus((status) => {
      this.#statusChanged.fire(root);
      if (status.state !== "failed") return;
      logError(status.message);
      this.#changed.fire(root);
    });
    return run;
  }
}

/** Resolves when an answer may have changed, the scan has ended, or the wait is cancelled. */
function nextChange(run: OpenRun, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      stopListening();
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const stopListening = run.onChange(done);
    signal?.addEventListener("abort", done);
    run.ready().then(done, done);
  });
}
