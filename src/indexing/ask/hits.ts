import { LRUCache } from "lru-cache";
import { distinct, getOrAdd, partitionPoint } from "../../model/collections";
import type { ShapeId, TimeWindow } from "../../model/entry";
import type { Block, ShapedEntry } from "../facts";
import { CELL_BITS, FILTER_BYTES, MAX_CELLS, ROW_LENGTH } from "../kernel/flags";
import type { Kernel, Probe } from "../kernel/kernel";
import { BlockText } from "../read/blockText";
import { NEWLINE, type ReadAt, withFile } from "../read/lineReader";
import { ByteSearch, readerOf } from "../read/search";
import { reaches } from "../scan/blockList";
import { asBuffer, type Means, objectIn, type StoredPart } from "./storedPart";

/** Its keys are numbered through: first the ids, then the needles, then the shapes. */
export interface SearchQuery {
  ids: readonly string[];
  needles: readonly string[];
  shapes: readonly ShapeId[];
  window: TimeWindow | undefined;
  limit: number;
  foldsFloods?: boolean;
}

export type Found = ShapedEntry & { text?: string; skipped?: number };

/** For each key, places in a part's text, and a way to read the entry at one. */
export interface Hits {
  offsets: (number[] | undefined)[];
  entryAt(offset: number): Found | undefined;
  /** The shapes of the lines at these places, with none parsed. A dump has no floods. */
  shapesAt?(offsets: Float64Array): Map<number, ShapeId>;
}

interface Range {
  from: number;
  to: number;
}

const prepared = new WeakMap<SearchQuery, { inLogs: ByteSearch; inObjects: ByteSearch; probes: Probe[] | null }>();

/** Finds a query's keys by their bytes, in the blocks that the filters leave. Nothing is parsed until it is asked for. */
export function hitsIn(part: StoredPart, query: SearchQuery, means: Means): Hits {
  return part.job.survey.content === "objects" ? objectHits(part, query, means) : logHits(part, query, means);
}

function prepare(query: SearchQuery, kernel: Kernel): NonNullable<ReturnType<typeof prepared.get>> {
  return getOrAdd(prepared, query, () => {
    const { ids, needles, shapes } = query;
    const texts = [...ids, ...needles];
    const asStored = [
      ...texts.map((text) => JSON.stringify(text).slice(1, -1)),
      ...shapes.map((id) => `{"shape":${id},`),
    ];
    const probes = ids.map((id) => kernel.probeFor(id));
    return {
      inLogs: new ByteSearch(texts, kernel, ids.length),
      inObjects: new ByteSearch(asStored, kernel, ids.length),
      probes: needles.length > 0 || probes.some(({ length }) => length === 0) ? null : probes,
    };
  });
}

function objectHits(part: StoredPart, query: SearchQuery, means: Means): Hits {
  const bytes = asBuffer(means.read(part, "objects"));
  const entries = new Map<number, Found>();
  const entryAt = (offset: number): Found => {
    const start = bytes.lastIndexOf(NEWLINE, offset) + 1;
    return getOrAdd(entries, start, () => objectIn(bytes.toString("utf8", start, bytes.indexOf(NEWLINE, start))));
  };
  const offsets = prepare(query, means.kernel).inObjects.offsetsIn(readerOf(bytes), [{ from: 0, to: bytes.length }]);
  // The stored line also has the names of its fields, and numbers.
  [...query.ids, ...query.needles].forEach((text, key) => {
    const says = ({ raw }: Found): boolean =>
      [raw.message, ...(raw.about ?? []).map(({ value }) => value)].some((it) => it.includes(text));
    offsets[key] = offsets[key]?.filter(
      (offset, index, all) => (index > query.limit && index < all.length - query.limit) || says(entryAt(offset)),
    );
  });
  return { offsets, entryAt };
}

