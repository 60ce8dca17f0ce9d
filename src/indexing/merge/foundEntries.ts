import { getOrAdd } from "../../model/collections";
import type { Entry, ShapeId } from "../../model/entry";
import type { PartFinds } from "../ask/finds";
import type { SearchQuery } from "../ask/hits";
import type { FoundEntries } from "../runIndex";
import type { Part } from "../scannedFile";

export interface FileFinds {
  path: string;
  parts: [Part, PartFinds][];
  /** Undefined for an entry that counts in another file. */
  place(part: Part, found: PartFinds["entries"][number]): Entry | undefined;
}

/** Joins what the parts of each file found, and keeps to the limit for the file as each part did for itself. */
export function foundEntriesOf(files: Iterable<FileFinds>, { ids, needles, shapes, limit }: SearchQuery): FoundEntries {
  const keys: (string | ShapeId)[] = [...ids, ...needles, ...shapes];
  const result: FoundEntries = { entries: [], by: new Map(), cut: [] };
  for (const { path, parts, place } of files) {
    const [totals, seen, omitted] = [new Map<number, number>(), new Map<number, number>(), new Map<number, number>()];
    const count = (counts: Map<number, number>, key: number, more = 1): number => {
      const before = counts.get(key) ?? 0;
      counts.set(key, before + more);
      return before;
    };
    for (const [, finds] of parts) {
      for (const found of finds.entries) for (const key of found.keys) count(totals, key);
      for (const [key, number] of finds.omitted) count(omitted, key, number);
    }
    const isKept = (key: number): boolean => {
      const position = count(seen, key);
      const kept = position < Math.ceil(limit / 2) || (totals.get(key) ?? 0) - position <= Math.floor(limit / 2);
      if (!kept) count(omitted, key);
      return kept;
    };
    for (const [part, finds] of parts) {
      for (const found of finds.entries) {
        const kept = found.keys.filter(isKept);
        const entry = kept.length > 0 ? place(part, found) : undefined;
        if (!entry) continue;
        result.entries.push(entry);
        for (const key of new Set(kept.map((it) => keys[it] ?? ""))) getOrAdd(result.by, key, () => []).push(entry);
      }
    }
    for (const [key, number] of omitted) result.cut.push({ key: keys[key] ?? "", file: path, omitted: number });
  }
  return result;
}
