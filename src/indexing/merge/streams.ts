import { compareTimes, distinct, groupBy } from "../../model/collections";
import type { Mark } from "../../model/entry";
import type { LogStream } from "../../model/episode";
import type { Gap } from "../facts";
import { addHistogram, emptyHistogram } from "../scan/histogram";
import { longestGaps } from "../scan/streamTally";
import type { Duplicates } from "./duplicates";
import { earlier, later, type Strand, writerKey } from "./strands";

/** Joins the strands of each log across its rotated files, leaving out what another file holds too. */
export function streamsOf(strands: readonly Strand[], duplicates: Duplicates): LogStream[] {
  const isRepeat = (strand: Strand, time: number | null): boolean =>
    duplicates.isRepeat({ file: strand.file.file.path, time }, strand.node, strand.component);
  const counted = strands.filter(
    (strand) => !isRepeat(strand, strand.first.time) || !isRepeat(strand, strand.last.time),
  );
  return [...groupBy(counted, streamKey).values()].flatMap((ofStream) => {
    const [oldest] = ofStream.sort((a, b) => compareTimes(a.first.time, b.first.time));
    return oldest ? [join(oldest, ofStream, isRepeat)] : [];
  });
}

/** A node has one of each daemon, but may run several pods of one kind. */
function streamKey({ file: { file }, node, component }: Strand): string {
  const { pod } = file;
  const writer = writerKey(node, component);
  if (pod) return `${writer}\n${pod.namespace}/${pod.name}/${pod.container}`;
  return node === null || component === null ? `${writer}\n${file.log}` : writer;
}

function join(
  oldest: Strand,
  strands: Strand[],
  isRepeat: (strand: Strand, time: number | null) => boolean,
): LogStream {
  const histogram = emptyHistogram();
  const gaps: Gap<Mark>[] = [];
  let { first, last } = oldest;
  let entries = 0;
  for (const strand of strands) {
    if (strand !== oldest && last.time !== null) gaps.push({ before: last, after: strand.first });
    gaps.push(...strand.gaps.filter(({ after }) => !isRepeat(strand, after.time)));
    first = earlier(first, strand.first);
    last = later(last, strand.last);
    entries += strand.entries;
    for (const part of strand.histograms) {
      const isOwn = (time: number): boolean => !isRepeat(strand, time) && !isRepeat(strand, time + part.bucketMs - 1);
      addHistogram(histogram, part, isOwn);
      part.entries.forEach((count, index) => {
        if (!isOwn((part.firstBucket + index) * part.bucketMs)) entries -= count;
      });
    }
  }
  const { bucketMs, firstBucket, errors } = histogram;
  return {
    node: oldest.node,
    component: oldest.component,
    files: distinct(strands.map(({ file }) => file.file.path)),
    entries,
    first,
    last,
    gaps: longestGaps(gaps),
    activity: { from: firstBucket * bucketMs, bucketMs, entries: histogram.entries, errors },
  };
}
