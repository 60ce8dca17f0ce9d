import type { Block } from "../facts";

/** Reading one entry back parses up to this much, and a gigabyte has 32,768 blocks. */
const BLOCK_BYTES = 1 << 15;

/** Cuts a part into blocks, each of which starts with an entry. */
export class BlockList {
  readonly #blocks: Block[] = [];
  #offset: number;
  #line = 1;
  #earliest = Infinity;
  #latest = -Infinity;
  #hasUntimed = false;

  constructor(offset: number) {
    this.#offset = offset;
  }

  /** An entry that starts here or later opens a block. */
  get nextOffset(): number {
    return this.#offset + BLOCK_BYTES;
  }

  /** Takes the entries in file order, with NaN for no time. */
  add(offset: number, line: number, time: number): void {
    if (offset >= this.nextOffset) {
      this.#close();
      this.#offset = offset;
      this.#line = line;
    }
    if (time < this.#earliest) this.#earliest = time;
    if (time > this.#latest) this.#latest = time;
    if (Number.isNaN(time)) this.#hasUntimed = true;
  }

  finish(): Block[] {
    this.#close();
    return this.#blocks;
  }

  #close(): void {
    const timed = this.#earliest <= this.#latest;
    this.#blocks.push({
      offset: this.#offset,
      line: this.#line,
      earliest: timed ? this.#earliest : null,
      latest: timed ? this.#latest : null,
      hasUntimed: this.#hasUntimed,
    });
    this.#earliest = Infinity;
    this.#latest = -Infinity;
    this.#hasUntimed = false;
  }
}
