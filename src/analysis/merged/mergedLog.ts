import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import type { Entry, TimeWindow } from "../../model/entry";
import { formatCount } from "../../model/format";
import type { MergedLine, MergedLog, MergedQuery } from "../../model/merged";
import { isSamePlace } from "../../model/places";
import { displayLine } from "../navigation/displayLine";
import { sourceLabel } from "../navigation/sourceLabel";
import type { Pause } from "../pause";
import { placeOf } from "../place";
import { chooseFiles } from "./chooseFiles";
import { type Focus, focusOf } from "./focus";
import { type PlacedEntry, readWindow } from "./readWindow";
import { Selection } from "./selection";

const DEFAULT_LIMIT = 2000;
const FIRST_RADIUS_MS = 500;
const RADIUS_GROWTH = 4;
/** With a narrow filter on a huge run, the window stops growing once this many entries have been read for it. */
const READ_BUDGET = 25_000;
const MAX_LINES_OF_ENTRY = 200;
const ENTRIES_BETWEEN_PAUSES = 256;

/** The entries of several files, interleaved by time. */
export async function mergedLog(index: RunIndex, query: MergedQuery, pause: Pause): Promise<MergedLog> {
  const focus = focusOf(index, query.around);
  const { files, notes } = await chooseFiles(index, query, focus);
  const { entries, cut } = await nearestEntries(index, files, focus, query, pause);

  const lines = entries.flatMap((placed) => linesOf(index, placed));
  const asked = lines.findIndex((line) => isSamePlace(line, focus.entry));
  const [first, last] = [entries[0], entries.at(-1)];
  if (cut)
    notes.unshift(
      `Showing the nearest ${formatCount(entries.length, "entry", "entries")}. Move on or filter to see more.`,
    );
  return {
    lines,
    focus: asked >= 0 ? asked : lastAtOrBefore(lines, focus.time),
    window: first && last ? { from: first.time, to: last.time } : null,
    notes,
  };
}

function lastAtOrBefore(lines: readonly MergedLine[], moment: number): number {
  const next = lines.findIndex(({ time }) => time !== null && Date.parse(time) > moment);
  return Math.max(0, (next < 0 ? lines.length : next) - 1);
}

/** Widens the window until it is full, so that the work depends on the limit and not on the size of the run. */
async function nearestEntries(
  index: RunIndex,
  files: IndexedFile[],
  focus: Focus,
  query: MergedQuery,
  pause: Pause,
): Promise<{ entries: PlacedEntry[]; cut: boolean }> {
  for (let radius = FIRST_RADIUS_MS; ; radius *= RADIUS_GROWTH) {
    const window: TimeWindow = {
      from: Math.max(focus.bounds.from, focus.time - radius),
      to: Math.min(focus.bounds.to, focus.time + radius),
    };
    const selection = new Selection(index, query, focus, query.limit ?? DEFAULT_LIMIT);
    let read = 0;
    for (const file of files) {
      const episodes = query.hideNoise ? await index.readEpisodes({ files: [file.path] }) : [];
      for (const placed of withFocus(readWindow(index, file, window), file, focus)) {
        selection.offer(placed, episodes);
        if (++read % ENTRIES_BETWEEN_PAUSES === 0) await pause();
      }
      await pause();
    }
    const whole = window.from === focus.bounds.from && window.to === focus.bounds.to;
    if (whole || selection.overflowed || read > READ_BUDGET) {
      return { entries: selection.inTimeOrder(), cut: !whole || selection.overflowed };
    }
  }
}

/** A runner prints a failure after the test's clean-up, so the time that the line borrows may lie past the window. */
function* withFocus(read: Iterable<PlacedEntry>, file: IndexedFile, { entry, time }: Focus): Generator<PlacedEntry> {
  let isMissing = entry?.file === file.path;
  for (const placed of read) {
    isMissing &&= !isSamePlace(placed.entry, entry);
    yield placed;
  }
  if (entry && isMissing) yield { entry, file, time, count: 1 };
}

function linesOf(index: RunIndex, { entry, file, count }: PlacedEntry): MergedLine[] {
  const shared = { ...placeOf(entry), source: sourceLabel(index, file.path, entry), level: entry.level };
  return textsOf(index, file, entry).map(({ line, text }, position) => ({
    ...shared,
    line,
    text: displayLine(text),
    count: position === 0 ? count : 1,
    continuation: position > 0,
  }));
}

function textsOf(index: RunIndex, file: IndexedFile, entry: Entry): { line: number; text: string }[] {
  // An object's dozens of lines of JSON say less than its message does.
  if (file.content === "objects") return [{ line: entry.line, text: entry.message.replaceAll("\n", " ") }];
  if (entry.startLine === entry.endLine) return [entry];
  const lastShown = Math.min(entry.endLine, entry.startLine + MAX_LINES_OF_ENTRY - 1);
  const texts = index
    .lines(entry.file, entry.startLine, lastShown)
    .map((text, at) => ({ line: entry.startLine + at, text }));
  if (lastShown < entry.endLine) {
    texts.push({ line: lastShown + 1, text: `… ${formatCount(entry.endLine - lastShown, "more line")}` });
  }
  return entry.line > lastShown ? [...texts, entry] : texts;
}
