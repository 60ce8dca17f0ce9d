import type { Kernel } from "../kernel/kernel";
import { NEWLINE, type ReadAt } from "./lineReader";

/** As many literals as the kernel takes at once, and the number of the first. */
interface Group {
  literals: Uint8Array;
  first: number;
}

/** Any longer needle is searched for by its start. */
const MAX_NEEDLE_LENGTH = 1000;
const LETTER_OR_DIGIT = new Uint8Array(256).map((_, code) => Number(/[a-z0-9]/i.test(String.fromCharCode(code))));

/** Looks for many literals at once. An empty one, or one that spans lines, is never found. */
export class ByteSearch {
  readonly #kernel: Kernel;
  readonly #groups: Group[];
  /** For each literal that is searched for, its place among the needles and its length in bytes. */
  readonly #searched: { needle: number; length: number }[];
  readonly #wholeWords: number;
  readonly #needles: number;
  /** Chunks overlap by this much, so that one of them holds each match whole, with the byte after it. */
  readonly #overlap: number;

  /** No letter or digit may follow the first `wholeWords` of the needles. */
  constructor(needles: readonly string[], kernel: Kernel, wholeWords = 0) {
    const usable = needles.flatMap((text, needle) =>
      text === "" || text.includes("\n") ? [] : { needle, text: text.slice(0, MAX_NEEDLE_LENGTH) },
    );
    this.#kernel = kernel;
    this.#needles = needles.length;
    this.#wholeWords = wholeWords;
    this.#searched = usable.map(({ needle, text }) => ({ needle, length: Buffer.byteLength(text) }));
    this.#overlap = this.#searched.reduce((most, { length }) => Math.max(most, length), 0) + 1;
    this.#groups = groupsOf(
      usable.map(({ text }) => text),
      0,
      kernel,
    );
  }

  /** For each needle, an offset within each line that holds it, in order. */
  offsetsIn(read: ReadAt, ranges: readonly { from: number; to: number }[]): (number[] | undefined)[] {
    const { chunk } = this.#kernel;
    const step = chunk.length - this.#overlap;
    const found = new Array<number[] | undefined>(this.#needles);
    for (const group of this.#groups) {
      const lineEnds = new Map<number, number>();
      for (const { from, to } of ranges) {
        for (let start = from; start < to; start += step) {
          const text = chunk.subarray(0, read(chunk.subarray(0, to - start), start));
          for (const { at, needle } of this.#hitsIn(text, group)) {
            if (at >= step || start + at < (lineEnds.get(needle) ?? 0)) continue;
            const lineEnd = text.indexOf(NEWLINE, at);
            lineEnds.set(needle, start + (lineEnd < 0 ? text.length : lineEnd));
            (found[needle] ??= []).push(start + at);
          }
        }
      }
    }
    return found;
  }

  /** The hits of one needle come in order. */
  #hitsIn(text: Buffer, { literals, first }: Group): { at: number; needle: number }[] {
    const kernel = this.#kernel;
    kernel.searchFor(literals, text.length);
    const hits = [];
    for (let hit = 0, count = kernel.run.search(text.length); hit < count; hit++) {
      const at = kernel.hits[hit * 2] ?? 0;
      const { needle = 0, length = 0 } = this.#searched[first + (kernel.hits[hit * 2 + 1] ?? 0)] ?? {};
      if (needle >= this.#wholeWords || LETTER_OR_DIGIT[text[at + length] ?? 0] === 0) hits.push({ at, needle });
    }
    return hits;
  }
}

export function readerOf(bytes: Buffer): ReadAt {
  return (buffer, offset) => bytes.copy(buffer, 0, offset, Math.min(bytes.length, offset + buffer.length));
}

function groupsOf(texts: readonly string[], first: number, kernel: Kernel): Group[] {
  if (texts.length === 0) return [];
  const literals = kernel.encode(texts);
  if (literals) return [{ literals, first }];
  const half = texts.length >> 1;
  return [...groupsOf(texts.slice(0, half), first, kernel), ...groupsOf(texts.slice(half), first + half, kernel)];
}
