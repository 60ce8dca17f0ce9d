import type { NumberedLine } from "./brief";

export interface TextQuery {
  pattern: string;
  /** Reads the pattern as a JavaScript regular expression, applied to each line. */
  regex?: boolean;
  caseSensitive?: boolean;
}

export interface TextMatch {
  line: number;
  /** The line without colour codes, or of a long one the part around the match. */
  text: string;
  /** Where the match is in `text`: 0-based, the end exclusive. */
  fromColumn: number;
  toColumn: number;
  /** The lines around it, when they were asked for. */
  before?: NumberedLine[];
  after?: NumberedLine[];
}

export interface FileMatches {
  file: string;
  /** Every matching line is counted, also where `matches` is cut. */
  count: number;
  matches: TextMatch[];
}

export interface SearchResult {
  files: FileMatches[];
  count: number;
  /** What was cut or could not be searched, in whole sentences. */
  notes: string[];
}

/** A file's matches and the lines around them, each line once. `afterGap` marks where one stretch ends and the next begins. */
export function inContext(matches: readonly TextMatch[]): (NumberedLine & { match?: TextMatch; afterGap: boolean })[] {
  const around = matches.flatMap(({ before = [], after = [] }) => [...before, ...after]);
  const all = [...around, ...matches.map((match) => ({ line: match.line, text: match.text, match }))];
  const rows = [...new Map(all.map((row) => [row.line, row])).values()].sort((a, b) => a.line - b.line);
  return rows.map((row, position) => ({
    ...row,
    afterGap: around.length > 0 && row.line > (rows[position - 1]?.line ?? Infinity) + 1,
  }));
}
