import type { Mark } from "../../model/entry";
import { compareTimes, getOrAdd } from "../collections";
import type { Gap, Histogram, Spot } from "../facts";
import { markOf, type ScannedFile } from "../scannedFile";
import type { NodeNames } from "./nodeNames";

/** What one component wrote on one node in one file. */
export interface Strand {
  file: ScannedFile;
  node: string | null;
  component: string | null;
  entries: number;
  opening: number;
  first: Mark;
  last: Mark;
  /** The last timed entry in file order. */
  tail: Mark | null;
  gaps: Gap<Mark>[];
  histograms: Histogram[];
}

/** Joins what the parts of a file say of each writer. */
export function strandsOf(file: ScannedFile, names: NodeNames): Strand[] {
  const strands = new Map<string, Strand>();
  for (const part of file.parts) {
    const mark = (spot: Spot): Mark => markOf(file, part, spot);
    for (const facts of part.summary.streams) {
      const { component, opening, ends } = facts;
      const node = names.writerOf(file, facts.host);
      const [first, last] = [mark(facts.first), mark(facts.last)];
      const strand = getOrAdd(strands, writerKey(node, component), () => {
        return { file, node, component, opening, first, last, entries: 0, tail: null, gaps: [], histograms: [] };
      });
      strand.entries += facts.entries;
      strand.first = earlier(strand.first, first);
      strand.last = later(strand.last, last);
      strand.histograms.push(facts.histogram);
      if (ends && strand.tail) strand.gaps.push({ before: strand.tail, after: mark(ends[0]) });
      for (const gap of facts.gaps) strand.gaps.push({ before: mark(gap.before), after: mark(gap.after) });
      if (ends) strand.tail = mark(ends[1]);
    }
  }
  return [...strands.values()];
}

export function writerKey(node: string | null, component: string | null): string {
  return `${node ?? ""}\n${component ?? ""}`;
}

/** These two take marks in file order, and prefer one that has a time. */
export function earlier(a: Mark, b: Mark): Mark {
  return compareTimes(b.time, a.time) < 0 ? b : a;
}

export function later(a: Mark, b: Mark): Mark {
  return (b.time ?? -Infinity) >= (a.time ?? -Infinity) ? b : a;
}
