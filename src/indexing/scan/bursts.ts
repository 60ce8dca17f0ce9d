import { entitiesIn } from "../../log/entities";
import { templateOf } from "../../log/template";
import type { Entity, EntityKind, Level, RawEntry } from "../../model/entry";
import type { Catalogue } from "../../signatures/catalogue";
import type { Burst, Spot, Writer } from "../facts";

export const QUIET_GAP_MS = 30_000;
/** A part holds 32 MiB at most. The busiest real logs have a few thousand bursts in as much. */
export const MAX_BURSTS = 20_000;
const MAX_ENTITIES = 32;
const MAX_TEMPLATE_LENGTH = 500;
const OVERFLOW_TEMPLATE = "(further messages of many kinds)";
const SUBJECT_KINDS: ReadonlySet<EntityKind> = new Set(["pod", "uid", "sandbox", "container", "node", "object"]);

/** Folds the warnings, errors and known entries of a part into bursts. */
export class BurstFold {
  readonly bursts: Burst[] = [];

  readonly #catalogue: Catalogue;
  readonly #open = new Map<string, Burst>();

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  add(entry: RawEntry, writer: Writer, time: number | null): void {
    const match = this.#catalogue.match(entry.message, writer.component);
    const { level } = entry;
    if (!match && !isTrouble(level)) return;

    const spot = { line: entry.tellingLine, time };
    const signature = match?.signature.id ?? null;
    let entities = entitiesOf(entry);
    let template = match ? undefined : shortTemplate(entry.message);
    const subject = entities.find(({ kind }) => SUBJECT_KINDS.has(kind))?.value ?? "";
    let key = keyOf(writer, signature ?? template, subject);
    if (this.#extend(key, spot)) return;

    if (this.#isFullFor(signature)) {
      key = keyOf(writer, signature ?? level, OVERFLOW_TEMPLATE);
      if (this.#extend(key, spot, Infinity)) return;
      entities = [];
      template = OVERFLOW_TEMPLATE;
    }
    const burst: Burst = {
      key,
      host: writer.host,
      component: writer.component,
      signature,
      fields: match?.fields ?? {},
      template: template ?? shortTemplate(entry.message),
      level,
      entities: entities.slice(0, MAX_ENTITIES),
      first: spot,
      last: spot,
      count: 1,
      lastPauseMs: null,
    };
    this.#open.set(key, burst);
    this.bursts.push(burst);
  }

  #extend(key: string, spot: Spot, quietGapMs = QUIET_GAP_MS): boolean {
    const burst = this.#open.get(key);
    if (!burst) return false;
    const pause = pauseBetween(burst.last, spot);
    if (pause !== null && pause > quietGapMs) return false;
    burst.last = spot;
    burst.count++;
    burst.lastPauseMs = pause;
    return true;
  }

  /** A flood of unknown errors must leave room for the known entry that explains it. */
  #isFullFor(signature: string | null): boolean {
    return this.bursts.length >= (signature === null ? MAX_BURSTS : MAX_BURSTS * 2);
  }
}

export function isTrouble(level: Level | null): boolean {
  return level === "warning" || level === "error" || level === "fatal";
}

export function pauseBetween(earlier: Spot, later: Spot): number | null {
  return earlier.time === null || later.time === null ? null : Math.abs(later.time - earlier.time);
}

/** An object's entry is about that object first, whatever else its message names. */
function entitiesOf({ message, about }: RawEntry): Entity[] {
  return about ? joinEntities(about, entitiesIn(message)) : entitiesIn(message);
}

export function joinEntities(first: readonly Entity[], second: readonly Entity[]): Entity[] {
  const isNew = ({ kind, value }: Entity): boolean => !first.some((it) => it.kind === kind && it.value === value);
  return [...first, ...second.filter(isNew)];
}

function shortTemplate(message: string): string {
  return templateOf(message).slice(0, MAX_TEMPLATE_LENGTH);
}

function keyOf(writer: Writer, kind: string | null | undefined, subject: string): string {
  return `${writer.host ?? ""}\n${writer.component ?? ""}\n${kind ?? ""}\n${subject}`;
}
