import type { RawEntry } from "../model/entry";
import { continues, isTellingLine, type OpenEntry } from "./continuation";
import { wholeLines } from "./wholeLines";

/** A longer record, such as a dump of every goroutine, goes on as another entry, so that any entry is quick to read. */
const MAX_ENTRY_LINES = 5000;

/** Groups lines, given without their line ends, into entries. Every line belongs to exactly one. */
export function* readEntries(lines: Iterable<string>, firstLine = 1, prefix?: string | null): Iterable<RawEntry> {
  let open: (OpenEntry & { entry: RawEntry }) | null = null;
  for (const { parsed, line, endLine } of wholeLines(lines, firstLine, prefix)) {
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
