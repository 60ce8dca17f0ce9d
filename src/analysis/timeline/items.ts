import type { TimeWindow } from "../../model/entry";
import type { Item, ItemKind, TimelineQuery } from "../../model/timeline";
import type { Draft } from "./drafts";

/** Repeats this close together are one bar, even when they are about different pods. */
const JOIN_GAP_MS = 5000;
const JOINED_KINDS = new Set<ItemKind>(["error", "warning", "harmless"]);
const EXPENDABLE: Partial<Record<ItemKind, number>> = { error: 1, warning: 2, passed: 3, harmless: 3 };

/** Only the text filter hides a step of the chain. */
export function passes(draft: Draft, { level = "problems", text = "" }: TimelineQuery): boolean {
  const { kind, step, label, detail, keywords } = draft;
  const isTooMild = (kind === "harmless" && level !== "all") || (kind === "warning" && level === "errors");
  if (isTooMild && step === undefined) return false;
  return text === "" || `${label}\n${detail}\n${keywords}`.toLowerCase().includes(text.toLowerCase());
}

/** The drafts that have a time, in time order, with repeats joined. */
export function itemsOf(drafts: readonly Draft[]): Item[] {
  const timed = drafts.flatMap(({ kind, label, detail, file, line, count, step, from, to }): Item[] =>
    from === null ? [] : [{ kind, label, detail, file, line, count, step, from, to: Math.max(from, to ?? from) }],
  );
  const latest = new Map<string, Item>();
  return timed
    .sort((a, b) => a.from - b.from)
    .filter((item) => {
      if (!JOINED_KINDS.has(item.kind) || item.step !== undefined) return true;
      const key = `${item.kind === "harmless"} ${item.label}`;
      const earlier = latest.get(key);
      if (!earlier || item.from > earlier.to + JOIN_GAP_MS) return latest.set(key, item);
      earlier.to = Math.max(earlier.to, item.to);
      if (item.kind === "error") earlier.kind = item.kind;
      earlier.count += item.count;
      if (earlier.detail !== item.detail) earlier.detail = "Several subjects";
      return false;
    });
}

/** Keeps the chain, then the gravest kinds, then what lies nearest to the failure. */
export function mostTelling(items: Item[], limit: number, failure: TimeWindow | null): Item[] {
  if (items.length <= limit) return items;
  const rank = ({ kind, step }: Item): number => (step === undefined ? (EXPENDABLE[kind] ?? 0) : -1);
  const distance = ({ from, to }: Item): number => (failure ? Math.max(0, failure.from - to, from - failure.to) : 0);
  const kept = new Set(items.toSorted((a, b) => rank(a) - rank(b) || distance(a) - distance(b)).slice(0, limit));
  return items.filter((item) => kept.has(item));
}
