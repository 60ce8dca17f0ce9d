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
