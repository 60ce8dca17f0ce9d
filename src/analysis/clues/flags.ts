import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import { memoizeByPair } from "../../model/memo";
import { streamsOn } from "../runFiles";

/** A flag or a kernel setting, and the line that gives it. */
export interface Stated {
  name: string;
  value: string;
  entry: Entry;
}

/** A program lists its flags within this many lines of its start. */
const FIRST_LINES = 100;

export function flagIn(message: string): Omit<Stated, "entry"> | undefined {
  const [, name, value = ""] = /^FLAG: (--[\w.-]+)="(.*)"\s*$/.exec(message) ?? [];
  return name ? { name, value } : undefined;
}

/** The flags that a log's writer ran with at a time. A program that starts again lists them again. */
export async function flagsAt(index: RunIndex, file: string, time: number): Promise<Stated[]> {
  const listed = (await flagsOf(index, file)).filter(({ entry }) => (entry.time ?? 0) < time);
  return [...new Map(listed.map((flag) => [flag.name, flag])).values()];
}

/** Those of one of a node's daemons. */
export async function flagsOn(index: RunIndex, node: string, daemon: string, time: number): Promise<Stated[]> {
  const [file] = streamsOn(index, node).find(({ component }) => component === daemon)?.files ?? [];
  return file ? flagsAt(index, file, time) : [];
}

const flagsOf = memoizeByPair(async (index: RunIndex, file: string): Promise<Stated[]> => {
  const listing = index
    .shapesIn(file)
    .find(({ first }) => first.line <= FIRST_LINES && index.entryAt(file, first.line)?.message.startsWith("FLAG: "));
  if (!listing) return [];
  const window = { from: listing.first.time ?? 0, to: listing.last.time ?? 0 };
  const { entries } = await index.readEntries({ needles: ["FLAG: --"], files: [file], window });
  return entries.flatMap((entry) => {
    const flag = flagIn(entry.message);
    return flag ? { ...flag, entry } : [];
  });
});
