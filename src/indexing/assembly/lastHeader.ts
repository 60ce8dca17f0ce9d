import { digitsOf } from "./blur";
import { LAST_HEADER, LAST_HEADER_BYTES } from "./memory";

// Nearly every header differs from the one before it only in its digits, and so has its parts in the same places.

let length = 0;

export function keepHeader(start: i32, end: i32): void {
  length = end - start <= LAST_HEADER_BYTES ? end - start : 0;
  for (let at = 0; at < length; at += 16) v128.store(LAST_HEADER + at, withZeros(start + at));
}

export function isLikeLastHeader(start: i32): bool {
  if (length < 16) return false;
  let differences = v128.xor(withZeros(start + length - 16), v128.load(LAST_HEADER + length - 16));
  for (let at = 0; at < length - 16; at += 16)
    differences = v128.or(differences, v128.xor(withZeros(start + at), v128.load(LAST_HEADER + at)));
  return !v128.any_true(differences);
}

function withZeros(at: i32): v128 {
  const bytes = v128.load(at);
  return v128.andnot(bytes, v128.and(digitsOf(bytes), i8x16.splat(0x0f)));
}
