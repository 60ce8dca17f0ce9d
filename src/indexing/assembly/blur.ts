const F = 0x66;

/**
 * Copies text with a zero for each hexadecimal digit. Most messages of a log then equal an earlier one, whatever ids
 * and numbers they have. A text holds a literal only if its blurred copy holds the blurred literal.
 */
export function blur(target: i32, source: i32, length: i32): void {
  for (let at = 0; at < length; at += 16) v128.store(target + at, blurred(v128.load(source + at)));
}

export function blurred(bytes: v128): v128 {
  return v128.andnot(bytes, v128.or(digitsOf(bytes), lettersUpTo(bytes, F)));
}

/** Moves the digits to the ten least signed bytes, since x86 has no unsigned comparison. */
export function digitsOf(bytes: v128): v128 {
  return i8x16.lt_s(i8x16.add(bytes, i8x16.splat(<i8>(0x80 - 0x30))), i8x16.splat(-118));
}

/** In either case. */
export function lettersUpTo(bytes: v128, last: i32): v128 {
  const moved = i8x16.add(v128.or(bytes, i8x16.splat(0x20)), i8x16.splat(<i8>(0x80 - 0x61)));
  return i8x16.lt_s(moved, i8x16.splat(<i8>(last + 1 - 0x61 - 128)));
}
