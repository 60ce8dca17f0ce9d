import type { RunIndex } from "../../indexing/runIndex";
import { templateOf } from "../../log/template";
import { compareText, getOrAdd } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { isAtLeast } from "../../model/levels";
import type { MergedQuery } from "../../model/merged";
import { isSamePlace, sortingTime } from "../../model/places";
import { entitiesOf } from "../entities";
import { roleOfEntry } from "../hints/hint";
import type { Focus } from "./focus";
import type { PlacedEntry } from "./readWindow";

/** Filters and folds the entries that it is offered, and keeps those nearest to the focus. */
export class Selection {
  #kept: PlacedEntry[] = [];
  #overflowed = false;
  readonly #fileOfEntry = new Map<string, string>();
  readonly #firstOfKind = new Map<string, PlacedEntry>();

  constructor(
    private readonly index: RunIndex,
    private readonly query: MergedQuery,
    private readonly focus: Focus,
    private readonly limit: number,
  ) {
    if (focus.entry) this.#isCopy(focus.entry);
  }

  get overflowed(): boolean {
    return this.#overflowed;
  }

  /** `ofFile` holds the episodes of the entry's file, which only hiding noise needs. */
  offer(placed: PlacedEntry, ofFile: readonly Episode[]): void {
    const { entry } = placed;
    if (
      !this.#passes(entry, ofFile) ||
      this.#isCopy(entry) ||
      (!this.#isFocus(entry) && this.#foldsIntoEarlier(placed))
    )
      return;
    this.#kept.push(placed);
    if (this.#kept.length > this.limit) this.#overflowed = true;
    if (this.#kept.length > 2 * this.limit) this.#trim();
  }

  inTimeOrder(): PlacedEntry[] {
    this.#trim();
    const orderOf = this.query.wholeSecondsLast ? readingTimeOf : ({ time }: PlacedEntry) => time;
    return this.#kept.sort(
      (a, b) => orderOf(a) - orderOf(b) || compareText(a.file.path, b.file.path) || a.entry.line - b.entry.line,
    );
  }

  #isFocus(entry: Entry): boolean {
    return isSamePlace(entry, this.focus.entry);
  }

  #passes(entry: Entry, ofFile: readonly Episode[]): boolean {
    const { level, nodes, components, text, hideNoise } = this.query;
    if (!isAtLeast(entry.level, level)) return false;
    if (nodes?.length && !nodes.includes(entry.node ?? "")) return false;
    if (components?.length && !components.includes(entry.component ?? "")) return false;
    if (text && !`${entry.text}\n${entry.message}`.toLowerCase().includes(text.toLowerCase())) return false;
    return !(hideNoise && roleOfEntry(this.index, entry, ofFile) === "noise");
  }

  /** A node's journal repeats its daemons' own logs. The copy that is offered first counts. */
  #isCopy({ file, node, component, time, message }: Entry): boolean {
    if (node === null || time === null) return false;
    return getOrAdd(this.#fileOfEntry, `${node} ${component} ${time} ${message}`, () => file) !== file;
  }

  #foldsIntoEarlier(placed: PlacedEntry): boolean {
    if (!this.query.foldRepeats) return false;
    const { file, message } = placed.entry;
    const subjects = entitiesOf(placed.entry).filter(({ kind }) => kind !== "address");
    const kind = [file, templateOf(message), ...subjects.map(({ value }) => value)].join("\n");
    const first = this.#firstOfKind.get(kind);
    if (first) first.count++;
    else this.#firstOfKind.set(kind, placed);
    return first !== undefined;
  }

  #trim(): void {
    const distance = ({ entry, time }: PlacedEntry): number =>
      this.#isFocus(entry) ? -1 : Math.abs(time - this.focus.time);
    const dropped = new Set(this.#kept.sort((a, b) => distance(a) - distance(b)).splice(this.limit));
    for (const [kind, first] of this.#firstOfKind) if (dropped.has(first)) this.#firstOfKind.delete(kind);
  }
}

/** An entry with no time has borrowed that of the entry above it, and has to stay behind that one. */
function readingTimeOf({ entry, time, timedText }: PlacedEntry): number {
  return sortingTime({ time, text: timedText ?? entry.text });
}
