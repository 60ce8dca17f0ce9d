import type { Histogram } from "../facts";

const NARROWEST_BUCKET_MS = 1000;
const MAX_BUCKETS = 256;

export function emptyHistogram(): Histogram {
  return { bucketMs: NARROWEST_BUCKET_MS, firstBucket: 0, entries: [], errors: [] };
}

export function countAt(histogram: Histogram, time: number, entries: number, errors: number): void {
  let index = Math.floor(time / histogram.bucketMs) - histogram.firstBucket;
  if (index < 0 || index >= histogram.entries.length) index = makeRoom(histogram, time);
  histogram.entries[index] = (histogram.entries[index] ?? 0) + entries;
  histogram.errors[index] = (histogram.errors[index] ?? 0) + errors;
}

/** Adds the buckets of `source` whose start passes the test. */
export function addHistogram(target: Histogram, source: Histogram, isWanted?: (time: number) => boolean): void {
  while (target.bucketMs < source.bucketMs) widenBuckets(target);
  source.entries.forEach((entries, index) => {
    const time = (source.firstBucket + index) * source.bucketMs;
    if (entries > 0 && (isWanted?.(time) ?? true)) countAt(target, time, entries, source.errors[index] ?? 0);
  });
}

function makeRoom(histogram: Histogram, time: number): number {
  if (histogram.entries.length === 0) histogram.firstBucket = Math.floor(time / histogram.bucketMs);
  for (;;) {
    const index = Math.floor(time / histogram.bucketMs) - histogram.firstBucket;
    const before = Math.max(0, -index);
    const after = Math.max(0, index + 1 - histogram.entries.length);
    if (before + histogram.entries.length + after > MAX_BUCKETS) {
      widenBuckets(histogram);
      continue;
    }
    for (const counts of [histogram.entries, histogram.errors]) {
      for (let added = 0; added < before; added++) counts.unshift(0);
      for (let added = 0; added < after; added++) counts.push(0);
    }
    histogram.firstBucket -= before;
    return index + before;
  }
}

function widenBuckets(histogram: Histogram): void {
  const firstBucket = Math.floor(histogram.firstBucket / 2);
  const pairUp = (counts: number[]): number[] => {
    const sums: number[] = [];
    counts.forEach((count, index) => {
      const pair = Math.floor((histogram.firstBucket + index) / 2) - firstBucket;
      sums[pair] = (sums[pair] ?? 0) + count;
    });
    return sums;
  };
  histogram.entries = pairUp(histogram.entries);
  histogram.errors = pairUp(histogram.errors);
  histogram.firstBucket = firstBucket;
  histogram.bucketMs *= 2;
}
