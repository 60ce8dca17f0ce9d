import type { Level, ShapeId } from "../../model/entry";
import { ERROR_LEVEL, LEVEL_BITS, LEVEL_MASK, MAX_ROWS, ROW_LENGTH, WARNING_LEVEL } from "../kernel/flags";
import type { Kernel } from "../kernel/kernel";
import type { Stretch } from "./stretch";

/** The columns of a row. A time is NaN where there is none. */
export const ROW = { shape: 0, writerAndLevel: 1, count: 2, firstLine: 3, firstTime: 4, lastLine: 5, lastTime: 6 };
/** A level is kept as its place in this list. */
export const LEVELS: readonly (Level | null)[] = [null, "debug", "info", "warning", "error", "fatal"];
/** Stands for every shape that came after a part had more than are kept. */
export const OTHER_SHAPES: ShapeId = 0;

/** A busy kubelet's log has a thousand shapes in a part, of which a hundred are warnings and errors. */
const MAX_ROUTINE_ROWS = 20_000;
const MAX_TROUBLE_ROWS = 5000;

/** One part is scanned at a time, and a run may have ten thousand small ones, so only the slots in use are emptied. */
const usedSlotsOf = new WeakMap<Kernel, number[]>();

/** Counts a part's entries by writer, level and shape, in the kernel's memory. */
export class ShapeTable {
  hasTooMuchTrouble = false;
  readonly #kernel: Kernel;
  readonly #usedSlots: number[] = [];
  #troubleRows = 0;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    for (const slot of usedSlotsOf.get(kernel) ?? []) kernel.shapeSlots[slot] = 0;
    usedSlotsOf.set(kernel, this.#usedSlots);
  }

  /** Returns the number of the entry's row. */
  add(shape: ShapeId, writer: number, level: number, line: number, time: number): number {
    const row = this.#kernel.run.countShape(shape, (writer << LEVEL_BITS) | level, line, time);
    return row >= 0 ? row : this.#addRow(~row, shape, writer, level, line, time);
  }

  addAll({ from, to, lineOffset }: Stretch, writer: number): void {
    const { run, shapes, kinds, times, lineRows } = this.#kernel;
    for (let at = from; (at = run.countShapes(at, to, writer, lineOffset)) < to; at++)
      lineRows[at] = this.add(
        shapes[at] ?? 0,
        writer,
        (kinds[at] ?? 0) & LEVEL_MASK,
        lineOffset + at,
        times[at] ?? NaN,
      );
  }

  finish(): Float64Array {
    return this.#kernel.shapeRows.slice(0, this.#usedSlots.length * ROW_LENGTH);
  }

  #addRow(slot: number, shape: ShapeId, writer: number, level: number, line: number, time: number): number {
    const row = this.#usedSlots.length;
    const isTrouble = level >= WARNING_LEVEL;
    const isFull = isTrouble ? this.#troubleRows >= MAX_TROUBLE_ROWS : row - this.#troubleRows >= MAX_ROUTINE_ROWS;
    if ((isFull && shape !== OTHER_SHAPES) || (row >= MAX_ROWS && writer !== 0)) {
      this.hasTooMuchTrouble ||= isTrouble;
      return this.add(OTHER_SHAPES, row >= MAX_ROWS ? 0 : writer, level, line, time);
    }
    if (isTrouble) this.#troubleRows++;
    this.#kernel.shapeSlots[slot] = this.#usedSlots.push(slot);
    this.#kernel.shapeRows.set([shape, (writer << LEVEL_BITS) | level, 1, line, time, line, time], row * ROW_LENGTH);
    return row;
  }
}

export function writerOfRow(table: Float64Array, row: number): number {
  return (table[row * ROW_LENGTH + ROW.writerAndLevel] ?? 0) >> LEVEL_BITS;
}

export function errorsIn(table: Float64Array): number {
  let errors = 0;
  for (let at = 0; at < table.length; at += ROW_LENGTH) {
    if (((table[at + ROW.writerAndLevel] ?? 0) & LEVEL_MASK) >= ERROR_LEVEL) errors += table[at + ROW.count] ?? 0;
  }
  return errors;
}

export function timeOrNull(time: number | undefined): number | null {
  return time === undefined || Number.isNaN(time) ? null : time;
}
