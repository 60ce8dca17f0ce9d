import { equal, NEWLINE } from "./bytes";
import { CHUNK, GRAM_COUNTS, HEADS, LINKS, LITERALS, MAX_STRIDE, SLOT_BITS, SLOTS, TIERS } from "./memory";

// Finds any of many literals at a cost that hardly depends on their number. The search looks up one gram of a few
// bytes at every `stride` bytes of text. Each literal is listed under `stride` consecutive grams, so one of them is
// sure to be met, and those are the ones that a sample of the text has least often. Short literals force a short
// stride, so they go in tiers of their own.

const MULTIPLIER: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
const COUNT_BITS = 16;
const SAMPLE_BYTES = 1 << 15;
/** Fewer than one slot in this many is taken, unless there are thousands of literals. */
const SPARSENESS_BITS = 7;
/** This many slots share one list of links. */
const HEAD_BITS = 4;

@unmanaged
class Tier {
  /** Shifted so that it drops the bytes after the gram. */
  multiplier: u64;
  shift: u64;
  gramLength: i32;
  stride: i32;
  /** A byte for each slot: whether any literal has a gram there. */
  slots: i32;
  heads: i32;
}

@unmanaged
class Link {
  hash: u64;
  next: i32;
  literal: i32;
  length: i32;
  /** Where in the literal the gram is. */
  place: i32;
}

export let tierCount = 0;
let nextLink = 0;

/** Takes the literals from `LITERALS`, one a line. The chunk's first `textLength` bytes are the sample. */
export function loadLiterals(length: i32, textLength: i32): void {
  tierCount = 0;
  nextLink = LINKS;
  addTier(LITERALS + length, 12, i32.MAX_VALUE, textLength);
  addTier(LITERALS + length, 7, 11, textLength);
  addTier(LITERALS + length, 1, 6, textLength);
}

/** Where in the chunk a literal of the tier starts, in the first line from `from` on that holds one, or else -1. */
export function findInTier(index: i32, from: i32, to: i32): i32 {
  const tier = tierAt(index);
  const stride = tier.stride;
  const limit = CHUNK + to;
  for (let at = nextCandidates(tier, CHUNK + from, limit); at < limit; at = nextCandidates(tier, at, limit)) {
    for (const end = at + stride * 4; at < end; at += stride) {
      const start = literalAround(tier, at, CHUNK + from, limit);
      if (start !== 0) return start - CHUNK;
    }
  }
  return -1;
}

/** The first group of four grams of which any is listed. Nearly all of a search's time is spent here. */
function nextCandidates(tier: Tier, at: i32, to: i32): i32 {
  const multiplier = tier.multiplier;
  const shift = tier.shift;
  const stride = tier.stride;
  const slots = tier.slots;
  for (; at < to; at += stride * 4) {
    const listed =
      load<u8>(slots + <i32>((load<u64>(at) * multiplier) >> shift)) |
      load<u8>(slots + <i32>((load<u64>(at + stride) * multiplier) >> shift)) |
      load<u8>(slots + <i32>((load<u64>(at + stride * 2) * multiplier) >> shift)) |
      load<u8>(slots + <i32>((load<u64>(at + stride * 3) * multiplier) >> shift));
    if (listed !== 0) break;
  }
  return at;
}

function literalAround(tier: Tier, gram: i32, from: i32, to: i32): i32 {
  const hash = load<u64>(gram) * tier.multiplier;
  const slot = <i32>(hash >> tier.shift);
  let next = load<u8>(tier.slots + slot) === 0 ? 0 : load<i32>(headOf(tier, slot));
  while (next !== 0) {
    const link = changetype<Link>(next);
    const start = gram - link.place;
    const fits = start >= from && start + link.length <= to;
    if (link.hash === hash && fits && equal(start, link.literal, link.length)) return start;
    next = link.next;
  }
  return 0;
}

function addTier(end: i32, minLength: i32, maxLength: i32, textLength: i32): void {
  let count = 0;
  let shortest = maxLength;
  for (let literal = LITERALS; literal < end; literal += lengthOf(literal) + 1) {
    const length = lengthOf(literal);
    if (length < minLength || length > maxLength) continue;
    count++;
    shortest = min(shortest, length);
  }
  if (count === 0) return;

  const tier = tierAt(tierCount);
  tier.gramLength = min(min(shortest, 8), max(4, shortest / 2 + 2));
  tier.stride = min(shortest - tier.gramLength + 1, MAX_STRIDE);
  tier.multiplier = MULTIPLIER << u64(64 - tier.gramLength * 8);
  const bits = min(32 - clz(count * tier.stride) + SPARSENESS_BITS, SLOT_BITS);
  tier.shift = <u64>(64 - bits);
  tier.slots = SLOTS + (tierCount << SLOT_BITS);
  tier.heads = HEADS + (tierCount << SLOT_BITS);
  tierCount++;
  memory.fill(tier.slots, 0, 1 << bits);
  memory.fill(tier.heads, 0, 4 << (bits - HEAD_BITS));

  memory.fill(GRAM_COUNTS, 0, 2 << COUNT_BITS);
  // The start of a log is unlike the rest, and words that many literals share are common in any log.
  countGrams(tier, CHUNK + max(0, textLength - SAMPLE_BYTES), CHUNK + textLength);
  countGrams(tier, LITERALS, min(end, LITERALS + SAMPLE_BYTES - 1));
  for (let literal = LITERALS; literal < end; literal += lengthOf(literal) + 1) {
    const length = lengthOf(literal);
    if (length >= minLength && length <= maxLength) addLiteral(tier, literal, length);
  }
}

function addLiteral(tier: Tier, literal: i32, length: i32): void {
  const first = rarestPlace(tier, literal, length);
  for (let place = first; place < first + tier.stride; place++) {
    const link = changetype<Link>(nextLink);
    link.hash = load<u64>(literal + place) * tier.multiplier;
    const slot = <i32>(link.hash >> tier.shift);
    link.next = load<i32>(headOf(tier, slot));
    link.literal = literal;
    link.length = length;
    link.place = place;
    store<u8>(tier.slots + slot, 1);
    store<i32>(headOf(tier, slot), nextLink);
    nextLink += <i32>offsetof<Link>();
  }
}

/** Of equals it takes the last, since the end of a name is its rarest part. */
function rarestPlace(tier: Tier, literal: i32, length: i32): i32 {
  let best = 0;
  let least = i32.MAX_VALUE;
  let sum = 0;
  for (let place = 0; place + tier.gramLength <= length; place++) {
    const first = place + 1 - tier.stride;
    sum += <i32>load<u16>(counterOf(tier, literal + place));
    if (first < 0) continue;
    if (sum <= least) {
      least = sum;
      best = first;
    }
    sum -= <i32>load<u16>(counterOf(tier, literal + first));
  }
  return best;
}

function countGrams(tier: Tier, from: i32, to: i32): void {
  for (let at = from; at < to; at++) store<u16>(counterOf(tier, at), load<u16>(counterOf(tier, at)) + 1);
}

function counterOf(tier: Tier, gram: i32): i32 {
  return GRAM_COUNTS + <i32>((load<u64>(gram) * tier.multiplier) >> (64 - COUNT_BITS)) * 2;
}

function headOf(tier: Tier, slot: i32): i32 {
  return tier.heads + (slot >> HEAD_BITS) * 4;
}

function tierAt(index: i32): Tier {
  return changetype<Tier>(TIERS + index * <i32>offsetof<Tier>());
}

function lengthOf(literal: i32): i32 {
  let end = literal;
  while (load<u8>(end) !== NEWLINE) end++;
  return end - literal;
}
