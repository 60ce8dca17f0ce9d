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
