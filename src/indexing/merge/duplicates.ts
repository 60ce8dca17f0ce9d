import { compareText, getOrAdd, groupBy } from "../../model/collections";
import type { Mark, TimeWindow } from "../../model/entry";
import { holds, overlap } from "../../model/windows";
import type { ScannedFile } from "../scannedFile";
import { type Strand, writerKey } from "./strands";

const SECOND_MS = 1000;
const ALWAYS: TimeWindow = { from: -Infinity, to: Infinity };

/** Which lines another file holds too. Two copies are often taken at different moments, so this goes by time. */
export class Duplicates {
  /** For each file and writer, the strands that count in its place. */
  readonly #originals = new Map<string, Map<string, Strand[]>>();

  constructor(strands: readonly Strand[]) {
    // Only a journal repeats lines that start elsewhere, so all other files are compared by their openings alone.
    for (const ofWriter of groupBy(strands, ({ node, component }) => writerKey(node, component)).values()) {
      const ranked = ofWriter.sort(bestFirst);
      const byOpening = groupBy(ranked, ({ opening }) => opening);
      for (const strand of ranked) {
        const rivals = isFromJournal(strand) ? ranked : (byOpening.get(strand.opening) ?? []);
        const originals = rivals.slice(0, rivals.indexOf(strand)).filter((rival) => repeats(strand, rival));
        if (originals.length === 0) continue;
        const ofFile = getOrAdd(this.#originals, strand.file.file.path, () => new Map<string, Strand[]>());
        ofFile.set(writerKey(strand.node, strand.component), originals);
      }
    }
  }

  /** Whether another file, or another of these files, holds what a writer wrote in a file at a time. */
  isRepeat(
    { file, time }: Pick<Mark, "file" | "time">,
    node: string | null,
    component: string | null,
    among?: ReadonlySet<string>,
  ): boolean {
    const holdsIt = (original: Strand): boolean =>
      (among?.has(original.file.file.path) ?? true) && (time === null || holds(spanOf(original), time));
    return this.#originals.get(file)?.get(writerKey(node, component))?.some(holdsIt) ?? false;
  }

  /** The one file that holds all that these strands of a file do. */
  originalOf(strands: readonly Strand[]): ScannedFile | undefined {
    const files = strands.map((strand) => {
      const originals = this.#originals.get(strand.file.file.path)?.get(writerKey(strand.node, strand.component));
      return originals?.find((original) => covers(spanOf(original), spanOf(strand)))?.file;
    });
    return new Set(files).size === 1 ? files[0] : undefined;
  }
}

/** A component's own file comes before a journal, a longer copy before a shorter, and `pods/` before its links. */
function bestFirst(a: Strand, b: Strand): number {
  const isLink = ({ file }: Strand): number => Number(/(?:^|\/)containers\/[^/]+$/.test(file.file.path));
  return (
    Number(isFromJournal(a)) - Number(isFromJournal(b)) ||
    b.entries - a.entries ||
    isLink(a) - isLink(b) ||
    a.file.file.path.length - b.file.file.path.length ||
    compareText(a.file.file.path, b.file.file.path)
  );
}

function isFromJournal({ file: { file }, node, component }: Strand): boolean {
  return node !== null && component !== file.component && file.pod === null;
}

function repeats(copy: Strand, original: Strand): boolean {
  const [a, b] = [copy.file, original.file];
  const sameSize = a.survey.textSize === b.survey.textSize;
  if (
    a.file.pod &&
    b.file.pod &&
    (a.file.pod.name !== b.file.pod.name || a.file.pod.container !== b.file.pod.container)
  ) {
    return false;
  }
  if (copy.first.time === null || original.first.time === null) {
    return copy.node !== null && copy.opening === original.opening && copy.entries === original.entries;
  }
  if (isFromJournal(copy) && a.file.log !== b.file.log) {
    return overlap(spanOf(copy), spanOf(original));
  }
  const sameStart = copy.opening === original.opening && Math.abs(copy.first.time - original.first.time) < SECOND_MS;
  // Without a node, two replicas that start together could pass for copies.
  return sameStart && (sameSize || (copy.node !== null && a.file.log !== b.file.log));
}

/** Whole seconds, since a journal may state no more. */
function spanOf({ first, last }: Strand): TimeWindow {
  if (first.time === null || last.time === null) return ALWAYS;
  const second = (time: number): number => Math.floor(time / SECOND_MS) * SECOND_MS;
  return { from: second(first.time), to: second(last.time) + SECOND_MS - 1 };
}

function covers(outer: TimeWindow, inner: TimeWindow): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}
