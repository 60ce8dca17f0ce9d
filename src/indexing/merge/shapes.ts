import { range } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { getOrAdd } from "../../model/collections";
import type { ShapeId } from "../../model/entry";
import type { Shape, ShapeCount } from "../../model/shape";
import { LEVEL_MASK, ROW_LENGTH } from "../kernel/flags";
import { LEVELS, ROW, timeOrNull, writerOfRow } from "../scan/shapeTable";
import { markOf, type Part, type ScannedFile } from "../scannedFile";
import type { NodeNames } from "./nodeNames";

interface Table {
  file: ScannedFile;
  part: Part;
  rows: Float64Array;
}

interface Gathered {
  shapes: Map<ShapeId, Shape>;
  files: Map<ShapeId, ScannedFile[]>;
}

const FILES_KEPT = 256;

/** The counts by shape of a run. They stay on disk, since 5,000 nodes have a million of them. */
export class RunShapes {
  readonly #files: readonly ScannedFile[];
  readonly #names: NodeNames;
  readonly #ofFiles = new LRUCache<ScannedFile, ShapeCount[]>({ max: FILES_KEPT });
  #all: Gathered | undefined;

  constructor(files: readonly ScannedFile[], names: NodeNames) {
    this.#files = files;
    this.#names = names;
  }

  all(): ReadonlyMap<ShapeId, Shape> {
    return this.#gathered().shapes;
  }

  in(file: ScannedFile): readonly ShapeCount[] {
    return getOrAdd(this.#ofFiles, file, () => this.#countsIn(file).sort((a, b) => a.first.line - b.first.line));
  }

  *of(shape: ShapeId): Iterable<ShapeCount> {
    for (const file of this.#gathered().files.get(shape) ?? []) yield* this.#countsIn(file, shape);
  }

  #countsIn(file: ScannedFile, only?: ShapeId): ShapeCount[] {
    const counts = tablesOf(file).flatMap((table) =>
      range(table.rows.length / ROW_LENGTH)
        .filter((row) => only === undefined || table.rows[row * ROW_LENGTH] === only)
        .map((row) => this.#countAt(table, row)),
    );
    return joined(counts, file.survey.content === "objects");
  }

  #gathered(): Gathered {
    if (this.#all) return this.#all;
    const all: Gathered = { shapes: new Map(), files: new Map() };
    for (const file of this.#files) {
      for (const table of tablesOf(file)) {
        const { rows } = table;
        for (let at = 0, row = 0; at < rows.length; at += ROW_LENGTH, row++) {
          const id = rows[at] ?? 0;
          const shape = getOrAdd(all.shapes, id, () => {
            const { level, first } = this.#countAt(table, row);
            return { id, level, first, count: 0, files: 0 };
          });
          if ((rows[at + ROW.firstTime] ?? NaN) < (shape.first.time ?? Infinity))
            shape.first = this.#countAt(table, row).first;
          shape.count += rows[at + ROW.count] ?? 0;
          const files = getOrAdd(all.files, id, () => []);
          if (files.at(-1) !== file) shape.files = files.push(file);
        }
      }
    }
    return (this.#all = all);
  }

  #countAt({ file, part, rows }: Table, row: number): ShapeCount {
    const value = (column: number): number => rows[row * ROW_LENGTH + column] ?? 0;
    const { host = null, component = null } = part.summary.writers[writerOfRow(rows, row)] ?? {};
    return {
      shape: value(ROW.shape),
      level: LEVELS[value(ROW.writerAndLevel) & LEVEL_MASK] ?? null,
      node: this.#names.writerOf(file, host),
      component,
      count: value(ROW.count),
      first: markOf(file, part, { line: value(ROW.firstLine), time: timeOrNull(value(ROW.firstTime)) }),
      last: markOf(file, part, { line: value(ROW.lastLine), time: timeOrNull(value(ROW.lastTime)) }),
    };
  }
}

function tablesOf(file: ScannedFile): Table[] {
  return file.parts.map((part) => ({ file, part, rows: part.read("shapes") }));
}

/** Adds up what the parts of a file counted. A log's first and last go by line, and a dump's by time. */
function joined(counts: readonly ShapeCount[], byTime: boolean): ShapeCount[] {
  const byKey = new Map<string, ShapeCount>();
  for (const next of counts) {
    const key = `${next.shape} ${next.level} ${next.node} ${next.component}`;
    const known = getOrAdd(byKey, key, () => next);
    if (known === next) continue;
    known.count += next.count;
    if (byTime && (next.first.time ?? NaN) < (known.first.time ?? NaN)) known.first = next.first;
    if (!(byTime && (next.last.time ?? NaN) < (known.last.time ?? NaN))) known.last = next.last;
  }
  return [...byKey.values()];
}
