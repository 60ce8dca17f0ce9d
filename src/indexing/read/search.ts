import { type ByteRange, readRange } from "./lineReader";

const CHUNK_BYTES = 1 << 18;

/** Looks for any of a few literals. */
export class ByteSearch {
  readonly #needles: readonly string[];
  readonly #bytes: Buffer[];

  constructor(needles: readonly string[]) {
    this.#needles = needles.filter((needle) => needle !== "");
    this.#bytes = this.#needles.map((needle) => Buffer.from(needle));
  }

  isIn(text: string): boolean {
    return this.#needles.some((needle) => text.includes(needle));
  }

  /** An offset within each line that holds a needle, in order. A line may come more than once. */
  *offsetsIn(range: ByteRange): Iterable<number> {
    const overlap = Math.max(0, ...this.#bytes.map(({ length }) => length));
    for (let from = range.from; from < range.to; from += CHUNK_BYTES) {
      const chunk = readRange({ path: range.path, from, to: Math.min(range.to, from + CHUNK_BYTES + overlap) });
      const hits: number[] = [];
      for (const needle of this.#bytes) {
        for (let at = chunk.indexOf(needle); at >= 0 && at < CHUNK_BYTES; at = chunk.indexOf(needle, at + 1)) {
          hits.push(from + at);
        }
      }
      yield* hits.sort((a, b) => a - b);
    }
  }
}
