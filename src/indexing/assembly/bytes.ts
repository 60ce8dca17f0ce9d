export const MULTIPLIER: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

export const NEWLINE: u8 = 0x0a;
export const CARRIAGE_RETURN: u8 = 0x0d;
export const ESCAPE: u8 = 0x1b;
export const SPACE: u8 = 0x20;
export const QUOTE: u8 = 0x22;
export const PLUS: u8 = 0x2b;
export const DASH: u8 = 0x2d;
export const DOT: u8 = 0x2e;
export const SLASH: u8 = 0x2f;
export const COLON: u8 = 0x3a;
export const EQUALS: u8 = 0x3d;
export const OPENING_BRACKET: u8 = 0x5b;
export const BACKSLASH: u8 = 0x5c;
export const CLOSING_BRACKET: u8 = 0x5d;
export const UNDERSCORE: u8 = 0x5f;
export const OPENING_BRACE: u8 = 0x7b;
export const CLOSING_BRACE: u8 = 0x7d;

export function is(at: i32, character: u8): bool {
  return load<u8>(at) === character;
}

/** Whether the bytes at `at` spell an ASCII word of up to 16 characters. */
export function spells(at: i32, word: string): bool {
  const units = changetype<usize>(word);
  const bytes = i8x16.narrow_i16x8_u(v128.load(units), v128.load(units, 16));
  return ctz(~i8x16.bitmask(i8x16.eq(v128.load(at), bytes))) >= word.length;
}

/** Where a word of up to 16 characters first ends between two places, or else 0. */
export function after(word: string, at: i32, end: i32): i32 {
  const length = word.length;
  const second = i8x16.splat(load<i8>(changetype<usize>(word), 2));
  const lastButOne = i8x16.splat(load<i8>(changetype<usize>(word) + (length - 2) * 2));
  const third = i8x16.splat(load<i8>(changetype<usize>(word), 4));
  for (; at < end; at += 16) {
    const start = v128.and(i8x16.eq(v128.load(at, 1), second), i8x16.eq(v128.load(at, 2), third));
    let mask = i8x16.bitmask(v128.and(start, i8x16.eq(v128.load(at + length - 2), lastButOne)));
    for (; mask !== 0; mask &= mask - 1) {
      const found = at + ctz(mask);
      if (found + length <= end && spells(found, word)) return found + length;
    }
  }
  return 0;
}

/** Up to 16 spaces. */
export function afterSpaces(at: i32): i32 {
  return at + ctz(~i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(SPACE))));
}

export function mix(hash: u64, value: u64): u64 {
  return rotl<u64>((hash ^ value) * MULTIPLIER, 29);
}

export function hashOf(hash: u64, at: i32, end: i32): u64 {
  for (; at + 8 < end; at += 8) hash = mix(hash, load<u64>(at));
  return at < end ? mix(hash, load<u64>(at) << u64((8 - (end - at)) * 8)) : hash;
}

/** The most of a hash that a JavaScript number can hold. */
export function asNumber(hash: u64): f64 {
  return <f64>(<i64>((mix(hash, 0) * MULTIPLIER) >> 12));
}

export function isDigit(at: i32): bool {
  return <u32>(<i32>load<u8>(at) - 0x30) < 10;
}

/** A bit for each of the 16 bytes from `at` on, set where it is a digit. */
export function digitMask(at: i32): i32 {
  return i8x16.bitmask(i8x16.lt_u(i8x16.sub(v128.load(at), i8x16.splat(0x30)), i8x16.splat(10)));
}

/** The first byte from `at` on that is not a digit, or `at + 16`. */
export function afterDigits(at: i32): i32 {
  return at + ctz(~digitMask(at));
}

/** The first byte from `at` on that is a space, a control character, `stop`, or not ASCII. */
export function afterWord(at: i32, stop: u8): i32 {
  for (; ; at += 16) {
    const bytes = v128.load(at);
    const mask = i8x16.bitmask(v128.or(i8x16.le_s(bytes, i8x16.splat(SPACE)), i8x16.eq(bytes, i8x16.splat(stop))));
    if (mask !== 0) return at + ctz(mask);
  }
  return unreachable();
}

export function twoDigits(at: i32): i32 {
  return <i32>load<u8>(at) * 10 + <i32>load<u8>(at, 1) - 0x30 * 11;
}

export function equal(a: i32, b: i32, length: i32): bool {
  for (let done = 0; done < length; done += 16) {
    const different = ~i8x16.bitmask(i8x16.eq(v128.load(a + done), v128.load(b + done)));
    const same = ctz(different);
    if (same < 16) return done + same >= length;
  }
  return true;
}
