import type { RawEntry } from "../model/entry";
import { continues, isTellingLine, type OpenEntry } from "./continuation";
import { type ParsedLine, parseLine, peelPayload } from "./line";

/** A longer record, such as a dump of every goroutine, goes on as another entry, so that any entry is quick to read. */
const MAX_ENTRY_LINES = 5000;
const MAX_JOINED_LENGTH = 4 * 1024 * 1024;

/** A line as its program wrote it, which the runtime may have stored in several pieces. */
interface WholeLine {
  parsed: ParsedLine;
  line: number;
  endLine: number;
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
  let line = firstLine;
  let split: (WholeLine & { payload: string }) | null = null;
  for (const text of lines) {
    const parsed = parseLine(text);
    if (split && (parsed.writer !== split.parsed.writer || split.payload.length > MAX_JOINED_LENGTH)) {
      yield joined(split);
      split = null;
    }
    if (split) {
      split.payload += parsed.payload;
      split.endLine = line;
    } else if (parsed.partial) {
      split = { parsed, line, endLine: line, payload: parsed.payload };
    }
    if (!parsed.partial) {
      yield split ? joined(split) : { parsed, line, endLine: line };
      split = null;
    }
    line++;
  }
  if (split) yield joined(split);
}

function joined({ parsed, line, endLine, payload }: WholeLine & { payload: string }): WholeLine {
  return { parsed: peelPayload({ ...parsed, level: null }, payload), line, endLine };
}
