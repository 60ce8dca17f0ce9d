// What the kernel finds of a line. It is compiled into both the kernel and its callers, so it holds only numbers.

/** Two bits for the clock of the line's stamp, which is 0 when it has none. A greater one is more complete. */
export const CLOCK = 3;
export const YEARLESS = 1;
export const ZONELESS = 2;
export const ABSOLUTE = 3;
/** It has a whole klog header, which tells its level. */
export const KLOG = 4;
export const WARNING = 8;
export const ERROR = 16;
/** Its stamp is a guess, and its level unknown, until the plain reader has seen one line of its form. */
export const FORMED = 32;
/** The stamp is the program's own, and not its carrier's. */
export const OWN_TIME = 64;
/** It holds a literal of the catalogue, one that marks a tie, or one that marks a pod's handover. */
export const HIT = 128;
export const TIE = 256;
export const HANDOVER = 512;

/** The lines that start within one stretch of this many bytes share an id filter. */
export const CELL_BITS = 15;
export const FILTER_BYTES = 512;
/** A part that is longer than this many cells uses their filters again. */
export const MAX_CELLS = 2048;

// A line's kind is a number: its level, one bit for what may follow it within its entry, and the bits of the lines
// after which it starts an entry. A line of kind 0 is left to the plain reader.

/** Places in `LEVELS` of `scan/shapeTable.ts`. */
export const INFO_LEVEL = 2;
export const WARNING_LEVEL = 3;
export const ERROR_LEVEL = 4;
export const LEVEL_BITS = 3;
export const LEVEL_MASK = 7;
/** Lines of many sorts may belong to it. */
export const OPEN = 1 << 3;
/** Only indented lines and stacks may, only stacks may, or none may. */
export const RECORD = 1 << 4;
export const PLAIN = 1 << 5;
export const REMARK = 1 << 6;
export const STARTS_AFTER = 4;
export const STARTS_ALWAYS = (OPEN | RECORD | PLAIN | REMARK) << STARTS_AFTER;
/** A signature matches it by words that its bytes do not have side by side. */
export const MATCHES = 1 << 11;
export const BY_AUDITOR = 1 << 12;

/** A part's table of shapes has at most this many rows, each of this many numbers. */
export const MAX_ROWS = 30_000;
export const ROW_LENGTH = 7;
