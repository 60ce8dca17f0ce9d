import { setMaxListeners } from "node:events";
import { FetchError } from "../model/fetchError";
import { messageOf } from "../model/format";
import type { JobRef, RunPage, RunRef, RunSource, RunSummary } from "../model/remote";
import { currentBucket } from "../prow/instances";
import { holdsPointers, runOfJob } from "../prow/layout";
import { mapInParallel } from "../prow/parallel";
import { findRun, findRuns, type PageQuery } from "../prow/runs";
import { summarise } from "../prow/summary";
import type { Services } from "./services";

/** Prow's last word on a run comes a little after `finished.json`. */
const SETTLE_MS = 5 * 60_000;

export async function pageOfRuns(services: Services, given: RunSource, query: PageQuery): Promise<RunPage> {
  const { signal } = query;
  if (signal) setMaxListeners(0, signal);
  // A job may have been watched since before its bucket moved.
  const source = { ...given, bucket: currentBucket(given.bucket, services.instances()) };
  const lost = new Losses(signal);
  const { runs, next } = await findRuns(services.storage, source, query, (job, id) =>
    runWithId(services, job, id, signal).catch((error: unknown) => lost.note(runOfJob(job, id), error)),
  );
  if (runs.length === 0) lost.throwIfAny();
  const page = await summariesOf(services, runs, signal);
  return { runs: page.runs, next, warnings: [...lost.warnings, ...page.warnings] };
}

/** A run whose metadata is gone or withheld has the state `unknown`, and a warning. */
export async function summariesOf(
  services: Services,
  runs: RunRef[],
  signal?: AbortSignal,
): Promise<Omit<RunPage, "next">> {
  const lost = new Losses(signal);
  const summaries = await mapInParallel(runs, async (run) => {
    const summary = await summaryOf(services, run, signal).catch((error: unknown) => lost.note(run, error));
    if (summary?.state === "unknown") lost.explain(run, "Its metadata is absent or damaged, so it may have expired.");
    return summary;
  });
  if (summaries.every((summary) => summary === null)) lost.throwIfAny();
  const unknown = (run: RunRef): Promise<RunSummary> => summarise(run, async () => null);
  return {
    runs: await Promise.all(runs.map(async (run, position) => summaries[position] ?? unknown(run))),
    warnings: lost.warnings,
  };
}

/** Whether the other runs are still worth reading. A full disk or a bad setting would fail them all. */
export function costsOneRun(error: unknown): boolean {
  return !(error instanceof FetchError) || !["disk", "store", "settings"].includes(error.kind);
}

/** Whether all of a run's files are there, and will not change. */
export function hasSettled({ state, finished }: RunSummary): boolean {
  if (finished === null) return state === "passed" || state === "failed";
  return Math.abs(Date.now() - finished) > SETTLE_MS;
}

/** The runs of a listing that could not be read. */
class Losses {
  readonly warnings: string[] = [];
  readonly #errors: unknown[] = [];

  constructor(private readonly signal?: AbortSignal) {}

  note(run: RunRef, error: unknown): null {
    this.signal?.throwIfAborted();
    if (!(error instanceof FetchError) || !costsOneRun(error)) throw error;
    this.#errors.push(error);
    this.explain(run, messageOf(error));
    return null;
  }

  explain({ id, job }: RunRef, reason: string): void {
    this.warnings.push(`Run ${id} of ${job} could not be read, and does not count. ${reason}`);
    this.warnings.sort();
  }

  throwIfAny(): void {
    if (this.#errors.length > 0) throw this.#errors[0];
  }
}

/** A presubmit's pointer never changes, so it is read once. */
async function runWithId(
  { storage, store }: Services,
  job: JobRef,
  id: string,
  signal?: AbortSignal,
): Promise<RunRef | null> {
  const find = (): Promise<RunRef | null> => findRun(storage, job, id, signal);
  if (!holdsPointers(job)) return find();
  const run = await store.remembered(`pointer ${job.bucket}/${job.path}/${id}`, find, (found) => found !== null);
  return run && { ...run, deck: job.deck };
}

/** Reads a run's metadata from the bucket, unless the run had finished when it was last read. */
async function summaryOf({ storage, store }: Services, run: RunRef, signal?: AbortSignal): Promise<RunSummary> {
  const read = (file: string): Promise<string | null> => storage.readText(run.bucket, `${run.path}/${file}`, signal);
  const isFinal = (summary: RunSummary): boolean => ["passed", "failed"].includes(summary.state) || hasSettled(summary);
  const summary = await store.remembered(`summary ${run.bucket}/${run.path}`, () => summarise(run, read), isFinal);
  return { ...summary, run: { ...run, deck: run.deck ?? summary.run.deck } };
}
