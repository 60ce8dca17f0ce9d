import { readEntries } from "../../log/entries";
import { type ByteRange, LineReader } from "../read/lineReader";
import type { PartTally } from "./partTally";

/** The offsets of lines that are done with are dropped once there are this many. */
const OFFSETS_KEPT = 1024;

/** The plain way: parses every line of a range, gives each entry to the tally, and returns the number of lines. */
export function scanLog(range: ByteRange, tally: PartTally): number {
  const reader = new LineReader(range);
  const lines = tallyLines(reader, 1, tally);
  if (reader.cutLines > 0) tally.noteCutLines();
  return lines;
}

export interface LineSource {
  /** Where in the file the next line starts. */
  readonly offset: number;
  next(): string | undefined;
}

/** Reads lines that start with an entry and end with one, and returns their number. */
export function tallyLines(source: LineSource, firstLine: number, tally: PartTally): number {
  const offsets: number[] = [];
  let firstKept = firstLine;
  function* read(): Iterable<string> {
    for (let offset = source.offset, line; (line = source.next()) !== undefined; offset = source.offset) {
      offsets.push(offset);
      yield line;
    }
  }
  for (const entry of readEntries(read(), firstLine)) {
    tally.addLogEntry(entry, offsets[entry.line - firstKept] ?? source.offset);
    if (entry.line - firstKept > OFFSETS_KEPT) {
      offsets.splice(0, entry.line - firstKept);
      firstKept = entry.line;
    }
  }
  return firstKept + offsets.length - firstLine;
}
