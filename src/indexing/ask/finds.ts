import { settle } from "../../log/clock";
import { getOrAdd } from "../../model/collections";
import { holds } from "../../model/windows";
import { mayHoldFlood, withoutFloods } from "./floods";
import { type Found, type Hits, hitsIn, type SearchQuery } from "./hits";
import type { Means, StoredPart } from "./storedPart";

export interface PartFinds {
  /** In line order. `text` is the telling line of a log's entry. */
  entries: (Found & { keys: number[] })[];
  /** By key, how many entries are left out between the first and the last half. */
  omitted: [number, number][];
}

/** The entries that a query finds in a part. It parses only those that it gives. */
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
