const MAX_LINES = 1 << 16;

/**
 * Consecutive lines of the kernel's chunk that are whole entries of one writer, by their places in the chunk. Each tally
 * walks them in a loop of its own, since V8 allocates every time and shape that passes through a call.
 */
export interface Stretch {
  from: number;
  to: number;
  /** What to add to a place for its line's number, and to a start for its offset in the file. */
  lineOffset: number;
  chunkOffset: number;
  starts: Int32Array;
  shapes: Float64Array;
  /** NaN for no time. */
  times: Float64Array;
  levels: Uint8Array;
  /** Each line's row in the table of shapes, once it has been counted. */
  rows: Uint16Array;
}

// One part is scanned at a time, so all share the room.
const room = {
  times: new Float64Array(MAX_LINES),
  levels: new Uint8Array(MAX_LINES),
  rows: new Uint16Array(MAX_LINES),
};

export function emptyStretch({ starts, shapes }: Pick<Stretch, "starts" | "shapes">): Stretch {
  return { from: 0, to: 0, lineOffset: 0, chunkOffset: 0, starts, shapes, ...room };
}
