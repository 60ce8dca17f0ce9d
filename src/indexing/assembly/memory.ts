// This folder is AssemblyScript, which the build compiles to dist/scan.wasm. `kernel/kernel.ts` is its only caller.
// Every function may read a little before and past the text that it is given, so there is room between the areas.
import { FILTER_BYTES, MAX_CELLS, MAX_ROWS, ROW_LENGTH } from "../kernel/flags";

export const CHUNK_BYTES: i32 = 1 << 18;
export const LINE_BYTES: i32 = 1 << 20;
export const MAX_LINES: i32 = 1 << 13;
export const MAX_TOKENS: i32 = 1 << 17;
export const MAX_HITS: i32 = 1 << 18;
export const LITERALS_BYTES: i32 = 1 << 20;
export const MAX_LINKS: i32 = 1 << 19;
export const MAX_STRIDE: i32 = 32;
/** With fewer slots more grams pass by chance, and more no longer fit the processor's cache. */
export const SLOT_BITS: i32 = 20;
export const HEAD_BITS: i32 = 15;
export const RECENT_BITS: i32 = 15;
export const RECENT_BYTES: i32 = 64;
export const SHAPE_SLOT_BITS: i32 = 16;
const ROOM: i32 = 4096;

/** A byte for each character: its class. */
export const CLASSES: i32 = 1 << 13;
/** 64 bytes of zeros and 64 of ones, from which the mask for the end of a text is loaded. */
export const BEYOND: i32 = CLASSES + 256;
/** A `u32` for each pair of bits. */
export const BIT_PAIRS: i32 = BEYOND + 128;
/** The last klog header with its prefix, and a zero for each digit. */
export const LAST_HEADER: i32 = BIT_PAIRS + 1024 * 4;
export const LAST_HEADER_BYTES: i32 = 256;
export const CHUNK: i32 = CLASSES + ROOM * 3;
/** One line that the caller asks about, and a line without its colours. */
export const LINE: i32 = CHUNK + CHUNK_BYTES + ROOM;
export const PLAIN: i32 = LINE + LINE_BYTES + ROOM;
/** An `i32` for each line and one more: where it starts in the chunk. */
export const STARTS: i32 = PLAIN + LINE_BYTES + ROOM;
/** A `u16` for each line: its flags, where its program's own text starts, and where its message does. */
export const FLAGS: i32 = STARTS + (MAX_LINES + 2) * 4;
export const PAYLOADS: i32 = FLAGS + MAX_LINES * 2;
export const MESSAGES: i32 = PAYLOADS + MAX_LINES * 2;
/** A `u16` for each line, which is equal for lines that hold the same literals. */
export const LITERAL_SUMS: i32 = MESSAGES + MAX_LINES * 2;
/** An `f64` for each line: the milliseconds of its stamp, and the hashes of its carrier's writer, shape and form. */
export const STAMPS: i32 = LITERAL_SUMS + MAX_LINES * 2;
export const WRITERS: i32 = STAMPS + MAX_LINES * 8;
export const SHAPES: i32 = WRITERS + MAX_LINES * 8;
export const FORMS: i32 = SHAPES + MAX_LINES * 8;
/** An `f64` for each line: its time, or NaN. */
export const TIMES: i32 = FORMS + MAX_LINES * 8;
/** A `u16` for each line and two more: its kind, and its row in the table of shapes. */
export const KINDS: i32 = TIMES + MAX_LINES * 8;
export const LINE_ROWS: i32 = KINDS + (MAX_LINES + 4) * 2;
/** What the loops of `stretches.ts` found: a list of `u16`, and three `f64`. */
export const NOTABLE_LINES: i32 = LINE_ROWS + MAX_LINES * 2;
export const SPAN: i32 = NOTABLE_LINES + MAX_LINES * 2;
/** The table of shapes: a `u16` for each slot, which is one more than its row, and the rows with some to spare. */
export const SHAPE_SLOTS: i32 = SPAN + 24;
export const SHAPE_ROWS: i32 = SHAPE_SLOTS + (2 << SHAPE_SLOT_BITS);
/** The filters of a part's cells, and a spare one. */
export const FILTERS: i32 = SHAPE_ROWS + MAX_ROWS * ROW_LENGTH * 8 + ROOM;
/** A hash set of `u32`, at most half full. */
export const TOKEN_SET: i32 = FILTERS + (MAX_CELLS + 1) * FILTER_BYTES;
/** The same hashes as a list. */
export const TOKENS: i32 = TOKEN_SET + MAX_TOKENS * 2 * 4;
/** Two `i32` for each literal that was found: where in the chunk, and which. */
export const HITS: i32 = TOKENS + MAX_TOKENS * 4;
/** The literals as text, and the tables that `literals.ts` makes of them for up to three tiers. */
export const LITERALS: i32 = HITS + MAX_HITS * 8 + ROOM;
export const TIERS: i32 = LITERALS + LITERALS_BYTES;
export const SLOTS: i32 = TIERS + ROOM;
export const HEADS: i32 = SLOTS + (3 << (SLOT_BITS - 3));
export const GRAM_COUNTS: i32 = HEADS + (3 << HEAD_BITS) * 4;
/** What the search found in some recent messages. */
export const RECENT_MESSAGES: i32 = GRAM_COUNTS + (2 << 16);
/** The messages that were searched and the literals, as `blur.ts` copies them. */
export const BLURRED_CHUNK: i32 = RECENT_MESSAGES + (RECENT_BYTES << RECENT_BITS) + ROOM;
export const BLURRED_LITERALS: i32 = BLURRED_CHUNK + CHUNK_BYTES + ROOM;
export const LINKS: i32 = BLURRED_LITERALS + LITERALS_BYTES + ROOM;
export const MEMORY_BYTES: i32 = LINKS + MAX_LINKS * 32;
