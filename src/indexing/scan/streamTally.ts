import type { Gap, Spot, StreamFacts, Writer } from "../facts";
import { quickHash } from "../hash";
import { ERROR_LEVEL, LEVEL_MASK } from "../kernel/flags";
import type { Kernel } from "../kernel/kernel";
import { countAt, emptyHistogram } from "./histogram";
import type { Stretch } from "./stretch";

const SHORTEST_GAP_MS = 5000;
const SECOND_MS = 1000;
const MAX_GAPS = 16;

/** Counts the entries of one writer in one part. */
export class StreamTally {
  readonly #writer: Writer;
  readonly #opening: number;
  readonly #histogram = emptyHistogram();
  #entries = 0;
  /** What is not yet in the histogram. */
  #second = { from: NaN, entries: 0, errors: 0 };
  #gaps: Gap[] = [];
  #head: Spot | null = null;
  // Many lines pass through here. V8 updates a literal's numbers in place, but boxes a class field's anew.
  readonly #first = { line: 0, time: Infinity };
  readonly #last = { line: 0, time: -Infinity };
  readonly #previous = { line: 0, time: Infinity };

  constructor(writer: Writer, firstMessage: string) {
    this.#writer = writer;
    this.#opening = quickHash(firstMessage);
  }

  addUntimed(line: number): void {
    this.#entries++;
    if (this.#head !== null) return;
    this.#first.line ||= line;
    this.#last.line = line;
  }

  add(line: number, time: number, errors: number): void {
    this.#entries++;
    this.#head ??= { line, time };
    if (time < this.#first.time) {
      this.#first.line = line;
      this.#first.time = time;
    }
    if (time >= this.#last.time) {
      this.#last.line = line;
      this.#last.time = time;
    }
    if (time - this.#previous.time >= SHORTEST_GAP_MS) {
      this.#gaps.push({ before: { line: this.#previous.line, time: this.#previous.time }, after: { line, time } });
      if (this.#gaps.length > MAX_GAPS * 8) this.#gaps = longestGaps(this.#gaps);
    }
    this.#previous.line = line;
    this.#previous.time = time;
    if (!(time >= this.#second.from && time < this.#second.from + SECOND_MS)) this.#startSecond(time);
    this.#second.entries++;
    this.#second.errors += errors;
  }

  /** Returns how many of the lines have a time. */
  addAll({ from, to, lineOffset }: Stretch, { run, times, kinds }: Kernel): number {
    let timed = to - from;
    for (let at = from; at < to;) {
      const time = times[at] ?? NaN;
      if (Number.isNaN(time)) {
        this.addUntimed(lineOffset + at++);
        timed--;
        continue;
      }
      this.add(lineOffset + at, time, ((kinds[at] ?? 0) & LEVEL_MASK) >= ERROR_LEVEL ? 1 : 0);
      // The lines in between change nothing but the counts.
      const next = run.endOfPlainLines(at, to);
      this.#entries += next - at - 1;
      this.#second.entries += next - at - 1;
      at = next;
    }
    return timed;
  }

  finish(): StreamFacts {
    this.#startSecond(0);
    const head = this.#head;
    return {
      ...this.#writer,
      entries: this.#entries,
      opening: this.#opening,
      first: { line: this.#first.line, time: head && this.#first.time },
      last: { line: this.#last.line, time: head && this.#last.time },
      ends: head && [head, { line: this.#previous.line, time: this.#previous.time }],
      gaps: longestGaps(this.#gaps),
      histogram: this.#histogram,
    };
  }

  #startSecond(time: number): void {
    const { from, entries, errors } = this.#second;
    if (entries > 0) countAt(this.#histogram, from, entries, errors);
    this.#second = { from: Math.floor(time / SECOND_MS) * SECOND_MS, entries: 0, errors: 0 };
  }
}

/** The pauses that are worth keeping, in time order. */
export function longestGaps<At extends Spot>(gaps: readonly Gap<At>[]): Gap<At>[] {
  const start = (gap: Gap): number => gap.before.time ?? 0;
  const length = (gap: Gap): number => (gap.after.time ?? 0) - start(gap);
  const byStart = (a: Gap, b: Gap): number => start(a) - start(b) || a.before.line - b.before.line;
  return gaps
    .filter((gap) => length(gap) >= SHORTEST_GAP_MS)
    .sort((a, b) => length(b) - length(a) || byStart(a, b))
    .slice(0, MAX_GAPS)
    .sort(byStart);
}
