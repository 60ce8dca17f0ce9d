import { equal, mix, MULTIPLIER, NEWLINE } from "./bytes";
import {
  CHUNK,
  CLEAN_BITS,
  CLEAN_MESSAGES,
  GRAM_COUNTS,
  HEAD_BITS,
  HEADS,
  HITS,
  LINKS,
  LITERALS,
  MAX_HITS,
  MAX_STRIDE,
  SLOT_BITS,
  SLOTS,
  TIERS,
} from "./memory";

// Finds any of many literals at a cost that hardly depends on their number. The search looks up one gram of a few
// bytes at every `stride` bytes of text. Each literal is listed under `stride` consecutive grams, so one of them is
// sure to be met, and those are the ones that a sample of the text has least often. Short literals force a short
// stride, so they go in tiers of their own. One of four or five bytes is listed with every byte that can stand before or
// after it, which triples its tier's stride.

const COUNT_BITS = 16;
const SAMPLE_BYTES = 1 << 17;
const SLOT_SHIFT: u64 = 64 - SLOT_BITS;

@unmanaged
class Tier {
  /** Shifted so that it drops the bytes after the gram. */
  multiplier: u64;
  gramLength: i32;
  stride: i32;
  /** A bit for each slot: whether any literal has a gram there. */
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
  index: i32;
}

/** How many pairs `HITS` holds. */
export let hitCount = 0;
/** How often a gram was met without its literal since the literals were loaded. */
export let misses = 0;
let tierCount = 0;
let nextLink = 0;

/** Takes the literals from `LITERALS`, one a line. The chunk's first `textLength` bytes are the sample. */
export function loadLiterals(length: i32, textLength: i32): void {
  tierCount = misses = 0;
  nextLink = LINKS;
  memory.fill(CLEAN_MESSAGES, 0, 8 << CLEAN_BITS);
  addTier(LITERALS + length, 12, i32.MAX_VALUE, textLength);
  addTier(LITERALS + length, 4, 11, textLength);
  addTier(LITERALS + length, 1, 3, textLength);
}

/** Lists in `HITS` every literal between two places in memory, in no order. */
export function findLiterals(from: i32, to: i32): void {
  hitCount = 0;
  for (let index = 0; index < tierCount; index++) findInTier(tierAt(index), from, to);
}

/** The same for one message. A verbose log repeats most of its messages, and a hash costs less than a search. */
export function findInMessage(from: i32, to: i32): void {
  const hash = wideHashOf(from, to);
  const slot = CLEAN_MESSAGES + <i32>(hash >> (64 - CLEAN_BITS)) * 8;
  hitCount = 0;
  if (load<u64>(slot) === hash) return;
  findLiterals(from, to);
  if (hitCount === 0) store<u64>(slot, hash);
}

/** Four words at a time. The last four may overlap the others, or reach back into a short message's header. */
function wideHashOf(from: i32, to: i32): u64 {
  let a = <u64>(to - from);
  let b: u64 = 1;
  let c: u64 = 2;
  let d: u64 = 3;
  for (let next = from; next < to; next += 32) {
    const at = min(next, to - 32);
    a = mix(a, load<u64>(at));
    b = mix(b, load<u64>(at, 8));
    c = mix(c, load<u64>(at, 16));
    d = mix(d, load<u64>(at, 24));
  }
  return mix(mix(mix(mix(a, 0), b), c), d) * MULTIPLIER;
}

/** Nearly all of a search's time is spent in this loop. */
function findInTier(tier: Tier, from: i32, to: i32): void {
  const multiplier = tier.multiplier;
  const stride = tier.stride;
  const slots = tier.slots;
  for (let at = from - 1; at < to; at += stride * 4) {
    const first = isListed(slots, load<u64>(at) * multiplier);
    const second = isListed(slots, load<u64>(at + stride) * multiplier);
    const third = isListed(slots, load<u64>(at + stride * 2) * multiplier);
    const fourth = isListed(slots, load<u64>(at + stride * 3) * multiplier);
    let listed = first + second * 2 + third * 4 + fourth * 8;
    for (; listed !== 0; listed &= listed - 1) addLiteralsAround(tier, at + ctz(listed) * stride, from, to);
  }
}

