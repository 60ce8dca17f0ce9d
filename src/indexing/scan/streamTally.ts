import type { Gap, Spot, StreamFacts, Writer } from "../facts";
import { quickHash } from "../hash";
import { countAt, emptyHistogram } from "./histogram";

const SHORTEST_GAP_MS = 5000;
const MAX_GAPS = 16;

/** Counts the entries of one writer in one part. */
export class StreamTally {
  readonly #writer: Writer;
  readonly #opening: number;
  readonly #histogram = emptyHistogram();
  #entries = 0;
  #gaps: Gap[] = [];
  #head: Spot | null = null;
  // These are plain numbers since every line of a run passes through here.
  #firstLine = 0;
  #firstTime = Infinity;
  #lastLine = 0;
  #lastTime = -Infinity;
  #previousLine = 0;
  #previousTime = Infinity;

  constructor(writer: Writer, firstMessage: string) {
    this.#writer = writer;
    this.#opening = quickHash(firstMessage);
  }

  addUntimed(line: number): void {
    this.#entries++;
    if (this.#head !== null) return;
    this.#firstLine ||= line;
    this.#lastLine = line;
  }

  /** Several entries are the last of them, with those before it in the same second. */
  add(line: number, time: number, entries: number, errors: number): void {
    this.#entries += entries;
    this.#head ??= { line, time };
    if (time < this.#firstTime) {
      this.#firstLine = line;
      this.#firstTime = time;
    }
    if (time >= this.#lastTime) {
      this.#lastLine = line;
      this.#lastTime = time;
    }
    if (time - this.#previousTime >= SHORTEST_GAP_MS) {
      this.#gaps.push({ before: { line: this.#previousLine, time: this.#previousTime }, after: { line, time } });
      if (this.#gaps.length > MAX_GAPS * 8) this.#gaps = longestGaps(this.#gaps);
    }
    this.#previousLine = line;
    this.#previousTime = time;
    countAt(this.#histogram, time, entries, errors);
  }

  finish(): StreamFacts {
    const head = this.#head;
    return {
      ...this.#writer,
      entries: this.#entries,
      opening: this.#opening,
      first: { line: this.#firstLine, time: head && this.#firstTime },
      last: { line: this.#lastLine, time: head && this.#lastTime },
      ends: head && [head, { line: this.#previousLine, time: this.#previousTime }],
      gaps: longestGaps(this.#gaps),
      histogram: this.#histogram,
    };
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
