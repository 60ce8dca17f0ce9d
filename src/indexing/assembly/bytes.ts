export const NEWLINE: u8 = 0x0a;
export const ESCAPE: u8 = 0x1b;
export const SPACE: u8 = 0x20;
export const QUOTE: u8 = 0x22;
export const PLUS: u8 = 0x2b;
export const DASH: u8 = 0x2d;
export const DOT: u8 = 0x2e;
export const SLASH: u8 = 0x2f;
export const COLON: u8 = 0x3a;
export const BACKSLASH: u8 = 0x5c;
export const CLOSING_BRACKET: u8 = 0x5d;
export const UNDERSCORE: u8 = 0x5f;

export function is(at: i32, character: u8): bool {
  return load<u8>(at) === character;
}

/** Whether the bytes at `at` spell an ASCII word. */
export function spells(at: i32, word: string): bool {
  let index = 0;
  while (index < word.length && load<u8>(at + index) === load<u16>(changetype<usize>(word) + index * 2)) index++;
  return index === word.length;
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
