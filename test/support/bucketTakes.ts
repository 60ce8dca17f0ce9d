import type { Bucket } from "./bucket";
import { putRun, TEST_BUCKET } from "./bucketRuns";
import { runAt } from "./bucketScenarios";
import { type RunFiles, startOfTake } from "./takes";

/** Serves recorded files as a job's failed run, at so many hours into the job. Gives the run's link. */
export function putTake(bucket: Bucket, job: string, hour: number, files: RunFiles, pull?: number): string {
  return putRun(bucket, { ...runAt(job, "X", hour), pull, files, started: startOfTake(files) });
}

export const jobLink = (job: string): string =>
  `gs://${TEST_BUCKET}/${job.startsWith("pull-") ? "pr-logs/directory" : "logs"}/${job}`;

export const pullLink = (pull: number): string => `gs://${TEST_BUCKET}/pr-logs/pull/example_project/${pull}`;
