// This folder is AssemblyScript, which the build compiles to dist/scan.wasm. `kernel/kernel.ts` is its only caller.
// Every function may read a little past the text that it is given, so each area is followed by another.

export const CHUNK_BYTES: i32 = 1 << 18;
export const MAX_LINES: i32 = 1 << 13;
export const MAX_TOKENS: i32 = 1 << 17;
export const LITERALS_BYTES: i32 = 1 << 20;
export const MAX_LITERALS: i32 = 20_000;
export const MAX_STRIDE: i32 = 32;
export const SLOT_BITS: i32 = 18;

export const CHUNK: i32 = 1 << 12;
/** An `i32` for each line and one more: where it starts in the chunk. */
export const STARTS: i32 = CHUNK + CHUNK_BYTES + 4096;
/** A `u8` for each line: its flags. */
export const FLAGS: i32 = STARTS + (MAX_LINES + 2) * 4;
/** A `u8` for each line: where its journal host starts, and where its program's own header starts. */
export const WRITERS: i32 = FLAGS + MAX_LINES;
export const PAYLOADS: i32 = WRITERS + MAX_LINES;
/** A `u16` for each line: where its message starts. */
export const MESSAGES: i32 = PAYLOADS + MAX_LINES;
/** An `f64` for each line: the milliseconds of its stamp. */
export const STAMPS: i32 = MESSAGES + MAX_LINES * 2;
/** A hash set of `u32`, at most half full. */
export const TOKEN_SET: i32 = STAMPS + MAX_LINES * 8;
/** The same hashes as a list. */
export const TOKENS: i32 = TOKEN_SET + MAX_TOKENS * 2 * 4;
/** The literals as text, and the tables that `literals.ts` makes of them for up to three tiers. */
export const LITERALS: i32 = TOKENS + MAX_TOKENS * 4;
export const TIERS: i32 = LITERALS + LITERALS_BYTES;
export const SLOTS: i32 = TIERS + 4096;
export const HEADS: i32 = SLOTS + (3 << SLOT_BITS);
export const GRAM_COUNTS: i32 = HEADS + (3 << SLOT_BITS);
export const LINKS: i32 = GRAM_COUNTS + (2 << 16);
export const MEMORY_BYTES: i32 = LINKS + MAX_LITERALS * MAX_STRIDE * 24;
