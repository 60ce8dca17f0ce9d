import { LRUCache } from "lru-cache";
import { getOrAdd } from "../../model/collections";
import type { ShapeId } from "../../model/entry";
import type { Shape, ShapeCount } from "../../model/shape";
import { LEVEL, LEVELS, ROW, ROW_LENGTH, timeOrNull, writerOfRow } from "../scan/shapeTable";
import { markOf, type Part, type ScannedFile } from "../scannedFile";
import type { NodeNames } from "./nodeNames";

interface Table {
  file: ScannedFile;
  part: Part;
  rows: Float64Array;
}

/** A table has fewer rows than this. */
const ROWS = 1 << 15;
const FILES_KEPT = 256;

/** The counts by shape of a run. They stay in their tables, since 5,000 nodes have a million of them. */
export class RunShapes {
  readonly #files: readonly ScannedFile[];
  readonly #names: NodeNames;
  readonly #dumps: ReadonlySet<string>;
  readonly #ofFiles = new LRUCache<ScannedFile, ShapeCount[]>({ max: FILES_KEPT });
  #all: { tables: Table[]; shapes: Map<ShapeId, Shape>; places: Map<ShapeId, number[]> } | undefined;

  constructor(files: readonly ScannedFile[], names: NodeNames) {
    this.#files = files;
    this.#names = names;
    this.#dumps = new Set(files.flatMap(({ file, survey }) => (survey.content === "objects" ? file.path : [])));
  }

  all(): ReadonlyMap<ShapeId, Shape> {
    return this.#gathered().shapes;
  }

  in(file: ScannedFile): readonly ShapeCount[] {
    const rowsOf = (table: Table): ShapeCount[] =>
      Array.from({ length: table.rows.length / ROW_LENGTH }, (_, row) => this.#countAt(table, row));
    return getOrAdd(this.#ofFiles, file, () =>
      joined(tablesOf(file).flatMap(rowsOf), this.#dumps).sort((a, b) => a.first.line - b.first.line),
    );
  }

  of(shape: ShapeId): ShapeCount[] {
    const { tables, places } = this.#gathered();
    return joined(
      (places.get(shape) ?? []).flatMap((place) => {
        const table = tables[Math.floor(place / ROWS)];
        return table ? this.#countAt(table, place % ROWS) : [];
      }),
      this.#dumps,
    );
  }

  #gathered(): { tables: Table[]; shapes: Map<ShapeId, Shape>; places: Map<ShapeId, number[]> } {
    if (this.#all) return this.#all;
    const tables = this.#files.flatMap(tablesOf);
    const seen = new Map<ShapeId, { shape: Shape; places: number[]; file: ScannedFile | null }>();
    tables.forEach((table, position) => {
      const { rows, file } = table;
      for (let at = 0, row = 0; at < rows.length; at += ROW_LENGTH, row++) {
        const id = rows[at] ?? 0;
        const known = getOrAdd(seen, id, () => {
          const { level, first } = this.#countAt(table, row);
          return { shape: { id, level, first, count: 0, files: 0 }, places: [], file: null };
        });
        if ((rows[at + ROW.firstTime] ?? NaN) < (known.shape.first.time ?? Infinity))
          known.shape.first = this.#countAt(table, row).first;
        known.shape.count += rows[at + ROW.count] ?? 0;
        if (known.file !== file) known.shape.files++;
        known.file = file;
        known.places.push(position * ROWS + row);
      }
    });
    const shapes = new Map([...seen].map(([id, { shape }]) => [id, shape]));
    return (this.#all = { tables, shapes, places: new Map([...seen].map(([id, { places }]) => [id, places])) });
  }

  #countAt({ file, part, rows }: Table, row: number): ShapeCount {
    const value = (column: number): number => rows[row * ROW_LENGTH + column] ?? 0;
    const { host = null, component = null } = part.summary.writers[writerOfRow(rows, row)] ?? {};
    return {
      shape: value(ROW.shape),
      level: LEVELS[value(ROW.writerAndLevel) & LEVEL.mask] ?? null,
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

/** Adds up what the parts of each file counted. A log's first and last go by line, and a dump's by time. */
function joined(counts: readonly ShapeCount[], dumps: ReadonlySet<string>): ShapeCount[] {
  const byKey = new Map<string, ShapeCount>();
  for (const next of counts) {
    const key = `${next.shape} ${next.level} ${next.node} ${next.component} ${next.first.file}`;
    const known = getOrAdd(byKey, key, () => next);
    if (known === next) continue;
    known.count += next.count;
    const byTime = dumps.has(next.first.file);
    if (byTime && (next.first.time ?? NaN) < (known.first.time ?? NaN)) known.first = next.first;
    if (!(byTime && (next.last.time ?? NaN) < (known.last.time ?? NaN))) known.last = next.last;
  }
  return [...byKey.values()];
}
