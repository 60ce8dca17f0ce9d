import type { TimeWindow } from "../../model/entry";
import { overlap } from "../../model/windows";
import type { Block } from "../facts";
import type { Kernel } from "../kernel/kernel";
import type { Stretch } from "./stretch";

/** Reading one entry back parses up to this much, and a gigabyte has 32,768 blocks. */
const BLOCK_BYTES = 1 << 15;

/** Cuts a part into blocks, each of which starts with an entry. */
export class BlockList {
  readonly #blocks: Block[] = [];
  #open = { offset: -Infinity, line: 0, earliest: Infinity, latest: -Infinity, hasUntimed: false };

  /** Takes the entries in file order, with NaN for no time. */
  add(offset: number, line: number, time: number): void {
    if (offset >= this.#open.offset + BLOCK_BYTES) {
      this.#close();
      this.#open = { offset, line, earliest: Infinity, latest: -Infinity, hasUntimed: false };
    }
    const open = this.#open;
    if (time < open.earliest) open.earliest = time;
    if (time > open.latest) open.latest = time;
    if (Number.isNaN(time)) open.hasUntimed = true;
  }

  addAll({ from, to, lineOffset, chunkOffset }: Stretch, { run, starts, times, span }: Kernel): void {
    for (let at = from; at < to;) {
      this.add(chunkOffset + (starts[at] ?? 0), lineOffset + at, times[at] ?? NaN);
      const open = this.#open;
      at = run.endOfBlock(at + 1, to, open.offset + BLOCK_BYTES - chunkOffset);
      open.earliest = Math.min(open.earliest, span[0] ?? Infinity);
      open.latest = Math.max(open.latest, span[1] ?? -Infinity);
      open.hasUntimed ||= span[2] !== 0;
    }
  }

  finish(): Block[] {
    this.#close();
    return this.#blocks;
  }

  #close(): void {
    const { offset, line, earliest, latest, hasUntimed } = this.#open;
    const times = earliest <= latest ? { earliest, latest } : { earliest: null, latest: null };
    if (line > 0) this.#blocks.push({ line, offset, hasUntimed, ...times });
  }
}

export function reaches(block: Block | undefined, window: TimeWindow): boolean {
  const { earliest = null, latest = null } = block ?? {};
  return earliest !== null && latest !== null && overlap({ from: earliest, to: latest }, window);
}
