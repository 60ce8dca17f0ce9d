import type { RawEntry } from "../model/entry";
import { continues, isTellingLine, type OpenEntry } from "./continuation";
import { type ParsedLine, parseLine } from "./line";

/** A longer record, such as a dump of every goroutine, goes on as another entry, so that any entry is quick to read. */
const MAX_ENTRY_LINES = 5000;
const MAX_JOINED_LENGTH = 4 * 1024 * 1024;

/** A line as its program wrote it, which the runtime may have stored in several pieces. */
interface WholeLine {
  parsed: ParsedLine;
  line: number;
  endLine: number;
}

/** The pieces of a line so far. */
interface SplitLine {
  stream: string | undefined;
  text: string;
  readJoined: (text: string) => ParsedLine;
  line: number;
}

/** Groups lines, given without their line ends, into entries. Every line belongs to exactly one. */
export function* readEntries(lines: Iterable<string>, firstLine = 1): Iterable<RawEntry> {
  let open: (OpenEntry & { entry: RawEntry }) | null = null;
  for (const { parsed, line, endLine } of wholeLines(lines, firstLine)) {
    if (open && line - open.entry.line < MAX_ENTRY_LINES && continues(open, parsed)) {
      open.last = parsed;
      open.entry.endLine = endLine;
      open.entry.message += `\n${parsed.payload}`;
      if (isTellingLine(open.first, parsed)) {
        open.entry.tellingLine = line;
        open.entry.level = parsed.level ?? "error";
      }
      continue;
    }
    if (open) yield open.entry;
    const { stamp, level, host, component, source, message, about } = parsed;
    const entry: RawEntry = { line, endLine, tellingLine: line, stamp, level, host, component, source, message };
    if (about) entry.about = about;
    open = { first: parsed, last: parsed, entry };
  }
  if (open) yield open.entry;
}

function* wholeLines(lines: Iterable<string>, firstLine: number): Iterable<WholeLine> {
  let line = firstLine - 1;
  let split: SplitLine | null = null;
  for (const text of lines) {
    line++;
    const parsed = parseLine(text);
    const { piece } = parsed;
    if (split && piece && piece.stream === split.stream && split.text.length < MAX_JOINED_LENGTH) {
      split.text += piece.text;
      if (piece.readJoined) continue;
      yield joined(split, line);
      split = null;
      continue;
    }
    if (split) yield joined(split, line - 1);
    split = piece?.readJoined ? { ...piece, readJoined: piece.readJoined, line } : null;
    if (!split) yield { parsed, line, endLine: line };
  }
  if (split) yield joined(split, line);
}

function joined({ readJoined, text, line }: SplitLine, endLine: number): WholeLine {
  return { parsed: readJoined(text), line, endLine };
}
