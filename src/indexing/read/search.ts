import type { Kernel } from "../kernel/kernel";
import { type ByteRange, NEWLINE, readInto } from "./lineReader";

const CHUNK_BYTES = 1 << 18;

/** Looks for any of a few literals, none of which spans lines. */
export class ByteSearch {
  readonly #needles: readonly string[];
  readonly #fast: { kernel: Kernel; literals: Uint8Array } | null;
  readonly #chunk: Buffer;
  /** Chunks overlap by this much, so that one of them holds each match whole. */
  readonly #overlap: number;

  constructor(needles: readonly string[], kernel: Kernel | null) {
    this.#needles = needles.filter((needle) => needle !== "" && !needle.includes("\n"));
    this.#overlap = this.#needles.reduce((most, needle) => Math.max(most, Buffer.byteLength(needle)), 0);
    const literals = kernel && this.#overlap <= kernel.chunk.length / 2 ? kernel.encode(this.#needles) : null;
    this.#fast = kernel && literals && { kernel, literals };
    this.#chunk = this.#fast?.kernel.chunk ?? Buffer.allocUnsafe(CHUNK_BYTES + this.#overlap);
  }

  isIn(text: string): boolean {
    return this.#needles.some((needle) => text.includes(needle));
  }

  /** An offset within each line that holds a needle, in order. A line may come more than once. */
  *offsetsIn({ path, from, to }: ByteRange): Iterable<number> {
    const step = this.#chunk.length - this.#overlap;
    for (let start = from; start < to; start += step) {
      const text = this.#chunk.subarray(0, readInto(this.#chunk.subarray(0, to - start), path, start));
      // The caller may use the kernel between two offsets, so each chunk is finished before any is given.
      const hits = this.#finders(text).flatMap((find) => firstInEachLine(text, find));
      for (const hit of hits.sort((a, b) => a - b)) yield start + hit;
    }
  }

  #finders(text: Buffer): ((from: number) => number)[] {
    if (!this.#fast) return this.#needles.map((needle) => (from) => text.indexOf(needle, from));
    const { kernel, literals } = this.#fast;
    kernel.searchFor(literals, text.length);
    return Array.from(
      { length: kernel.run.tierCount.value },
      (_, tier) => (from) => kernel.run.findInTier(tier, from, text.length),
    );
  }
}

function firstInEachLine(text: Buffer, find: (from: number) => number): number[] {
  const hits: number[] = [];
  for (let hit = find(0); hit >= 0;) {
    hits.push(hit);
    const lineEnd = text.indexOf(NEWLINE, hit);
    hit = lineEnd < 0 ? -1 : find(lineEnd + 1);
  }
  return hits;
}
