import { parseLine } from "../../log/line";
import { type ByteRange, LineReader } from "../read/lineReader";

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
  for (let start = reader.offset; previous !== undefined; start = reader.offset) {
    const line = reader.next();
    if (line !== undefined && startsEntry(previous, line)) return start;
    previous = line;
  }
  return file.to;
}

/** A line that its program gave a header starts an entry, unless it is the rest of a line that the runtime cut. */
export function startsEntry(previous: string, line: string): boolean {
  return parseLine(line).opens !== null && !isCutByRuntime(previous);
}

/** Only a runtime's prefix or its JSON can say that a line goes on, so most lines need no second parsing. */
export function isCutByRuntime(line: string): boolean {
  return /std(?:out|err)/.test(line) && Boolean(parseLine(line).piece?.readJoined);
}
