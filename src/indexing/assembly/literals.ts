import { blur } from "./blur";
import { equal, MULTIPLIER, NEWLINE } from "./bytes";
import {
  BLURRED_CHUNK,
  BLURRED_LITERALS,
  CHUNK,
  GRAM_COUNTS,
  HEAD_BITS,
  HEADS,
  HITS,
  LINKS,
  LITERALS,
  MAX_HITS,
  MAX_STRIDE,
  RECENT_BITS,
  RECENT_BYTES,
  RECENT_MESSAGES,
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

/** A blurred message. Its hits follow it, each as a link and a place in the message, for as many as there is room. */
@unmanaged
class Recent {
  hash: u64;
  hits: i32;
}

const RECENT_HITS = RECENT_BYTES / 8 - 2;

/** How many pairs `HITS` holds. */
export let hitCount = 0;
/** How often a gram was met without its literal since the literals were loaded. */
export let misses = 0;
let tierCount = 0;
let nextLink = 0;
/** The text that is searched and the literals that are listed: the given ones, or their blurred copies. */
let text = CHUNK;
let literals = LITERALS;
/** The message that is being searched, or 0. */
let recent = 0;

/** Takes the literals from `LITERALS`, one a line. The chunk's first `textLength` bytes are the sample. */
export function loadLiterals(length: i32, textLength: i32, isBlurred: bool): void {
  text = isBlurred ? BLURRED_CHUNK : CHUNK;
  literals = isBlurred ? BLURRED_LITERALS : LITERALS;
  if (isBlurred) {
    blur(BLURRED_LITERALS, LITERALS, length);
    blur(BLURRED_CHUNK, CHUNK, textLength);
    memory.fill(RECENT_MESSAGES, 0, RECENT_BYTES << RECENT_BITS);
  }
  tierCount = misses = 0;
  nextLink = LINKS;
  addTier(literals + length, 12, i32.MAX_VALUE, textLength);
  addTier(literals + length, 4, 11, textLength);
  addTier(literals + length, 1, 3, textLength);
}

/** Lists in `HITS` every literal between two places in memory, in no order. */
export function findLiterals(from: i32, to: i32): void {
  hitCount = 0;
  for (let index = 0; index < tierCount; index++) findInTier(tierAt(index), from, to);
}

/** The same for one message of the chunk, given the hash of its blurred text. A verbose log repeats most of those. */
export function findInMessage(start: i32, length: i32, hash: u64): void {
  const from = start - CHUNK + BLURRED_CHUNK;
  const slot = RECENT_MESSAGES + <i32>(hash >> (64 - RECENT_BITS)) * RECENT_BYTES;
  const known = changetype<Recent>(slot);
  hitCount = 0;
  if (known.hash === hash && known.hits <= RECENT_HITS) {
    for (let at = slot + 16; at < slot + 16 + known.hits * 8; at += 8)
      addHit(from + load<i32>(at, 4), changetype<Link>(load<i32>(at)));
    return;
  }
  known.hash = hash;
  known.hits = 0;
  recent = slot;
  blur(from, start, length);
  findLiterals(from, from + length);
  recent = 0;
}

function remember(link: Link, place: i32): void {
  const hit = changetype<Recent>(recent).hits++;
  if (hit >= RECENT_HITS) return;
  store<i32>(recent + hit * 8, changetype<i32>(link), 16);
  store<i32>(recent + hit * 8, place, 20);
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
    if (fits && equal(start, link.literal, link.length)) {
      if (recent !== 0) remember(link, start - from);
      addHit(start, link);
    } else {
      misses++;
    }
    next = link.next;
  }
}

function addHit(start: i32, link: Link): void {
  const offset = start - text;
  const isExact = text === CHUNK || equal(CHUNK + offset, link.literal - literals + LITERALS, link.length);
  if (!isExact || hitCount === MAX_HITS) return;
  store<i32>(HITS + hitCount * 8, offset);
  store<i32>(HITS + hitCount++ * 8, link.index, 4);
}

function addTier(end: i32, minLength: i32, maxLength: i32, textLength: i32): void {
  let count = 0;
  let shortest = maxLength;
  for (let literal = literals; literal < end; literal += lengthOf(literal) + 1) {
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
  countGrams(tier, text + max(0, textLength - SAMPLE_BYTES), text + textLength);
  countGrams(tier, literals, min(end, literals + SAMPLE_BYTES - 1));
  for (let literal = literals, index = 0; literal < end; literal += lengthOf(literal) + 1, index++) {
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
