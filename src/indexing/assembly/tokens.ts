import { digitsOf } from "./blur";
import { BACKSLASH, DASH, DOT, SLASH, UNDERSCORE } from "./bytes";
import { MAX_TOKENS, TOKEN_SET, TOKENS } from "./memory";

// The twin of `identity/tokens.ts`, which says what a token is.

const SLOT_MASK: u32 = MAX_TOKENS * 2 - 1;
const ID_LENGTH = 64;
const STEP = 64;

let count = 0;

/** How many different hashes there are, or -1 when there were too many to keep. */
export function tokenCount(): i32 {
  return count === MAX_TOKENS ? -1 : count;
}

export function clearTokens(): void {
  // The set is emptied newest first, since a later hash may have stepped over an earlier one.
  while (count > 0) store<u32>(slotOf(load<u32>(TOKENS + --count * 4)), 0);
}

/** Takes a message up to and with its line end. */
export function addTokens(from: i32, to: i32): void {
  let previous: u32 = 0;
  let previousEnd = 0;
  let start = from;
  let wasInToken: u64 = 0;
  for (let at = from; at < to; at += STEP) {
    const inToken =
      tokenMask(at) | (tokenMask(at + 16) << 16) | (tokenMask(at + 32) << 32) | (tokenMask(at + 48) << 48);
    const wanted = u64.MAX_VALUE >> u64(STEP - min(to - at, STEP));
    const afterToken = (inToken << 1) | wasInToken;
    const starts = inToken & ~afterToken;
    for (let ends = afterToken & ~inToken & wanted; ends !== 0; ends &= ends - 1) {
      const end = at + <i32>ctz(ends);
      const startsBefore = starts & (ends ^ (ends - 1));
      if (startsBefore !== 0) start = at + 63 - <i32>clz(startsBefore);
      const tail = load<u64>(end - 8) & (u64.MAX_VALUE << u64(max(8 - (end - start), 0) * 8));
      let hash = mix(<u32>(tail >> 32), <u32>tail);
      if (end - start >= ID_LENGTH) hash = mix(hash, load<u32>(end - ID_LENGTH));
      add(hash);
      if (start === previousEnd + 1 && isJoiner(load<u8>(previousEnd))) add(mix(previous, hash));
      previous = hash;
      previousEnd = end;
    }
    if (starts !== 0) start = at + 63 - <i32>clz(starts);
    wasInToken = inToken >> 63;
  }
}

/** A bit for each of 16 bytes: a digit or a lower-case letter, but not the letter of `\n`, `\r` or `\t`. */
function tokenMask(at: i32): u64 {
  const bytes = v128.load(at);
  const letters = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(0x61)), i8x16.splat(26));
  const escapeLetters = v128.or(v128.or(equalTo(bytes, 0x6e), equalTo(bytes, 0x72)), equalTo(bytes, 0x74));
  const escaped = v128.and(escapeLetters, equalTo(v128.load(at - 1), BACKSLASH));
  return <u64>(<u32>i8x16.bitmask(v128.andnot(v128.or(letters, digitsOf(bytes)), escaped)));
}

function equalTo(bytes: v128, byte: u8): v128 {
  return i8x16.eq(bytes, i8x16.splat(byte));
}

function isJoiner(byte: u8): bool {
  return byte === DASH || byte === UNDERSCORE || byte === DOT || byte === SLASH;
}

function mix(a: u32, b: u32): u32 {
  const hash = (rotl<u32>(a * 0x9e3779b1, 15) ^ b) * 0x85ebca6b;
  return (hash ^ (hash >> 16)) | 1;
}

function add(hash: u32): void {
  const slot = slotOf(hash);
  if (load<u32>(slot) === hash || count === MAX_TOKENS) return;
  store<u32>(slot, hash);
  store<u32>(TOKENS + count++ * 4, hash);
}

function slotOf(hash: u32): i32 {
  let index = (hash >> 1) & SLOT_MASK;
  while (load<u32>(TOKEN_SET + index * 4) !== 0 && load<u32>(TOKEN_SET + index * 4) !== hash) {
    index = (index + 1) & SLOT_MASK;
  }
  return TOKEN_SET + index * 4;
}
