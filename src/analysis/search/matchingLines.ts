import { escapeRegExp } from "es-toolkit";
import { NEWLINE, readInto } from "../../indexing/read/lineReader";
import { stripAnsi } from "../../log/ansi";
import { messageOf } from "../../model/format";
import type { TextQuery } from "../../model/search";
import { finishesWithin } from "../../signatures/timeLimit";
import type { Pause } from "../pause";

const CHUNK_BYTES = 256 * 1024;
const ESCAPE = 0x1b;
const PIECE_OVERLAP = 4096;
/** An ordinary pattern needs about a millisecond for a chunk. */
const CHUNK_TIME_LIMIT_MS = 2000;

interface Matcher {
  pattern: string;
  expression: RegExp;
  literal: boolean;
  isAscii: boolean;
}

export interface LineMatch {
  line: number;
  /** Without colour codes. */
  text: string;
  column: number;
  length: number;
}

export function compileMatcher({ pattern, regex = false, caseSensitive = false }: TextQuery): Matcher {
  if (pattern === "") throw new Error("There is nothing to search for.");
  const source = regex ? pattern : escapeRegExp(pattern);
  try {
    return {
      pattern,
      expression: new RegExp(source, caseSensitive ? "" : "i"),
      literal: !regex,
      isAscii: /^[ -~]*$/.test(pattern),
    };
  } catch (error) {
    throw new Error(`${messageOf(error)}. Fix the pattern, or search for it as plain text.`, { cause: error });
  }
}

/** The first match of each line of a UTF-8 file. */
export async function* matchingLines(path: string, matcher: Matcher, pause: Pause): AsyncGenerator<LineMatch> {
  let firstLine = 1;
  let lastMatched = 0;
  for (const bytes of chunksOf(path)) {
    await pause();
    // Reading bytes as Latin-1 is only a copy, and is exact for line ends and for ASCII text.
    const rough = bytes.toString("latin1");
    const isRuledOut = matcher.isAscii && matcher.literal && !bytes.includes(ESCAPE) && !matcher.expression.test(rough);
    for (const match of isRuledOut ? [] : matchesIn(bytes.toString(), firstLine, matcher)) {
      if (match.line > lastMatched) yield match;
      lastMatched = match.line;
    }
    for (let at = rough.indexOf("\n"); at >= 0; at = rough.indexOf("\n", at + 1)) firstLine++;
  }
}

/** Whole lines, in one buffer that is reused. A line that is longer than it comes in pieces that overlap. */
function* chunksOf(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let offset = 0; ;) {
    const length = readInto(buffer, path, offset);
    if (length < CHUNK_BYTES) {
      if (length > 0) yield buffer.subarray(0, length);
      return;
    }
    const end = buffer.lastIndexOf(NEWLINE) + 1;
    yield end > 0 ? buffer.subarray(0, end) : buffer;
    offset += end > 0 ? end : CHUNK_BYTES - PIECE_OVERLAP;
  }
}

function matchesIn(text: string, firstLine: number, { pattern, expression, literal }: Matcher): LineMatch[] {
  const coloured = text.includes("\x1b");
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const matches: LineMatch[] = [];
  const search = (): void =>
    lines.forEach((written, offset) => {
      const line = coloured ? stripAnsi(written) : written;
      const match = expression.exec(line);
      if (match) matches.push({ line: firstLine + offset, text: line, column: match.index, length: match[0].length });
    });
  if (literal) search();
  else if (!finishesWithin(CHUNK_TIME_LIMIT_MS, search)) {
    throw new Error(
      `The pattern /${pattern}/ ran too long and was stopped. Avoid a repeat inside a repeat, as in (a+)+.`,
    );
  }
  return matches;
}
