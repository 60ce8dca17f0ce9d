/** A literal is looked up by a window of this many characters, which fill one 32-bit integer. */
export const SHORTEST_LITERAL = 4;

const SLOT_BITS = 14;

interface Filed<Value> {
  literal: string;
  /** Where the window that it is filed under starts in the literal. */
  offset: number;
  value: Value;
}

/**
 * Gives a function that finds the values whose literal occurs in a text. It reads the text once, however many literals
 * there are, and unlike an automaton it takes no time to build.
 */
export function literalFinder<Value>(entries: Iterable<[string, Value]>): (text: string) => Set<Value> {
  const slots = new Array<Filed<Value>[] | undefined>(2 ** SLOT_BITS).fill(undefined);
  for (const [literal, value] of entries) {
    const { slot, offset } = emptiestSlot(literal, slots);
    (slots[slot] ??= []).push({ literal, offset, value });
  }
  return (text) => {
    const found = new Set<Value>();
    for (let index = 0, window = 0; index < text.length; index++) {
      window = slide(window, text, index);
      const filed = slots[slotOf(window)];
      if (filed === undefined) continue;
      for (const { literal, offset, value } of filed) {
        if (text.startsWith(literal, index + 1 - SHORTEST_LITERAL - offset)) found.add(value);
      }
    }
    return found;
  };
}

/** Hundreds of literals start with "failed to", so each is filed under its least shared window instead of its first. */
function emptiestSlot(literal: string, slots: (unknown[] | undefined)[]): { slot: number; offset: number } {
  let best = { slot: 0, offset: 0, load: Infinity };
  for (let index = 0, window = 0; index < literal.length && best.load > 0; index++) {
    window = slide(window, literal, index);
    const offset = index + 1 - SHORTEST_LITERAL;
    const slot = slotOf(window);
    const load = slots[slot]?.length ?? 0;
    if (offset >= 0 && load < best.load) best = { slot, offset, load };
  }
  return best;
}

function slide(window: number, text: string, index: number): number {
  return (window << 8) | (text.charCodeAt(index) & 0xff);
}

/** Fibonacci hashing. */
function slotOf(window: number): number {
  return Math.imul(window, 0x9e3779b1) >>> (32 - SLOT_BITS);
}
