import { BACKSLASH, DASH, DOT, SLASH, UNDERSCORE } from "./bytes";
import { MAX_TOKENS, TOKEN_SET, TOKENS } from "./memory";

// The twin of `identity/tokens.ts`, which says what a token is.

const SLOT_MASK: u32 = MAX_TOKENS * 2 - 1;
const ID_LENGTH = 64;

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
  let tail: u64 = 0;
  let previous: u32 = 0;
  let start = from;
  for (let at = from; at < to; at++) {
    const byte = <u32>load<u8>(at);
    if (byte - 0x61 < 26 || byte - 0x30 < 10) {
      tail = (tail << 8) | byte;
      continue;
    }
    let hash: u32 = 0;
    if (tail !== 0) {
      hash = mix(<u32>(tail >> 32), <u32>tail);
      if (at - start >= ID_LENGTH) hash = mix(hash, load<u32>(at - ID_LENGTH));
      add(hash);
      if (previous !== 0) add(mix(previous, hash));
    }
    previous = byte === DASH || byte === UNDERSCORE || byte === DOT || byte === SLASH ? hash : 0;
    tail = 0;
    if (byte === BACKSLASH && isEscapeLetter(load<u8>(at + 1))) at++;
    start = at + 1;
  }
}

function isEscapeLetter(byte: u8): bool {
  return byte === 0x6e || byte === 0x72 || byte === 0x74;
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
