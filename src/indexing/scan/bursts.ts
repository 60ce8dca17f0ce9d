import { entitiesIn } from "../../log/entities";
import { templateOf } from "../../log/template";
import type { Entity, EntityKind, RawEntry } from "../../model/entry";
import { isProblem } from "../../model/levels";
import type { SignatureMatch } from "../../model/signature";
import type { Catalogue } from "../../signatures/catalogue";
import type { Burst, Spot, Writer } from "../facts";
import { shapeOf } from "../merge/shapeOf";
import { RepeatMemo } from "./repeatMemo";

/** What stands for the entries that came after a file had more kinds than are kept. */
export const OVERFLOW_TEMPLATE = "(further messages of many kinds)";
/** Of unknown entries, for each part. A busy kubelet's log has a few hundred in as much. */
const MAX_BURSTS = 5000;
/** A flood of unknown errors must leave room for the known entry that explains it. */
const MAX_KNOWN_BURSTS = 20_000;
const MAX_ENTITIES = 32;
const MAX_TEMPLATE_LENGTH = 500;
const QUIET_GAP_MS = 30_000;
/** Start-up noise is retried every ten seconds or sooner, and the same line a little later may be the fault. */
const START_UP_QUIET_GAP_MS = 11_000;
const SUBJECT_KINDS: ReadonlySet<EntityKind> = new Set(["pod", "uid", "sandbox", "container", "node", "object"]);

/** Folds the warnings, errors and known entries of a part into bursts. */
export class BurstFold {
  readonly bursts: Burst[] = [];
  readonly #catalogue: Catalogue;
  readonly #open = new Map<string, Burst>();
  /** The burst that each message last went to. */
  readonly #recent = new RepeatMemo<Burst>();
  #unknown = 0;

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  get isFlooded(): boolean {
    return this.#unknown >= MAX_BURSTS;
  }

  add(entry: RawEntry, writer: Writer, time: number | null): void {
    const spot = { line: entry.tellingLine, time };
    const repeatable = isProblem(entry.level) && !entry.about;
    const last = repeatable ? this.#recent.get(entry.message) : undefined;
    if (last?.host === writer.host && last.component === writer.component) {
      const open = this.#open.get(last.key);
      if (open && this.#extend(open, spot)) return;
    }
    const match = this.#catalogue.match(entry.message, writer.component);
    if (!match && !isProblem(entry.level)) return;
    const burst = this.#fold(entry, writer, spot, match);
    if (repeatable) this.#recent.set(entry.message, burst);
  }

  #fold(entry: RawEntry, { host, component }: Writer, spot: Spot, match: SignatureMatch | undefined): Burst {
    const signature = match?.signature.id ?? null;
    const isFull = match ? this.bursts.length - this.#unknown >= MAX_KNOWN_BURSTS : this.isFlooded;
    const entities = isFull ? [] : entitiesOf(entry);
    const template = (): string =>
      isFull ? OVERFLOW_TEMPLATE : templateOf(entry.message).slice(0, MAX_TEMPLATE_LENGTH);
    const kind = signature ?? template();
    const subject = entities.find((entity) => SUBJECT_KINDS.has(entity.kind))?.value ?? "";
    const key = `${host ?? ""}\n${component ?? ""}\n${kind}\n${isFull ? OVERFLOW_TEMPLATE : subject}`;
    const open = this.#open.get(key);
    if (open && this.#extend(open, spot)) return open;

    const burst: Burst = {
      key,
      host,
      component,
      signature,
      fields: match?.fields ?? {},
      template: match ? template() : kind,
      shape: shapeOf(entry),
      level: entry.level,
      entities: entities.slice(0, MAX_ENTITIES),
      first: spot,
      last: spot,
      count: 1,
      lastPauseMs: null,
    };
    if (!match) this.#unknown++;
    this.#open.set(key, burst);
    this.bursts.push(burst);
    return burst;
  }

  #extend(burst: Burst, spot: Spot): boolean {
    const pause = pauseBetween(burst.last, spot);
    if (pause !== null && pause > quietGapMs(burst, this.#catalogue)) return false;
    burst.last = spot;
    burst.count++;
    burst.lastPauseMs = pause;
    return true;
  }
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

/** An object's entry is about that object first, whatever else its message names. */
function entitiesOf({ message, about }: RawEntry): Entity[] {
  return about ? joinEntities(about, entitiesIn(message)) : entitiesIn(message);
}
