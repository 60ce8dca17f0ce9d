import { setMaxListeners } from "node:events";
import type { JobRef, RunPage, RunRef, RunSource, RunSummary } from "../model/remote";
import { holdsPointers } from "../prow/layout";
import { mapInParallel } from "../prow/parallel";
import { findRun, findRuns, type PageQuery } from "../prow/runs";
import { summarise } from "../prow/summary";
import type { Services } from "./services";

/** Prow's last word on a run comes a little after `finished.json`. */
const SETTLE_MS = 5 * 60_000;

export async function pageOfRuns(services: Services, source: RunSource, query: PageQuery): Promise<RunPage> {
  if (query.signal) setMaxListeners(0, query.signal);
  const { runs, next } = await findRuns(services.storage, source, query, (job, id) =>
    runWithId(services, job, id, query.signal),
  );
  return { runs: await mapInParallel(runs, (run) => summaryOf(services, run, query.signal)), next };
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
  const summary = await store.remembered(`summary ${run.bucket}/${run.path}`, () => summarise(run, read), isSettled);
  return { ...summary, run: { ...run, deck: run.deck ?? summary.run.deck } };
}

function isSettled({ state, finished }: RunSummary): boolean {
  if (state === "passed" || state === "failed") return true;
  return finished !== null && Date.now() - finished > SETTLE_MS;
}
