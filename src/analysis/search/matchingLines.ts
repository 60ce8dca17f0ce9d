import { createReadStream } from "node:fs";
import { stripAnsi } from "../../log/ansi";
import { messageOf } from "../../model/format";
import type { TextQuery } from "../../model/search";
import { finishesWithin } from "../../signatures/timeLimit";
import type { Pause } from "../pause";

const CHUNK_BYTES = 256 * 1024;
/** A longer line is searched in pieces, so that memory stays flat. */
const MAX_PIECE_LENGTH = 4 * CHUNK_BYTES;
const PIECE_OVERLAP = 4096;
/** An ordinary pattern needs about a millisecond for a chunk. */
const CHUNK_TIME_LIMIT_MS = 2000;

export interface Matcher {
  pattern: string;
  expression: RegExp;
  literal: boolean;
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
  const source = regex ? pattern : pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  try {
    return { pattern, expression: new RegExp(source, caseSensitive ? "" : "i"), literal: !regex };
  } catch (error) {
    throw new Error(`${messageOf(error)}. Fix the pattern, or search for it as plain text.`, { cause: error });
  }
}

/** The first match of each line of a UTF-8 file. */
export async function* matchingLines(path: string, matcher: Matcher, pause: Pause): AsyncGenerator<LineMatch> {
  let firstLine = 1;
  let lastMatched = 0;
  for await (const text of wholeLines(path)) {
    await pause();
    for (const match of matchesIn(text, firstLine, matcher)) {
      if (match.line > lastMatched) yield match;
      lastMatched = match.line;
    }
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) firstLine++;
  }
}

async function* wholeLines(path: string): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of createReadStream(path, { encoding: "utf8", highWaterMark: CHUNK_BYTES })) {
    const text = rest + (chunk as string);
    const end = text.lastIndexOf("\n") + 1;
    rest = text.slice(end);
    if (end > 0) yield text.slice(0, end);
    if (rest.length > MAX_PIECE_LENGTH) {
      yield rest;
      rest = rest.slice(-PIECE_OVERLAP);
    }
  }
  if (rest !== "") yield rest;
}

function matchesIn(text: string, firstLine: number, { pattern, expression, literal }: Matcher): LineMatch[] {
  const coloured = text.includes("\x1b");
  if (literal && !coloured && !expression.test(text)) return [];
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
