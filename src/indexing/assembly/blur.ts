import { digitsOf } from "./ids";

/**
 * Copies text with a zero for each hexadecimal digit. Most messages of a log then equal an earlier one, whatever ids
 * and numbers they have. A text holds a literal only if its blurred copy holds the blurred literal.
 */
export function blur(target: i32, source: i32, length: i32): void {
  for (let at = 0; at < length; at += 64) {
    v128.store(target + at, blurred(v128.load(source + at)));
    v128.store(target + at, blurred(v128.load(source + at, 16)), 16);
    v128.store(target + at, blurred(v128.load(source + at, 32)), 32);
    v128.store(target + at, blurred(v128.load(source + at, 48)), 48);
  }
}

function blurred(bytes: v128): v128 {
  const letters = i8x16.lt_s(i8x16.add(bytes, i8x16.splat(<i8>(0x80 - 0x61))), i8x16.splat(-128 + 6));
  return v128.andnot(bytes, v128.or(digitsOf(bytes), letters));
}
