import type { RunIndex } from "../indexing/runIndex";
import { memoize } from "../model/memo";

const PAGE_SIZE = 500;

export interface Page<Item> {
  items: Item[];
  /** The cursor of the next page, or null after the last. */
  next: number | null;
}

const readingsOf = memoize<RunIndex, [], Map<number, Iterator<unknown>>>(() => new Map());
let lastCursor = 0;

/** Hands out an answer that is too large for one reply. A cursor works once, while its index is the newest. */
export function nextPage<Item>(index: RunIndex, cursor: number | undefined, start: () => Iterable<Item>): Page<Item> {
  const readings = readingsOf(index) as Map<number, Iterator<Item, unknown>>;
  const reading = cursor === undefined ? start()[Symbol.iterator]() : readings.get(cursor);
  if (!reading) throw new Error("The run changed while it was being read. Ask again.");
  if (cursor !== undefined) readings.delete(cursor);

  const items: Item[] = [];
  while (items.length < PAGE_SIZE) {
    const step = reading.next();
    if (step.done) return { items, next: null };
    items.push(step.value);
  }
  readings.set(++lastCursor, reading);
  return { items, next: lastCursor };
}
