import type { RunIndex } from "../../indexing/runIndex";
import { parseLine } from "../../log/line";
import type { Entry } from "../../model/entry";
import type { Fact, LookUp } from "../../model/facts";
import { gistOf } from "../brief/gist";
import { clusterFiles, type Dossier } from "../describe/dossier";
import { fact, whenOf } from "../describe/fact";
import { filesOfNode } from "../runFiles";

/** A line that is further from the cause is about something else. */
const REACH_MS = 10 * 60_000;

export interface Surroundings {
  pod: Dossier | null;
  node: string | null;
  time: number | null;
}

/** The line nearest in time that holds the text. */
export async function lookUp(
  index: RunIndex,
  { label, line, of }: LookUp,
  { pod, node, time }: Surroundings,
): Promise<Fact[]> {
  const files = of === "run" ? clusterFiles(index) : node === null ? [] : filesOfNode(index, node);
  const window = time === null ? undefined : { from: time - REACH_MS, to: time + REACH_MS };
  const entries =
    of === "pod"
      ? ((await pod?.mentions()) ?? [])
      : (await index.readEntries({ needles: [line], files, window })).entries;
  const distance = (entry: Entry): number => Math.abs((entry.time ?? 0) - (time ?? 0));
  const [nearest] = entries.filter(({ message }) => message.includes(line)).sort((a, b) => distance(a) - distance(b));
  if (!nearest) return [];
  // An entry may be a report of many lines.
  const lines = index.lines(nearest.file, nearest.startLine, nearest.endLine);
  const offset = lines.length > 1 ? lines.findIndex((text) => text.includes(line)) : -1;
  const message = offset < 0 ? nearest.message : parseLine(lines[offset] ?? "").message;
  const at = offset < 0 ? nearest : { file: nearest.file, line: nearest.startLine + offset };
  return fact(label, [gistOf(message), whenOf([nearest])], at);
}