function logHits(part: StoredPart, query: SearchQuery, means: Means): Hits {
  const { kernel } = means;
  const { list: blocks, to } = means.read(part, "blocks");
  const { inLogs, probes } = prepare(query, kernel);
  const rangeOf = (index: number): Range => ({
    from: blocks[index]?.offset ?? to,
    to: blocks[index + 1]?.offset ?? to,
  });
  const rangesWith = (some: Probe[] | null): Range[] => {
    if (some?.length === 0) return [];
    const mayHold = some ? filterTest(means.read(part, "filters"), blocks[0]?.offset ?? 0, some) : () => true;
    const isInTime = (block: Block): boolean => !query.window || block.hasUntimed || reaches(block, query.window);
    return joined(blocks.flatMap((block, index) => (isInTime(block) && mayHold(rangeOf(index)) ? rangeOf(index) : [])));
  };
  const path = part.job.survey.textPath;
  const offsets = withFile(path, (read) => {
    const found = inLogs.offsetsIn(read, rangesWith(probes));
    if (query.shapes.length === 0) return found;
    const present = new Set(means.read(part, "shapes").filter((_, at) => at % ROW_LENGTH === 0));
    const ofShapes = new Map(
      query.shapes.filter((shape) => present.has(shape)).map((shape) => [shape, [] as number[]]),
    );
    for (const range of rangesWith([...ofShapes.keys()].map((shape) => kernel.probeFor(shape))))
      eachLine(read, range, kernel, (start, _, shape) => ofShapes.get(shape)?.push(start));
    return [...found, ...query.shapes.map((shape) => ofShapes.get(shape))];
  });

  const texts = new LRUCache<number, BlockText>({ max: 2 });
  const entries = new Map<number, Found>();
  const blockAt = (offset: number): number =>
    partitionPoint(blocks.length, (at) => (blocks[at]?.offset ?? 0) <= offset) - 1;
  const entryAt = (offset: number): Found | undefined => {
    const index = blockAt(offset);
    const block = getOrAdd(
      texts,
      index,
      () => new BlockText({ path, ...rangeOf(index) }, blocks[index]?.line ?? 1, part.job.survey.prefix),
    );
    const raw = block.entryAt(block.lineAt(offset));
    return (
      raw &&
      getOrAdd(entries, raw.line, () => {
        const text = block.line(raw.tellingLine);
        return { raw, text, shape: kernel.shapeOf(text) };
      })
    );
  };
  const shapesAt = (places: Float64Array): Map<number, ShapeId> => {
    const shapes = new Map<number, ShapeId>();
    let next = 0;
    const take = (_: number, end: number, shape: ShapeId): void => {
      while ((places[next] ?? end) < end) shapes.set(places[next++] ?? 0, shape);
    };
    const ranges = joined(distinct(Array.from(places, blockAt)).map(rangeOf));
    if (ranges.length > 0) withFile(path, (read) => ranges.forEach((range) => eachLine(read, range, kernel, take)));
    return shapes;
  };
  return { offsets, entryAt, shapesAt };
}

/** Whether the filter of any cell that a range touches passes any probe. */
function filterTest(filters: Int32Array, partStart: number, probes: readonly Probe[]): (range: Range) => boolean {
  const cellOf = (offset: number): number => Math.floor((offset - partStart) / 2 ** CELL_BITS);
  const passes = (base: number, probe: Probe): boolean => {
    for (let at = 0; at < probe.length; at += 2) {
      if ((~(filters[base + (probe[at] ?? 0)] ?? 0) & (probe[at + 1] ?? 0)) !== 0) return false;
    }
    return true;
  };
  const known: boolean[] = [];
  return ({ from, to }) => {
    for (let cell = cellOf(from); cell <= cellOf(to - 1); cell++) {
      if ((known[cell] ??= probes.some((probe) => passes(((cell % MAX_CELLS) * FILTER_BYTES) / 4, probe)))) return true;
    }
    return false;
  };
}

function joined(ranges: readonly Range[]): Range[] {
  const runs: Range[] = [];
  for (const range of ranges) {
    const last = runs.at(-1);
    if (last?.to === range.from) last.to = range.to;
    else runs.push(range);
  }
  return runs;
}

function eachLine(
  read: ReadAt,
  { from, to }: Range,
  kernel: Kernel,
  visit: (start: number, end: number, shape: ShapeId) => void,
): void {
  const { chunk, starts, shapes } = kernel;
  for (let offset = from; offset < to;) {
    let length = read(chunk.subarray(0, Math.min(chunk.length - 1, to - offset)), offset);
    // The last line of a file may have no end, and one that is longer than a chunk is judged by its start.
    if (offset + length === to || !chunk.subarray(0, length).includes(NEWLINE)) chunk[length++] = NEWLINE;
    const count = kernel.run.readLines(length);
    for (let line = 0; line < count; line++) {
      const start = offset + (starts[line] ?? 0);
      if (start < to) visit(start, offset + (starts[line + 1] ?? 0), shapes[line] ?? 0);
    }
    offset += starts[count] ?? 0;
  }
}
