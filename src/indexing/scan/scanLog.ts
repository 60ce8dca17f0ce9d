import { readEntries } from "../../log/entries";
import { type ByteRange, LineReader, MAX_LINE_BYTES } from "../read/lineReader";
import type { PartTally } from "./partTally";

/** Gives every entry of a range to the tally, and returns the number of lines. */
export function scanLog(range: ByteRange, tally: PartTally): number {
  const reader = new LineReader(range);
  const offsets: number[] = [];
  let lines = 0;
  let firstKept = 1;
  function* read(): Iterable<string> {
    for (let offset = reader.offset, line; (line = reader.next()) !== undefined; offset = reader.offset) {
      offsets.push(offset);
      lines++;
      yield line;
    }
  }
  for (const entry of readEntries(read())) {
    tally.addLogEntry(entry, offsets[entry.line - firstKept] ?? reader.offset);
    if (entry.line - firstKept > 1024) {
      offsets.splice(0, entry.line - firstKept);
      firstKept = entry.line;
    }
  }
  if (reader.cutLines > 0)
    tally.notes.push(`has lines over ${MAX_LINE_BYTES >> 20} MiB, of which only the start is read`);
  return lines;
}
