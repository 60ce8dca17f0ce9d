import { compareTimes, getOrAdd, groupBy } from "../../model/collections";
import type { Mark } from "../../model/entry";
import type { Gap, Histogram, Spot } from "../facts";
import { longestGaps } from "../scan/streamTally";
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
  gaps: Gap<Mark>[];
  histograms: Histogram[];
}

/** Joins what the parts of a file say of each writer. */
export function strandsOf(file: ScannedFile, names: NodeNames): Strand[] {
  const byHost = new Map<string, Strand>();
  const tails = new Map<Strand, Mark>();
  for (const part of file.parts) {
    const mark = (spot: Spot): Mark => markOf(file, part, spot);
    for (const { host, component, opening, ends, ...facts } of part.summary.streams) {
      const [first, last] = [mark(facts.first), mark(facts.last)];
      const strand = getOrAdd(byHost, writerKey(host, component), () => {
        const node = names.writerOf(file, host);
        return { file, node, component, opening, first, last, entries: 0, gaps: [], histograms: [] };
      });
      const gaps = facts.gaps.map(({ before, after }) => ({ before: mark(before), after: mark(after) }));
      const tail = tails.get(strand);
      if (ends && tail) gaps.push({ before: tail, after: mark(ends[0]) });
      if (ends) tails.set(strand, mark(ends[1]));
      extend(strand, { entries: facts.entries, first, last, gaps, histograms: [facts.histogram] });
    }
  }
  return [...groupBy(byHost.values(), ({ node, component }) => writerKey(node, component)).values()].map(joinHostNames);
}

export function writerKey(node: string | null, component: string | null): string {
  return `${node ?? ""}\n${component ?? ""}`;
}

/** These two prefer a mark that has a time. Of two files, the older comes first. */
export function earlier(a: Mark, b: Mark): Mark {
  return (compareTimes(b.time, a.time) || (a.file === b.file ? b.line - a.line : 1)) < 0 ? b : a;
}

export function later(a: Mark, b: Mark): Mark {
  if (a.time === b.time) return a.file === b.file && a.line > b.line ? a : b;
  return (b.time ?? -Infinity) > (a.time ?? -Infinity) ? b : a;
}

/** A machine may change its name, or leave it out of some lines. A pause under one name may be filled under another. */
function joinHostNames(strands: Strand[]): Strand {
  const speaksDuring = ({ first, last }: Strand, { before, after }: Gap): boolean =>
    (first.time ?? Infinity) < (after.time ?? 0) && (last.time ?? -Infinity) > (before.time ?? 0);
  for (const strand of strands) {
    const others = strands.filter((other) => other !== strand);
    strand.gaps = longestGaps(strand.gaps).filter((gap) => !others.some((other) => speaksDuring(other, gap)));
  }
  return strands.reduce(extend);
}

function extend(strand: Strand, more: Pick<Strand, "entries" | "first" | "last" | "gaps" | "histograms">): Strand {
  strand.entries += more.entries;
  strand.first = earlier(strand.first, more.first);
  strand.last = later(strand.last, more.last);
  strand.gaps.push(...more.gaps);
  strand.histograms.push(...more.histograms);
  return strand;
}
