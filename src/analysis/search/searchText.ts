import type { RunIndex } from "../../indexing/runIndex";
import { formatCount, messageOf } from "../../model/format";
import type { FileMatches, SearchResult, TextMatch, TextQuery } from "../../model/search";
import type { Pause } from "../pause";
import { compileMatcher, type LineMatch, matchingLines } from "./matchingLines";

const DEFAULT_LIMIT = 2000;
/** One noisy log must not hide the others, so each file shows this many even past the limit. */
const ALWAYS_SHOWN = 3;
const EXCERPT_LENGTH = 600;

/** Searches all of a run's text, gzipped and huge files included. `limit` bounds the lines shown, not the count. */
export async function searchText(
  index: RunIndex,
  { limit = DEFAULT_LIMIT, ...query }: TextQuery & { limit?: number },
  pause: Pause,
): Promise<SearchResult> {
  const matcher = compileMatcher(query);
  const result: SearchResult = { files: [], count: 0, notes: [] };
  let shown = 0;
  for (const { path, textPath } of index.files) {
    const found: FileMatches = { file: path, count: 0, matches: [] };
    try {
      for await (const match of matchingLines(textPath, matcher, pause)) {
        found.count++;
        if (shown >= limit && found.count > Math.min(limit, ALWAYS_SHOWN)) continue;
        found.matches.push(excerptOf(match));
        shown++;
      }
    } catch (error) {
      if (!(error instanceof Error && "syscall" in error)) throw error;
      result.notes.push(`${path} could not be searched: ${messageOf(error)}`);
    }
    if (found.count > 0) result.files.push(found);
    result.count += found.count;
  }
  if (shown < result.count) result.notes.push(`Showing ${shown} of ${formatCount(result.count, "matching line")}.`);
  if (index.skipped.length > 0)
    result.notes.push(`Not searched: ${formatCount(index.skipped.length, "skipped file")}.`);
  if (!index.complete) result.notes.push("The run is still being scanned, so some files were not searched.");
  return result;
}

function excerptOf({ line, text, column, length }: LineMatch): TextMatch {
  const start = column + length <= EXCERPT_LENGTH ? 0 : Math.max(0, column - EXCERPT_LENGTH / 4);
  const end = start + EXCERPT_LENGTH;
  const head = start > 0 ? "…" : "";
  // A slice would keep the whole chunk that it came from in memory.
  const excerpt = Buffer.from(`${head}${text.slice(start, end)}${end < text.length ? "…" : ""}`).toString();
  const shift = head.length - start;
  return { line, text: excerpt, fromColumn: column + shift, toColumn: Math.min(column + length, end) + shift };
}
