import type { IndexedFile, RunIndex } from "../../indexing/runIndex";
import type { NumberedLine, ShowQuery, Shown } from "../../model/brief";
import type { TimeWindow } from "../../model/entry";
import { formatCount } from "../../model/format";
import type { SearchResult } from "../../model/search";
import { displayLine } from "../navigation/displayLine";
import { requireFile } from "../navigation/requireFile";
import { windowTyped } from "./typedWindow";

const DEFAULT_CONTEXT = 10;
const DEFAULT_LIMIT = 200;

/** The lines around a place, between two line numbers, or within a time window. */
export function show(index: RunIndex, query: ShowQuery): Shown {
  const { line, toLine, before = DEFAULT_CONTEXT, after = DEFAULT_CONTEXT } = query;
  const file = requireFile(index, query.file);
  const window = windowTyped(index, query);
  if (line !== undefined && window) throw new Error("Give a line or a time window, not both.");
  if (line !== undefined && line > file.lines) {
    throw new Error(`${file.path} has no line ${line}: it ends at line ${file.lines}.`);
  }
  if (toLine !== undefined && toLine < (line ?? 1)) throw new Error(`Line ${toLine} comes before line ${line}.`);

  const focus = toLine === undefined ? (line ?? null) : null;
  const [from, to] = window
    ? linesWithin(index, file, window)
    : focus === null
      ? [line ?? 1, Math.min(file.lines, toLine ?? Infinity)]
      : [Math.max(1, focus - before), Math.min(file.lines, focus + after)];
  const isOpenEnded = line === undefined;
  const last = Math.min(to, from + (query.limit ?? (isOpenEnded ? DEFAULT_LIMIT : Infinity)) - 1);
  const notes = last < to ? [`${formatCount(to - last, "more line")} follow: ${file.path}:${last + 1}-${to}`] : [];
  return { file: file.path, totalLines: file.lines, focus, lines: numbered(index, file.path, from, last), notes };
}

/** Gives each match the lines before and after it. */
export function withContext(
  index: RunIndex,
  result: SearchResult,
  { before = 0, after = 0 }: { before?: number; after?: number },
): SearchResult {
  if (before + after === 0) return result;
  for (const { file, matches } of result.files) {
    const { lines } = requireFile(index, file);
    for (const match of matches) {
      match.before = numbered(index, file, Math.max(1, match.line - before), match.line - 1);
      match.after = numbered(index, file, match.line + 1, Math.min(lines, match.line + after));
    }
  }
  return result;
}

export function numbered(index: RunIndex, file: string, from: number, to: number): NumberedLine[] {
  if (from > to) return [];
  return index.lines(file, from, to).map((text, offset) => ({ line: from + offset, text: displayLine(text) }));
}

function linesWithin(index: RunIndex, file: IndexedFile, window: TimeWindow): [number, number] {
  if (!file.window) throw new Error(`No line of ${file.path} has a time.`);
  let [from, to] = [Infinity, 0];
  for (const { startLine, endLine } of index.entries(file.path, { window })) {
    [from, to] = [Math.min(from, startLine), Math.max(to, endLine)];
  }
  if (to === 0) throw new Error(`${file.path} has no line in that time.`);
  return [from, to];
}
