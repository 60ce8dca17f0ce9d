import { FetchError } from "../model/fetchError";
import { addressOf, type JobRef, type PullRef, type RunRef, type RunSource } from "../model/remote";
import { compareIdsNewestFirst, newestIds } from "./buildIds";
import { holdsPointers, locate, runOfJob } from "./layout";
import { mapInParallel } from "./parallel";
import type { Storage } from "./storage";

export interface PageQuery {
  limit: number;
  /** Only runs with a lower id. */
  before: string | null;
  signal?: AbortSignal;
}

/** The newest runs of a job or pull request, and the id to go on from. */
export async function findRuns(
  storage: Storage,
  source: RunSource,
  { limit, before, signal }: PageQuery,
  runWithId: (job: JobRef, id: string) => Promise<RunRef | null>,
): Promise<{ runs: RunRef[]; next: string | null }> {
  if (source.kind === "pull") {
    const all = await runsOfPull(storage, source, signal);
    const older = all.filter((run) => before === null || compareIdsNewestFirst(run.id, before) > 0);
    return { runs: older.slice(0, limit), next: older.length > limit ? (older[limit - 1]?.id ?? null) : null };
  }
  const ids = await newestIds(storage, source, { count: limit + 1, before, signal });
  if (ids.length === 0 && before === null) throw noRuns(`The job ${source.job}`, source);
  const runs = await mapInParallel(ids.slice(0, limit), (id) => runWithId(source, id));
  return { runs: runs.filter((run) => run !== null), next: ids.length > limit ? (ids[limit - 1] ?? null) : null };
}

/** Where a job's run is. Returns null if a presubmit's pointer is missing or leads to no run. */
export async function findRun(storage: Storage, job: JobRef, id: string, signal?: AbortSignal): Promise<RunRef | null> {
  if (!holdsPointers(job)) return runOfJob(job, id);
  const address = await storage.readText(job.bucket, `${job.path}/${id}.txt`, signal);
  // A pointer that was copied from a renamed bucket still names the old one, so only its path counts, as in Deck.
  const path = /^\w+:\/\/[^/]+\/(.+)$/.exec(address?.trim() ?? "")?.[1];
  const target = path === undefined ? null : locate({ bucket: job.bucket, deck: job.deck }, path);
  return target?.kind === "run" ? target.run : null;
}

/** Every job that has runs in a bucket. */
export async function findJobs(
  storage: Storage,
  place: { bucket: string; deck: string | null },
  signal?: AbortSignal,
): Promise<JobRef[]> {
  const listings = await Promise.all(
    ["logs/", "pr-logs/directory/"].map((prefix) => storage.list(place.bucket, { prefix, delimiter: "/" }, signal)),
  );
  return listings
    .flatMap((listing) => listing.folders.map((folder) => locate(place, folder)))
    .filter((found) => found?.kind === "job");
}

/** Newest first. */
export async function runsOfPull(storage: Storage, pull: PullRef, signal?: AbortSignal): Promise<RunRef[]> {
  const { bucket, deck, path, job } = pull;
  const foldersIn = async (prefix: string): Promise<string[]> =>
    (await storage.list(bucket, { prefix, delimiter: "/" }, signal)).folders;
  const jobFolders = job === null ? await foldersIn(`${path}/`) : [`${path}/${job}/`];
  const runs = (await mapInParallel(jobFolders, foldersIn)).flat().flatMap((folder) => {
    const target = locate({ bucket, deck }, folder);
    return target?.kind === "run" ? [target.run] : [];
  });
  if (runs.length === 0) throw noRuns(`Pull request ${pull.pull}`, pull);
  return runs.sort((a, b) => compareIdsNewestFirst(a.id, b.id));
}

function noRuns(subject: string, source: RunSource): FetchError {
  const message = `${subject} has no runs in ${addressOf(source)}. Check the link; old runs may have expired.`;
  return new FetchError("not-found", message);
}
