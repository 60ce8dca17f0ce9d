import { once } from "es-toolkit";
import { entitiesIn } from "../../log/entities";
import { templateOf } from "../../log/template";
import { getOrAdd, partitionPoint } from "../../model/collections";
import type { Entity, EntityKind, RawEntry, ShapeId, TimeWindow } from "../../model/entry";
import { isProblem } from "../../model/levels";
import type { Catalogue } from "../../signatures/catalogue";
import type { Burst, Spot, Writer } from "../facts";
import { ROW_LENGTH } from "../kernel/flags";
import { withFile } from "../read/lineReader";
import { eachNotable, FOR_EPISODES, type Notable } from "../scan/notables";
import { OTHER_SHAPES, writerOfRow } from "../scan/shapeTable";
import { hitsIn, type SearchQuery } from "./hits";
import { asBuffer, entryIn, type Means, objectIn, type StoredPart } from "./storedPart";

export interface BurstQuery {
  window: TimeWindow | undefined;
  shapes: readonly ShapeId[] | undefined;
  perShape: number;
  /** Finds the entries that are parsed in a flood too. */
  favoured: SearchQuery;
}

/** What one message says, wherever it is repeated. */
type Told = Omit<Burst, "first" | "last" | "count" | "lastPauseMs">;

/** How many messages of a variant have been parsed, and what stands for the others. */
interface Variant {
  parsed: number;
  favoured: number;
  rest: Told | null;
}

/** What stands for the entries that came after a file had more kinds than are kept. */
export const OVERFLOW_TEMPLATE = "(further messages of many kinds)";
const MAX_ENTITIES = 32;
/** Of one variant in a part: at least this many are parsed, and at most this many more for their ids. */
const LEAST_PARSED = 4;
const MOST_FAVOURED = 2000;
const MAX_TEMPLATE_LENGTH = 500;
const QUIET_GAP_MS = 30_000;
/** Start-up noise is retried every ten seconds or sooner, and the same line a little later may be the fault. */
const START_UP_QUIET_GAP_MS = 11_000;
const SUBJECT_KINDS: ReadonlySet<EntityKind> = new Set(["pod", "uid", "sandbox", "container", "node", "object"]);

/** Folds the warnings, errors and known entries of a part into bursts. It parses each message once, and no flood. */
export function burstsIn(part: StoredPart, { window, shapes, perShape, favoured }: BurstQuery, means: Means): Burst[] {
  const { from, to, survey } = part.job;
  const quota = Math.max(LEAST_PARSED, (perShape * (to - from)) / survey.textSize);
  const hits = once(() => Float64Array.from(hitsIn(part, favoured, means).offsets.flatMap((all = []) => all)).sort());
  const isFavoured = ({ offset, length }: Notable): boolean => {
    const all = favoured.ids.length > 0 ? hits() : [];
    return (all[partitionPoint(all.length, (at) => (all[at] ?? 0) < offset)] ?? Infinity) < offset + length;
  };
  const rows = means.read(part, "shapes");
  const objects = part.job.survey.content === "objects" ? asBuffer(means.read(part, "objects")) : null;
  const wanted = shapes && new Set(shapes);
  const fold = new BurstFold(means.catalogue);
  const known = new Map<number, Told | null>();
  const variants = new Map<number, Variant>();
  withFile(part.job.survey.textPath, (read) => {
    const entryOf = ({ offset, length }: Notable): RawEntry | undefined => {
      if (objects) return objectIn(objects.toString("utf8", offset, offset + length)).raw;
      const bytes = Buffer.allocUnsafe(length);
      return entryIn(bytes.subarray(0, read(bytes, offset)), part);
    };
    eachNotable(means.read(part, "notables"), FOR_EPISODES, window, (notable) => {
      const shape = rows[notable.row * ROW_LENGTH] ?? 0;
      if (wanted && !wanted.has(shape)) return;
      let told = known.get(notable.hash);
      if (told === undefined) {
        const variant = getOrAdd(variants, notable.variant, () => ({ parsed: 0, favoured: 0, rest: null }));
        told = variant.rest;
        if (variant.parsed++ < quota || (isFavoured(notable) && variant.favoured++ < MOST_FAVOURED)) {
          const [entry, writer] = [entryOf(notable), part.writers[writerOfRow(rows, notable.row)]];
          told = entry && writer ? tell(entry, writer, shape, means.catalogue) : null;
          known.set(notable.hash, told);
          variant.rest ??= told && counted(told);
        }
      }
      if (told) fold.add(told, { line: notable.line, time: notable.time });
    });
  });
  return fold.bursts;
}

