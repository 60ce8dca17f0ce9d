import { LEVEL_BITS, ROW_LENGTH } from "../kernel/flags";
import { MULTIPLIER } from "./bytes";
import { LINE_ROWS, SHAPE_ROWS, SHAPE_SLOT_BITS, SHAPE_SLOTS, SHAPES } from "./memory";
import { levelOf, timeOf } from "./stretches";

// Counts entries in the rows that `scan/shapeTable.ts` has made.

/** The columns of `ROW` there. */
@unmanaged
class Row {
  shape: f64;
  writerAndLevel: f64;
  count: f64;
  firstLine: f64;
  firstTime: f64;
  lastLine: f64;
  lastTime: f64;
}

/** Returns the entry's row. If it has none, this returns the complement of the slot that is free for one. */
export function countShape(shape: f64, writerAndLevel: i32, line: f64, time: f64): i32 {
  const hash = (reinterpret<u64>(shape) + writerAndLevel) * MULTIPLIER;
  for (let slot = <i32>(hash >> (64 - SHAPE_SLOT_BITS)); ; slot = (slot + 1) & ((1 << SHAPE_SLOT_BITS) - 1)) {
    const index = <i32>load<u16>(SHAPE_SLOTS + slot * 2) - 1;
    if (index < 0) return ~slot;
    const row = changetype<Row>(SHAPE_ROWS + index * ROW_LENGTH * 8);
    if (row.shape !== shape || row.writerAndLevel !== <f64>writerAndLevel) continue;
    row.count++;
    row.lastLine = line;
    row.lastTime = time;
    return index;
  }
  return unreachable();
}

/** Counts one writer's lines of the chunk, and returns the place of the first that has no row yet. */
export function countShapes(line: i32, to: i32, writer: i32, lineOffset: f64): i32 {
  for (; line < to; line++) {
    const shape = load<f64>(SHAPES + line * 8);
    const row = inline.always(
      countShape(shape, (writer << LEVEL_BITS) | levelOf(line), lineOffset + line, timeOf(line)),
    );
    if (row < 0) break;
    store<u16>(LINE_ROWS + line * 2, row);
  }
  return line;
}
