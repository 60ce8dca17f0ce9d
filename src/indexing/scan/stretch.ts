/** Consecutive lines of the kernel's chunk that are whole entries of one writer, by their places in the chunk. */
export interface Stretch {
  from: number;
  to: number;
  /** What to add to a place for its line's number, and to a start for its offset in the file. */
  lineOffset: number;
  chunkOffset: number;
}