function isListed(slots: i32, hash: u64): i32 {
  return (load<u32>(wordOf(slots, hash)) >> u32(hash >> SLOT_SHIFT)) & 1;
}

function wordOf(slots: i32, hash: u64): i32 {
  return slots + <i32>(hash >> (SLOT_SHIFT + 5)) * 4;
}

function addLiteralsAround(tier: Tier, gram: i32, from: i32, to: i32): void {
  const hash = load<u64>(gram) * tier.multiplier;
  let next = load<i32>(headOf(tier, hash));
  while (next !== 0) {
    const link = changetype<Link>(next);
    const start = gram - link.place;
    const fits = link.hash === hash && start >= from && start + link.length <= to;
    if (fits && equal(start, link.literal, link.length) && hitCount < MAX_HITS) {
      store<i32>(HITS + hitCount * 8, start - CHUNK);
      store<i32>(HITS + hitCount++ * 8, link.index, 4);
    } else {
      misses++;
    }
    next = link.next;
  }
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
  tier.stride = min(max(shortest - tier.gramLength + 1, shortest < 4 ? 1 : 3), MAX_STRIDE);
  tier.multiplier = MULTIPLIER << u64(64 - tier.gramLength * 8);
  tier.slots = SLOTS + (tierCount << (SLOT_BITS - 3));
  tier.heads = HEADS + (tierCount << HEAD_BITS) * 4;
  tierCount++;
  memory.fill(tier.slots, 0, 1 << (SLOT_BITS - 3));
  memory.fill(tier.heads, 0, 4 << HEAD_BITS);

  memory.fill(GRAM_COUNTS, 0, 2 << COUNT_BITS);
  // The start of a log is unlike the rest, and words that many literals share are common in any log.
  countGrams(tier, CHUNK + max(0, textLength - SAMPLE_BYTES), CHUNK + textLength);
  countGrams(tier, LITERALS, min(end, LITERALS + SAMPLE_BYTES - 1));
  for (let literal = LITERALS, index = 0; literal < end; literal += lengthOf(literal) + 1, index++) {
    const length = lengthOf(literal);
    if (length >= minLength && length <= maxLength) addLiteral(tier, literal, length, index);
  }
}

function addLiteral(tier: Tier, literal: i32, length: i32, index: i32): void {
  const lastPlace = length - tier.gramLength;
  const first = lastPlace + 1 < tier.stride ? -1 : rarestPlace(tier, literal, length);
  for (let place = first; place < first + tier.stride; place++) {
    const gram = load<u64>(literal + place);
    const isWhole = place >= 0 && place <= lastPlace;
    const openByte: u64 = place < 0 ? 0 : (tier.gramLength - 1) * 8;
    const spellings: u64 = isWhole ? 1 : 256;
    for (let byte: u64 = 0; byte < spellings; byte++) {
      const link = changetype<Link>(nextLink);
      link.hash = (isWhole ? gram : (gram & ~(u64(0xff) << openByte)) | (byte << openByte)) * tier.multiplier;
      link.next = load<i32>(headOf(tier, link.hash));
      link.literal = literal;
      link.length = length;
      link.place = place;
      link.index = index;
      const word = wordOf(tier.slots, link.hash);
      store<u32>(word, load<u32>(word) | (u32(1) << u32(link.hash >> SLOT_SHIFT)));
      store<i32>(headOf(tier, link.hash), nextLink);
      nextLink += 32;
    }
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

function headOf(tier: Tier, hash: u64): i32 {
  return tier.heads + <i32>(hash >> (64 - HEAD_BITS)) * 4;
}

function tierAt(index: i32): Tier {
  return changetype<Tier>(TIERS + index * <i32>offsetof<Tier>());
}

function lengthOf(literal: i32): i32 {
  for (let at = literal; ; at += 16) {
    const mask = i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(NEWLINE)));
    if (mask !== 0) return at + ctz(mask) - literal;
  }
  return unreachable();
}
