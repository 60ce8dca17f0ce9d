import { escapeRegExp } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { templateOf } from "../../log/template";
import type { RunMatches } from "../../model/across";
import { compareTimes } from "../../model/collections";
import type { TextQuery } from "../../model/search";
import type { Pause } from "../pause";
import { placeOf } from "../place";
import { searchText } from "../search/searchText";

/** Each gap between two pieces multiplies the work that a line can cost. */
const MOST_PIECES = 4;
const SHORTEST_PIECE = 4;

/** How many of a run's lines match, and the earliest of each file's first. */
export async function firstMatch(index: RunIndex, query: TextQuery, pause: Pause): Promise<RunMatches> {
  const { files, count } = await searchText(index, { ...query, limit: 1 }, pause);
  const firsts = files.flatMap(({ file, matches }) =>
    matches.slice(0, 1).map(({ line, text }) => ({ file, line, text, time: index.entryAt(file, line)?.time ?? null })),
  );
  const [first] = firsts.sort((a, b) => compareTimes(a.time, b.time));
  return { count, first: first ? placeOf(first) : null };
}

/** A regular expression that finds a message again in another run, whose names, ids and numbers differ. */
export function patternLike(message: string, nodes: readonly string[]): string | null {
  const [line = ""] = message.split("\n", 1);
  const nameless = nodes
    .toSorted((a, b) => b.length - a.length)
    .reduce((text, node) => text.replaceAll(node, "0"), line);
  // The template folds the backslashes before a quote, and may be cut in a word.
  const pieces = templateOf(nameless)
    .split(/\*|\S*…\S*/)
    .map((piece) => piece.replace(/^\W+|\W+$/g, ""))
    .filter((piece) => piece.length >= SHORTEST_PIECE);
  const [, ...later] = pieces;
  const longest = later.toSorted((a, b) => b.length - a.length).slice(0, MOST_PIECES - 1);
  const kept = [...new Set(pieces)].filter((piece, position) => position === 0 || longest.includes(piece));
  const patterns = kept.map((piece) =>
    escapeRegExp(piece)
      .replaceAll('"', String.raw`\\*"`)
      .replaceAll(" ", " +"),
  );
  return patterns.length === 0 ? null : patterns.join(".*");
}
