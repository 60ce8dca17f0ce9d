import type { PartJob } from "../facts";

/** Small enough to share one file between workers and to bound what a worker holds. */
export const PART_BYTES = 32 << 20;
const BATCH_BYTES = 4 << 20;
/** Opening a file and summing it up costs about as much as scanning this many bytes. */
const FILE_COST_BYTES = 64 << 10;

/** Cuts a long log into equal parts. Anything else is read whole. */
export function partsOf(job: Omit<PartJob, "from" | "to">, partBytes: number): PartJob[] {
  const { content, textSize } = job.survey;
  const count = content === "log" ? Math.max(1, Math.ceil(textSize / partBytes)) : 1;
  const boundary = (index: number): number => Math.round((textSize * index) / count);
  return Array.from({ length: count }, (_, index) => ({ ...job, from: boundary(index), to: boundary(index + 1) }));
}

/** Full scans take longest and tell most. Of those, the small files come first, so that most are soon done. */
export function inScanOrder(jobs: PartJob[]): PartJob[] {
  const fullSize = ({ depth, survey }: PartJob): number =>
    depth === "full" ? survey.textSize : Number.MAX_SAFE_INTEGER;
  return jobs.sort((a, b) => fullSize(a) - fullSize(b));
}

/** Groups the jobs in their order, so that small files do not cost a message each. */
export function batchesOf(jobs: readonly PartJob[]): PartJob[][] {
  const batches: PartJob[][] = [];
  let bytes = Infinity;
  for (const job of jobs) {
    if (bytes >= BATCH_BYTES) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(job);
    bytes += costOf(job.to - job.from);
  }
  return batches;
}

export function costOf(fileBytes: number): number {
  return fileBytes + FILE_COST_BYTES;
}
