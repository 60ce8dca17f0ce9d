import pLimit from "p-limit";

const PARALLEL_READS = 20;

/** Maps with a few calls going at a time. After a failure, the calls that have not started are dropped. */
export async function mapInParallel<T, R>(items: readonly T[], read: (item: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(PARALLEL_READS);
  try {
    return await Promise.all(items.map((item) => limit(read, item)));
  } finally {
    limit.clearQueue();
  }
}
