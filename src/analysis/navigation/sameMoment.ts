import type { RunIndex } from "../../indexing/runIndex";
import type { Entry, LineRef, TimeWindow } from "../../model/entry";
import { formatDuration } from "../../model/format";
import type { Moment } from "../../model/navigation";
import { baseName } from "../../model/places";
import type { Pause } from "../pause";
import { isComponentLog, streamsOn } from "../runFiles";
import { momentAt } from "./moment";
import { requireFile } from "./requireFile";

const FIRST_RADIUS_MS = 250;
const RADIUS_GROWTH = 4;
/** Within this, a line counts as written at that moment. */
const SAME_MOMENT_MS = 1000;

/** The line of another file that was written nearest to this one. In a file of several nodes, it keeps to the node. */
export async function sameMoment(index: RunIndex, from: LineRef, inFile: string, pause: Pause): Promise<Moment> {
  const time = momentAt(index, from.file, from.line);
  const { window, node: nodeOfFile } = requireFile(index, inFile);
  const node = index.entryAt(from.file, from.line)?.node ?? null;
  const mayMixNodes = nodeOfFile === null && isComponentLog(index, inFile);
  const holdsNode = mayMixNodes && node !== null && streamsOn(index, node).some(({ files }) => files.includes(inFile));
  const entry = window && (await nearest(index, inFile, window, time, (one) => !holdsNode || one.node === node, pause));
  if (!window || !entry) throw new Error(`No line of ${inFile} has a time.`);

  const name = baseName(inFile);
  const offset = (entry.time ?? time) - time;
  const notes = [];
  if (Math.abs(offset) >= SAME_MOMENT_MS) {
    const apart = `${formatDuration(offset)} ${offset < 0 ? "earlier" : "later"}`;
    if (time < window.from || time > window.to) notes.push(`${name} ${offset < 0 ? "ends" : "begins"} ${apart}.`);
    else notes.push(`${name} has no line${holdsNode ? ` of ${node}` : ""} at that moment. The nearest is ${apart}.`);
  }
  if (entry.node !== null && entry.node !== node && (node !== null || mayMixNodes))
    notes.push(`This line is from ${entry.node}${node === null ? "" : `, not ${node}`}.`);
  return { line: entry.line, note: notes.join(" ") || null };
}

async function nearest(
  index: RunIndex,
  file: string,
  span: TimeWindow,
  asked: number,
  counts: (entry: Entry) => boolean,
  pause: Pause,
): Promise<Entry | undefined> {
  const time = Math.min(Math.max(asked, span.from), span.to);
  const distance = (entry: Entry | undefined): number => Math.abs((entry?.time ?? Infinity) - time);
  for (let radius = FIRST_RADIUS_MS; ; radius *= RADIUS_GROWTH) {
    let best: Entry | undefined;
    for (const entry of index.entries(file, { window: { from: time - radius, to: time + radius } })) {
      if (counts(entry) && distance(entry) < distance(best)) best = entry;
      await pause();
    }
    if (best || radius > span.to - span.from) return best;
  }
}
