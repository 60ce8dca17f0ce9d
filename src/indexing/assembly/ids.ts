import { FILTER_BYTES } from "../kernel/flags";
import { DASH, MULTIPLIER } from "./bytes";

// A filter holds the last eight bytes of every word that has a digit or a dash among those. So a line that spells an
// id has all of the id's grams, whatever stands before it, and no word needs to be cut out or even looked at.

const WORD_SHIFT: u64 = 64 - ctz(FILTER_BYTES / 4);
const STEP = 48;

/** Adds the words that end from `from` up to and with `to`. */
export function addIds(filter: i32, from: i32, to: i32): void {
  let inWord = <u64>wordMask(from - 16);
  let marks = <u64>markMask(from - 16);
  // Each step looks at three vectors, and keeps the one before them in its lowest bits.
  for (let at = from; at <= to; at += STEP) {
    inWord |= ((<u64>wordMask(at)) << 16) | ((<u64>wordMask(at + 16)) << 32) | ((<u64>wordMask(at + 32)) << 48);
    marks |= ((<u64>markMask(at)) << 16) | ((<u64>markMask(at + 16)) << 32) | ((<u64>markMask(at + 32)) << 48);
    let near = marks | (marks << 1);
    near |= near << 2;
    near |= near << 4;
    let ends = (((inWord & near) << 1) & ~inWord) >> 16;
    ends &= (u64(2) << (<u64>min(to - at, STEP))) - 1;
    for (; ends !== 0; ends &= ends - 1) addToFilter(filter, load<u64>(at - 8 + <i32>ctz(ends)));
    inWord >>= STEP;
    marks >>= STEP;
  }
}

/** Sets two bits of one word, which costs no more than one. */
export function addToFilter(filter: i32, value: u64): void {
  const hash = value * MULTIPLIER;
  const word = filter + <i32>(hash >> WORD_SHIFT) * 4;
  store<u32>(word, load<u32>(word) | (u32(1) << u32(hash >> 52)) | (u32(1) << u32(hash >> 47)));
}

function wordMask(at: i32): i32 {
  const bytes = v128.load(at);
  const letters = i8x16.lt_s(
    i8x16.add(v128.or(bytes, i8x16.splat(0x20)), i8x16.splat(<i8>(0x80 - 0x61))),
    i8x16.splat(-102),
  );
  return i8x16.bitmask(v128.or(letters, digitsOf(bytes)));
}

function markMask(at: i32): i32 {
  const bytes = v128.load(at);
  return i8x16.bitmask(v128.or(digitsOf(bytes), i8x16.eq(bytes, i8x16.splat(DASH))));
}

/** Moves the digits to the ten least signed bytes, since x86 has no unsigned comparison. */
export function digitsOf(bytes: v128): v128 {
  return i8x16.lt_s(i8x16.add(bytes, i8x16.splat(<i8>(0x80 - 0x30))), i8x16.splat(-118));
}
