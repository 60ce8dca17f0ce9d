import { sum } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { tiesIn } from "../../log/ties";
import { compareTimes, getOrAdd, partitionPoint } from "../../model/collections";
import type { TimeWindow } from "../../model/entry";
import type { SeenTie, Spot } from "../facts";
import { lookupKeys } from "../identity/tieKeys";
import { withFile } from "../read/lineReader";
import { ByteSearch, readerOf } from "../read/search";
import { eachNotable, FOR_TIES, type Notable } from "../scan/notables";
import { writerOfRow } from "../scan/shapeTable";
import { entryIn, keyOfPart, type Means, type StoredPart } from "./storedPart";

export interface TieAsk {
  part: StoredPart;
  /** Only the lines that have one of these are parsed. Null stands for all. */
  keys: readonly string[] | null;
  window?: TimeWindow | undefined;
}

/** A message that may state ties, with the lines that repeat it. */
interface Statement {
  notable: Notable;
  /** Where it is in the text of all the statements. */
  start: number;
  spots: Spot[];
  lastTime: number | null;
}

interface Statements {
  list: Statement[];
  text: Buffer;
  rows: Float64Array;
}

/** These components only speak of the pods of the node that they run on. */
const NODE_COMPONENTS = /^(?:kubelet|containerd|cri-?o|docker|dockerd|cri-dockerd|kernel|systemd|journal)$/;
const MAX_SPOTS = 100;
const MAX_TIES_IN_LINE = 4096;
const SMALL_PART_TIES = 1000;

/** One pod leads to the same few parts again and again, by its name and then by each of its ids. */
const recent = {
  small: new LRUCache<string, Statements>({ max: 64 }),
  large: new LRUCache<string, Statements>({ max: 4 }),
};

export function tiesAskedFor({ part, keys, window }: TieAsk, means: Means): SeenTie[] {
  if (part.job.survey.content === "objects") {
    const asked = keys && new Set(keys);
    return means.read(part, "ties").filter(({ tie }) => !asked || lookupKeys(tie).some((key) => asked.has(key)));
  }
  const kept = recent[part.notable.ties > SMALL_PART_TIES ? "large" : "small"];
  const statements = getOrAdd(kept, keyOfPart(part), () => statementsOf(part, means));
  const isInTime = ({ notable, lastTime }: Statement): boolean =>
    !window || !((notable.time ?? NaN) > window.to || (lastTime ?? NaN) < window.from);
  const wanted = keys ? statementsWith(statements, keys, means) : statements.list.filter(isInTime);
  return wanted.flatMap(({ notable, start, spots, lastTime }) => {
    const message = entryIn(statements.text.subarray(start, start + notable.length), part)?.message ?? "";
    const { host = null, component = null } = part.writers[writerOfRow(statements.rows, notable.row)] ?? {};
    const localTo = NODE_COMPONENTS.test(component ?? "") ? { host } : null;
    return tiesIn(message).flatMap((tie, index) => {
      const seenAt = (first: Spot): SeenTie => ({
        id: first.line * MAX_TIES_IN_LINE + index,
        tie,
        localTo,
        first,
        lastTime: first.time,
      });
      // A name that comes again with no id may be another pod's.
      if ((tie.uid ?? tie.sandbox ?? tie.container) === undefined) return spots.map(seenAt);
      return { ...seenAt(spots.reduce((a, b) => (compareTimes(b.time, a.time) < 0 ? b : a))), lastTime };
    });
  });
}

function statementsOf(part: StoredPart, means: Means): Statements {
  const byHash = new Map<number, Statement>();
  let size = 0;
  eachNotable(means.read(part, "notables"), FOR_TIES, undefined, (notable) => {
    const { line, time, length } = notable;
    const statement = getOrAdd(byHash, notable.hash, () => ({
      notable,
      start: (size += length) - length,
      spots: [],
      lastTime: time,
    }));
    if (statement.spots.length < MAX_SPOTS) statement.spots.push({ line, time });
    if ((time ?? -Infinity) > (statement.lastTime ?? -Infinity)) statement.lastTime = time;
  });
  const list = [...byHash.values()];
  const text = Buffer.alloc(sum(list.map(({ notable }) => notable.length)));
  withFile(part.job.survey.textPath, (read) => {
    for (const { notable, start } of list) read(text.subarray(start, start + notable.length), notable.offset);
  });
  return { list, text, rows: means.read(part, "shapes") };
}

function statementsWith({ list, text }: Statements, keys: readonly string[], { kernel }: Means): Statement[] {
  // A cgroup's path spells a UID with underscores.
  const spellings = keys.flatMap((key) => (/^[0-9a-f-]{36}$/.test(key) ? [key, key.replaceAll("-", "_")] : key));
  const found = new ByteSearch(spellings, kernel, spellings.length).offsetsIn(readerOf(text), [
    { from: 0, to: text.length },
  ]);
  const places = found.flatMap((offsets = []) =>
    offsets.map((offset) => partitionPoint(list.length, (index) => (list[index]?.start ?? 0) <= offset) - 1),
  );
  return [...new Set(places)].flatMap((index) => list[index] ?? []);
}