class BurstFold {
  readonly bursts: Burst[] = [];
  readonly #catalogue: Catalogue;
  readonly #open = new Map<string, { burst: Burst; quietMs: number }>();

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  add(told: Told, spot: Spot): void {
    const open = this.#open.get(told.key);
    const pause = open ? pauseBetween(open.burst.last, spot) : null;
    if (open && (pause === null || pause <= open.quietMs)) {
      open.burst.last = spot;
      open.burst.count++;
      open.burst.lastPauseMs = pause;
      return;
    }
    const burst = { ...told, first: spot, last: spot, count: 1, lastPauseMs: null };
    this.#open.set(told.key, { burst, quietMs: quietGapMs(burst, this.#catalogue) });
    this.bursts.push(burst);
  }
}

/** Null for an entry that only has a literal of a signature, and does not match it. */
function tell(entry: RawEntry, { host, component }: Writer, shape: ShapeId, catalogue: Catalogue): Told | null {
  const { message, level, about } = entry;
  const match = catalogue.match(message, component);
  if (!match && !isProblem(level)) return null;
  const signature = match?.signature.id ?? null;
  // An object's entry is about that object first, whatever else its message names.
  const entities = about ? joinEntities(about, entitiesIn(message)) : entitiesIn(message);
  const template = templateOf(message).slice(0, MAX_TEMPLATE_LENGTH);
  const subjects = entities.filter(({ kind }) => SUBJECT_KINDS.has(kind));
  // Tests give the same name to what has no namespace, such as a webhook.
  const subject =
    subjects.find(({ value }) => !value.includes("//")) ??
    subjects[0] ??
    entities.find(({ kind }) => kind === "namespace");
  // Of all that start-up noise says, one wording may be the fault that lasts.
  const kind =
    match?.signature.role === "noise" && match.signature.harmlessAtStartup ? template : (signature ?? template);
  const key = `${host ?? ""}\n${component ?? ""}\n${kind}\n${subject?.value ?? ""}`;
  const fields = match?.fields ?? {};
  return {
    key,
    host,
    component,
    signature,
    fields,
    template,
    shape,
    level,
    entities: entities.slice(0, MAX_ENTITIES),
    counted: false,
  };
}

function counted(told: Told): Told {
  const { host, component, signature, shape } = told;
  const template = shape === OTHER_SHAPES && signature === null ? OVERFLOW_TEMPLATE : told.template;
  return {
    ...told,
    key: [host, component, signature, shape].join(),
    template,
    fields: {},
    entities: [],
    counted: true,
  };
}

/** The pause that ends a burst. */
export function quietGapMs({ signature, template }: Burst, catalogue: Catalogue): number {
  if (template === OVERFLOW_TEMPLATE) return Infinity;
  return signature !== null && catalogue.get(signature)?.harmlessAtStartup ? START_UP_QUIET_GAP_MS : QUIET_GAP_MS;
}

export function pauseBetween(earlier: Spot, later: Spot): number | null {
  return earlier.time === null || later.time === null ? null : Math.abs(later.time - earlier.time);
}

export function joinEntities(first: readonly Entity[], second: readonly Entity[]): Entity[] {
  const isNew = ({ kind, value }: Entity): boolean => !first.some((it) => it.kind === kind && it.value === value);
  return [...first, ...second.filter(isNew)];
}
