import { availableParallelism } from "node:os";
import { clamp } from "es-toolkit";
import type { PartJob } from "../facts";
import { msOf, type ScanJob } from "./tasks";

/** Small enough to share one file between workers and to bound what a worker holds. */
export const PART_BYTES = 32 << 20;
/** A job that takes longer than this would leave the other cores idle if it came last. */
const LONG_JOB_MS = 100;

/** Each job on a dump has to find the cuts in all the text before its own, which is quick only beside parsing. */
const MOST_JOBS_OF_DUMP = 4;

/** Cuts a long log or dump into equal parts. Anything else is read from its start to its end. */
export function jobsOf(job: Omit<PartJob, "from" | "to">, partBytes: number): ScanJob[] {
  const { content, textSize, mayHoldFailures } = job.survey;
  const most = { log: Infinity, objects: Math.min(availableParallelism(), MOST_JOBS_OF_DUMP), report: 1, other: 1 };
  const count = clamp(Math.ceil(textSize / partBytes), 1, most[content]);
  const boundary = (index: number): number => Math.round((textSize * index) / count);
  const parts = Array.from({ length: count }, (_, index): ScanJob => {
    return { ...job, wants: "parts", from: boundary(index), to: boundary(index + 1) };
  });
  return mayHoldFailures ? [{ ...job, wants: "verdicts", from: 0, to: textSize }, ...parts] : parts;
}

/** The long jobs come first, and then the small files, so that most are soon done. */
export function inScanOrder(jobs: ScanJob[]): ScanJob[] {
  const rank = (job: ScanJob): number => {
    const ms = msOf("scan", job, null);
    return ms > LONG_JOB_MS ? -ms : job.survey.textSize;
  };
  return jobs.sort((a, b) => rank(a) - rank(b));
}
