import { parseLine } from "../../log/line";
import { type ByteRange, LineReader } from "../read/lineReader";

/** No entry is this long, so a log with no headers at all is cut at any line. */
const MAX_LINES_SEARCHED = 5001;

/**
 * The first place after an offset where an entry starts whatever came before, or else the end of the file. Two workers
 * that ask of the same offset agree, so each line goes to one of them.
 */
export function entryStartFrom(file: ByteRange, offset: number): number {
  if (offset <= file.from) return file.from;
  if (offset >= file.to) return file.to;
  const reader = new LineReader({ ...file, from: offset });
  // The offset is likely in the middle of a line.
  reader.next();
  let previous = reader.next();
  for (let start = reader.offset, lines = 1; previous !== undefined; start = reader.offset) {
    const line = reader.next();
    if (line !== undefined && (startsEntry(previous, line) || lines++ === MAX_LINES_SEARCHED)) return start;
    previous = line;
  }
  return file.to;
}

/** A line with a header starts an entry, unless it may be a part of a value, or the rest of a line that was cut. */
export function startsEntry(previous: string, line: string): boolean {
  const { opens, payload } = parseLine(line);
  const mayBeInValue = payload.startsWith("\t") || (payload.startsWith(" ") && previous.includes("=<"));
  return opens !== null && !mayBeInValue && !isCutByRuntime(previous);
}

/** Only a runtime's prefix or its JSON can say that a line goes on, so most lines need no second parsing. */
function isCutByRuntime(line: string): boolean {
  return /std(?:out|err)/.test(line) && Boolean(parseLine(line).piece?.readJoined);
}
