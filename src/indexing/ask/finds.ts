import { LRUCache } from "lru-cache";
import { settle } from "../../log/clock";
import { distinct, getOrAdd, partitionPoint } from "../../model/collections";
import type { ShapeId, TimeWindow } from "../../model/entry";
import { holds } from "../../model/windows";
import type { Block, ShapedEntry } from "../facts";
import { CELL_BITS, FILTER_BYTES, MAX_CELLS } from "../kernel/flags";
import type { Kernel, Probe } from "../kernel/kernel";
import { BlockText } from "../read/blockText";
import { NEWLINE, type ReadAt, withFile } from "../read/lineReader";
import { ByteSearch, readerOf } from "../read/search";
import { reaches } from "../scan/blockList";
import { ROW_LENGTH } from "../scan/shapeTable";
import { mayHoldFlood, withoutFloods } from "./floods";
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

export interface PartFinds {
  /** In line order. `text` is the telling line of a log's entry. */
  entries: (Found & { keys: number[] })[];
  /** By key, how many entries are left out between the first and the last half. */
  omitted: [number, number][];
}

type Found = ShapedEntry & { text?: string; skipped?: number };

/** For each key, places in a part's text, and a way to read the entry at one. */
interface Hits {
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

/** Finds the lines by their bytes, in the blocks that the filters leave, and parses only those that it gives. */
export function findIn(part: StoredPart, query: SearchQuery, means: Means): PartFinds {
  const hits = hitsIn(part, query, means);
  const { ids, needles, shapes, window, limit } = query;
  const [head, tail] = [Math.ceil(limit / 2), Math.floor(limit / 2)];
  const parsed = new Map<number, Found | undefined>();
  const entryOf = (offset: number): Found | undefined => getOrAdd(parsed, offset, () => hits.entryAt(offset));
  const offsets = query.foldsFloods ? folded(hits, entryOf, part) : hits.offsets;
  // Going through the text once spares reading a block again for each key.
  const likely = offsets.flatMap((all = []) =>
    all.length <= limit ? all : [...all.slice(0, head), ...all.slice(all.length - tail)],
  );
  for (const offset of Float64Array.from(likely).sort()) entryOf(offset);

  const isWanted = ({ raw, shape }: Found, key: number): boolean => {
    const time = settle(raw.stamp, part.job.clock);
    if (window && time !== null && !holds(window, time)) return false;
    if (key >= ids.length + needles.length) return shape === shapes[key - ids.length - needles.length];
    const id = ids[key];
    // The journal names its host on every line.
    return id === undefined || !raw.host?.includes(id) || raw.message.includes(id) || raw.about !== undefined;
  };
  const keysOf = new Map<Found, number[]>();
  const omitted: [number, number][] = [];
  offsets.forEach((all = [], key) => {
    const take = (offset: number | undefined): number => {
      const found = entryOf(offset ?? 0);
      const keys = found && isWanted(found, key) ? getOrAdd(keysOf, found, () => []) : undefined;
      return keys && keys.at(-1) !== key ? Math.sign(keys.push(key)) : 0;
    };
    let [front, back] = [0, all.length];
    for (let taken = 0; front < back && taken < head;) taken += take(all[front++]);
    for (let taken = 0; front < back && taken < tail;) taken += take(all[--back]);
    if (front < back) omitted.push([key, back - front]);
  });
  const order = new Map([...parsed].map(([offset, found]) => [found, offset]));
  const inOrder = [...keysOf].sort(([a], [b]) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  return { entries: inOrder.map(([found, keys]) => ({ ...found, keys })), omitted };
}

function folded({ offsets, shapesAt }: Hits, entryOf: Hits["entryAt"], { job }: StoredPart): Hits["offsets"] {
  if (!shapesAt) return offsets;
  const shapes = shapesAt(Float64Array.from(offsets.filter(mayHoldFlood).flat()).sort());
  const lines = {
    shapeAt: (offset: number) => shapes.get(offset),
    timeAt: (offset: number) => settle(entryOf(offset)?.raw.stamp ?? null, job.clock),
  };
  const skipped = new Map<number, number>();
  const kept = Array.from(offsets, (all) => (mayHoldFlood(all) ? withoutFloods(all, lines, skipped) : all));
  for (const [offset, count] of skipped) Object.assign(entryOf(offset) ?? {}, { skipped: count });
  return kept;
}

/** For each key, a place in each entry that has it: in a log's file, or in a dump's stored entries. */
export function offsetsOf(part: StoredPart, query: SearchQuery, means: Means): Hits["offsets"] {
  return hitsIn(part, query, means).offsets;
}

function hitsIn(part: StoredPart, query: SearchQuery, means: Means): Hits {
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
