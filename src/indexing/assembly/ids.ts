import { FILTER_BYTES } from "../kernel/flags";
import { blurred, digitsOf, lettersUpTo } from "./blur";
import { DASH, mix, MULTIPLIER } from "./bytes";
import { BEYOND, BIT_PAIRS } from "./memory";

// A filter holds the last eight bytes of every word that has a digit or a dash among those. So a line that spells an
// id has all of the id's grams, whatever stands before it, and no word needs to be cut out or even looked at.

const WORD_SHIFT: u64 = 64 - ctz(FILTER_BYTES / 4);
const GRAM = 8;
const STEP = 64;
const Z = 0x7a;

export function setUpMasks(): void {
  memory.fill(BEYOND + STEP, 0xff, STEP);
  for (let pair = 0; pair < 1024; pair++) store<u32>(BIT_PAIRS + pair * 4, (1 << (pair >> 5)) | (1 << (pair & 31)));
}

/**
 * Adds the words that end from `from` up to and with `to`. It also returns a hash of the blurred text, with the few
 * bytes before it, since a loop of its own for that would cost twice as much.
 */
export function addIds(filter: i32, from: i32, to: i32): u64 {
  let even = i32x4.splat(to - from);
  let odd = i32x4(1, 2, 3, 4);
  let wanted = u64.MAX_VALUE << GRAM;
  // What the step before hands on: the bytes that are still near a mark, and whether its last byte was in a marked word.
  let stillNear: u64 = 0;
  let wasMarked: u64 = 0;
  for (let at = from - GRAM; at <= to; at += STEP) {
    const first = v128.load(at);
    const second = v128.load(at, 16);
    const third = v128.load(at, 32);
    const fourth = v128.load(at, 48);
    const beyond = BEYOND + STEP - min(to - at, STEP);
    even = stirred(stirred(even, first, v128.load(beyond)), third, v128.load(beyond, 32));
    odd = stirred(stirred(odd, second, v128.load(beyond, 16)), fourth, v128.load(beyond, 48));

    const inWord = wordMask(first) | (wordMask(second) << 16) | (wordMask(third) << 32) | (wordMask(fourth) << 48);
    const marks = markMask(first) | (markMask(second) << 16) | (markMask(third) << 32) | (markMask(fourth) << 48);
    let near = marks | (marks << 1);
    near |= near << 2;
    near |= near << 4;
    const marked = inWord & (near | stillNear);
    let ends = ((marked << 1) | wasMarked) & ~inWord & wanted & (u64.MAX_VALUE >> u64(63 - min(to - at, 63)));
    for (; ends !== 0; ends &= ends - 1) addToFilter(filter, load<u64>(at - GRAM + <i32>ctz(ends)));
    stillNear = (u64(1) << (64 - clz(marks >> (STEP - GRAM + 1)))) - 1;
    wasMarked = marked >> 63;
    wanted = u64.MAX_VALUE;
  }
  const low = mix(mix(0, i64x2.extract_lane(even, 0)), i64x2.extract_lane(even, 1));
  return mix(mix(low, i64x2.extract_lane(odd, 0)), i64x2.extract_lane(odd, 1)) * MULTIPLIER;
}

/** Sets two bits of one word, which costs no more than one. */
export function addToFilter(filter: i32, value: u64): void {
  const hash = value * MULTIPLIER;
  const word = filter + <i32>(hash >> WORD_SHIFT) * 4;
  store<u32>(word, load<u32>(word) | load<u32>((<i32>(hash >> 45)) & (1023 << 2), BIT_PAIRS));
}

function stirred(hash: v128, bytes: v128, beyond: v128): v128 {
  const product = i32x4.mul(v128.xor(hash, v128.andnot(blurred(bytes), beyond)), i32x4.splat(0x9e3779b1));
  return v128.xor(product, i32x4.shr_u(product, 15));
}

function wordMask(bytes: v128): u64 {
  return <u64>(<u32>i8x16.bitmask(v128.or(lettersUpTo(bytes, Z), digitsOf(bytes))));
}

function markMask(bytes: v128): u64 {
  return <u64>(<u32>i8x16.bitmask(v128.or(digitsOf(bytes), i8x16.eq(bytes, i8x16.splat(DASH)))));
}
