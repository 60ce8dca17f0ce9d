import type { Level, ShapeId } from "../../model/entry";
import type { Stretch } from "./stretch";

/** The columns of a row. A time is NaN where there is none. */
export const ROW = { shape: 0, writerAndLevel: 1, count: 2, firstLine: 3, firstTime: 4, lastLine: 5, lastTime: 6 };
export const ROW_LENGTH = 7;
/** A level is kept as its place in this list. */
export const LEVELS: readonly (Level | null)[] = [null, "debug", "info", "warning", "error", "fatal"];
export const LEVEL = { info: 2, warning: 3, error: 4, bits: 3, mask: 7 };
/** Stands for every shape that came after a part had more than are kept. */
export const OTHER_SHAPES: ShapeId = 0;

/** A busy kubelet's log has a thousand shapes in a part, of which a hundred are warnings and errors. */
const MAX_ROUTINE_ROWS = 20_000;
const MAX_TROUBLE_ROWS = 5000;
const MAX_ROWS = 30_000;
const SLOT_MASK = 0xffff;

// One part is scanned at a time, and a run may have ten thousand small ones, so they share the room.
const slots = new Uint16Array(SLOT_MASK + 1);
const rows = new Float64Array((MAX_ROWS + LEVELS.length) * ROW_LENGTH);
const usedSlots: number[] = [];

/** Counts a part's entries by writer, level and shape. */
export class ShapeTable {
  hasTooMuchTrouble = false;
  #troubleRows = 0;

  constructor() {
    for (const slot of usedSlots.splice(0)) slots[slot] = 0;
  }

  /** Returns the number of the entry's row. */
  add(shape: ShapeId, writer: number, level: number, line: number, time: number): number {
    const writerAndLevel = (writer << LEVEL.bits) | level;
    for (let slot = ((shape | 0) + Math.imul(writerAndLevel, 40_503)) & SLOT_MASK; ; slot = (slot + 1) & SLOT_MASK) {
      const row = (slots[slot] ?? 0) - 1;
      if (row < 0) return this.#addRow(slot, shape, writer, level, line, time);
      const at = row * ROW_LENGTH;
      if (rows[at] !== shape || rows[at + ROW.writerAndLevel] !== writerAndLevel) continue;
      rows[at + ROW.count] = (rows[at + ROW.count] ?? 0) + 1;
      rows[at + ROW.lastLine] = line;
      rows[at + ROW.lastTime] = time;
      return row;
    }
  }

  addAll({ from, to, lineOffset, shapes, times, levels, rows }: Stretch, writer: number): void {
    for (let at = from; at < to; at++)
      rows[at] = this.add(shapes[at] ?? 0, writer, levels[at] ?? 0, lineOffset + at, times[at] ?? NaN);
  }

  finish(): Float64Array {
    return rows.slice(0, usedSlots.length * ROW_LENGTH);
  }

  #addRow(slot: number, shape: ShapeId, writer: number, level: number, line: number, time: number): number {
    const row = usedSlots.length;
    const isTrouble = level >= LEVEL.warning;
    const isFull = isTrouble ? this.#troubleRows >= MAX_TROUBLE_ROWS : row - this.#troubleRows >= MAX_ROUTINE_ROWS;
    if ((isFull && shape !== OTHER_SHAPES) || (row >= MAX_ROWS && writer !== 0)) {
      this.hasTooMuchTrouble ||= isTrouble;
      return this.add(OTHER_SHAPES, row >= MAX_ROWS ? 0 : writer, level, line, time);
    }
    if (isTrouble) this.#troubleRows++;
    slots[slot] = usedSlots.push(slot);
    rows.set([shape, (writer << LEVEL.bits) | level, 1, line, time, line, time], row * ROW_LENGTH);
    return row;
  }
}

export function writerOfRow(table: Float64Array, row: number): number {
  return (table[row * ROW_LENGTH + ROW.writerAndLevel] ?? 0) >> LEVEL.bits;
}

export function errorsIn(table: Float64Array): number {
  let errors = 0;
  for (let at = 0; at < table.length; at += ROW_LENGTH) {
    if (((table[at + ROW.writerAndLevel] ?? 0) & LEVEL.mask) >= LEVEL.error) errors += table[at + ROW.count] ?? 0;
  }
  return errors;
}

export function timeOrNull(time: number | undefined): number | null {
  return time === undefined || Number.isNaN(time) ? null : time;
}
