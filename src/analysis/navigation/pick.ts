import type { RunIndex } from "../../indexing/runIndex";
import type { PickItem, PickKind } from "../../model/navigation";
import { placeAt } from "../place";
import { fuzzyFilter } from "../search/fuzzy";
import { type PickRow, pickRows } from "./pickRows";

const DEFAULT_LIMIT = 50;
const ALL_KINDS: PickKind[] = ["failure", "episode", "test", "entity", "signature"];

/** The best rows for what has been typed so far. With nothing typed, failures come first, then the gravest episodes. */
export async function pick(
  index: RunIndex,
  { query, kinds = ALL_KINDS, limit = DEFAULT_LIMIT }: { query: string; kinds?: PickKind[]; limit?: number },
): Promise<PickItem[]> {
  const byKind = await Promise.all(
    ALL_KINDS.filter((kind) => kinds.includes(kind)).map((kind) => pickRows(index, kind)),
  );
  // `flat` is many times slower, and this runs on every key.
  const rows = ([] as PickRow[]).concat(...byKind);
  // One word is most often a name, and several describe what happened.
  const isOneWord = !/\s/.test(query.trim());
  const isPreferred = ({ kind }: PickRow): boolean => kind === "failure" || (kind === "entity") === isOneWord;
  return fuzzyFilter(rows, query, limit, isPreferred).map(({ kind, label, description, mark, entity }) => ({
    kind,
    label,
    description,
    place: placeAt(index, mark),
    entity: entity ?? null,
  }));
}
