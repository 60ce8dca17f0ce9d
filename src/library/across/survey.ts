import { setMaxListeners } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { Analysts } from "../../engine/across/analysts";
import type { AcrossOptions, Coverage, RunCauses, RunMatches } from "../../model/across";
import type { Change } from "../../model/comparison";
import { formatBytes, formatCount, messageOf } from "../../model/format";
import type { RunRef, RunSummary } from "../../model/remote";
import type { TextQuery } from "../../model/search";
import { keyOf } from "../disk";
import { leftOutOf } from "../leftOut";
import { costsOneRun, hasSettled } from "../runPages";
import type { Services } from "../services";
import { type Copy, copyRun, pruneCopies } from "./copies";

/** Enough that downloads go on while the workers analyse. */
const PARALLEL_RUNS = 8;

/** An answer about a run, and how much of the run it rests on. */
interface Reading<Answer> {
  answer: Answer;
  leftOut: number;
  budgetBytes: number;
}

/** Gives a question a survey, and ends all of the survey's work when the question ends. */
export async function withSurvey<Answer>(
  services: Services,
  options: AcrossOptions,
  defaultBudgetBytes: number,
  ask: (survey: Survey) => Promise<Answer>,
): Promise<Answer> {
  const budgetBytes = options.budgetBytes ?? Math.min(defaultBudgetBytes, services.settings().budgetBytes ?? Infinity);
  const survey = new Survey(services, { ...options, budgetBytes });
  try {
    return await ask(survey);
  } finally {
    await survey.close();
  }
}

/** Reads many runs for one question. A finished run is read once, and one that cannot be read gives null. */
export class Survey {
  readonly signal: AbortSignal;
  readonly #closing = new AbortController();
  readonly #analysts: Analysts;
  readonly #inTurn = pLimit(PARALLEL_RUNS);
  readonly #progress = { doneRuns: 0, totalRuns: 0, bytes: 0 };
  readonly #warnings = new Set<string>();
  readonly #cutRuns = new Set<string>();
  readonly #readings: Promise<unknown>[] = [];
  #keptCopies = false;

  constructor(
    readonly services: Services,
    private readonly options: AcrossOptions & { budgetBytes: number },
  ) {
    this.signal = AbortSignal.any([this.#closing.signal, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(0, this.signal);
    this.#analysts = new Analysts(services.distDir, options.signatureFiles ?? []);
  }

  causesOf(summary: RunSummary): Promise<RunCauses | null> {
    return this.#read(summary, "causes", () =>
      this.#withCopy(summary, "scratch", ({ folder, cacheDir }) =>
        this.#analysts.ask("causes", { folder }, { cacheDir, signal: this.signal }),
      ),
    );
  }

  /** The next search is seldom far off, so the run's files are kept for it. */
  matchesIn(summary: RunSummary, query: TextQuery): Promise<RunMatches | null> {
    return this.#read(summary, `matches ${JSON.stringify(query)}`, () =>
      this.#withCopy(summary, "kept", ({ folder, cacheDir }) =>
        this.#analysts.ask("matches", { folder, query }, { cacheDir, signal: this.signal }),
      ),
    );
  }

  changesBetween(before: RunSummary, after: RunSummary): Promise<Change[] | null> {
    return this.#read(after, `changes since ${before.run.id}`, () =>
      this.#withCopy(after, "scratch", async ({ folder, cacheDir }) => {
        const { answer } = await this.#withCopy(before, "scratch", (other) =>
          this.#analysts.ask("changes", { folder, before: other.folder }, { cacheDir, signal: this.signal }),
        );
        return answer;
      }),
    );
  }

  warn(...warnings: string[]): void {
    for (const warning of warnings) this.#warnings.add(warning);
  }

  coverage(): Coverage {
    const cut = `${formatCount(this.#cutRuns.size, "run")} did not fit into ${formatBytes(this.options.budgetBytes)}`;
    const partly = this.#cutRuns.size === 0 ? [] : [`${cut} each, so the least telling logs were not read.`];
    return { bytesFetched: this.#progress.bytes, warnings: [...[...this.#warnings].sort(), ...partly] };
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([this.#analysts.close(), ...this.#readings]);
    if (this.#keptCopies) await pruneCopies(this.services.store.copiesFolder).catch(() => undefined);
  }

  async #read<Answer>(summary: RunSummary, what: string, read: () => Promise<Reading<Answer>>): Promise<Answer | null> {
    const { bucket, path, job, id } = summary.run;
    const reading = this.#analysts.version().then((version) =>
      this.services.store.remembered(
        `${what} ${version} ${bucket}/${path}`,
        () => this.#inTurn(read),
        () => hasSettled(summary),
        (kept) => kept.leftOut === 0 || kept.budgetBytes >= this.options.budgetBytes,
      ),
    );
    this.#readings.push(reading);
    this.#report({ totalRuns: 1 });
    try {
      const { answer, leftOut } = await reading;
      if (leftOut > 0) this.#cutRuns.add(path);
      return answer;
    } catch (error) {
      this.signal.throwIfAborted();
      if (!costsOneRun(error)) throw error;
      this.warn(`Run ${id} of ${job} could not be read, and does not count. ${messageOf(error)}`);
      return null;
    } finally {
      this.#report({ doneRuns: 1 });
    }
  }

  async #withCopy<Answer>(
    { run }: RunSummary,
    life: "scratch" | "kept",
    use: (copy: Copy) => Promise<Answer>,
  ): Promise<Reading<Answer>> {
    this.signal.throwIfAborted();
    const { budgetBytes } = this.options;
    const read = async (copy: Copy): Promise<Reading<Answer>> => ({
      answer: await use(copy),
      leftOut: copy.leftOut,
      budgetBytes,
    });
    const stored = await this.#wholeStoredCopy(run);
    if (stored) return read(stored);

    this.#keptCopies ||= life === "kept";
    const { store } = this.services;
    const place =
      life === "kept"
        ? join(store.copiesFolder, keyOf(store.folderFor(run)))
        : await mkdtemp(join(tmpdir(), "prowlens-run-"));
    try {
      return await read(
        await copyRun(this.services, run, place, {
          budgetBytes,
          signal: this.signal,
          triage: ({ folder, cacheDir }, signal) => this.#analysts.ask("triage", { folder }, { cacheDir, signal }),
          onBytes: (bytes) => this.#report({ bytes }),
        }),
      );
    } finally {
      if (life === "scratch") await rm(place, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  async #wholeStoredCopy(run: RunRef): Promise<Copy | null> {
    const folder = this.services.store.folderFor(run);
    const stored = await this.services.store.run(folder);
    if (!stored?.complete || !stored.summary || stored.summary.state === "running") return null;
    return (await leftOutOf(this.services, folder)).length === 0 ? { folder, cacheDir: undefined, leftOut: 0 } : null;
  }

  #report({ doneRuns = 0, totalRuns = 0, bytes = 0 }): void {
    this.#progress.doneRuns += doneRuns;
    this.#progress.totalRuns += totalRuns;
    this.#progress.bytes += bytes;
    if (!this.signal.aborted) this.options.onProgress?.({ ...this.#progress });
  }
}
