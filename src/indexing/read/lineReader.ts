import { closeSync, openSync, readSync } from "node:fs";

export const MAX_LINE_BYTES = 1 << 20;
/** A JSON or XML report may be one line. */
export const MAX_REPORT_LINE_BYTES = 256 << 20;
export const NEWLINE = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const FIRST_BUFFER_BYTES = 1 << 16;

export interface ByteRange {
  path: string;
  from: number;
  to: number;
}

/** Reads the lines of a range of a file. It holds no file handle, so it can be dropped at any point. */
export class LineReader implements Iterable<string> {
  /** The unread bytes are those from `position` up to `limit`. */
  buffer: Buffer;
  position = 0;
  limit = 0;
  /** How many lines were longer than the limit. */
  cutLines = 0;
  readonly #range: ByteRange;
  readonly #maxLineBytes: number;
  #nextRead: number;

  constructor(range: ByteRange, options: { buffer?: Buffer; maxLineBytes?: number } = {}) {
    this.#range = range;
    this.#nextRead = range.from;
    this.#maxLineBytes = options.maxLineBytes ?? MAX_LINE_BYTES;
    this.buffer = options.buffer ?? Buffer.allocUnsafe(Math.min(FIRST_BUFFER_BYTES, range.to - range.from + 1));
  }

  /** Where in the file the next line starts. */
  get offset(): number {
    return this.#nextRead - (this.limit - this.position);
  }

  *[Symbol.iterator](): Iterator<string> {
    for (let line = this.next(); line !== undefined; line = this.next()) yield line;
  }

  /** The next line without its line end. */
  next(): string | undefined {
    let end = this.#lineEnd();
    for (let more = true; more && end === this.limit && end - this.position <= this.#maxLineBytes;) {
      more = this.fill();
      end = this.#lineEnd();
    }
    const start = this.position;
    if (start === this.limit) return undefined;
    if (end - start > this.#maxLineBytes) return this.#cutLine();
    this.position = Math.min(end + 1, this.limit);
    return lineIn(this.buffer, start, end);
  }

  /** Reads on, keeping the unread bytes. Returns false at the end of the range. */
  fill(): boolean {
    if (this.#nextRead >= this.#range.to) return false;
    const unread = this.buffer.subarray(this.position, this.limit);
    if (unread.length === this.buffer.length) this.buffer = Buffer.allocUnsafe(unread.length * 2);
    unread.copy(this.buffer);
    const room = this.buffer.subarray(unread.length, unread.length + this.#range.to - this.#nextRead);
    const read = readInto(room, this.#range.path, this.#nextRead);
    this.position = 0;
    this.limit = unread.length + read;
    this.#nextRead += read;
    return read > 0;
  }

  #cutLine(): string {
    const kept = this.buffer.toString("utf8", this.position, this.position + this.#maxLineBytes);
    this.cutLines++;
    do {
      this.position = this.#lineEnd();
    } while (this.position === this.limit && this.fill());
    this.position = Math.min(this.position + 1, this.limit);
    return kept;
  }

  #lineEnd(): number {
    const end = this.buffer.indexOf(NEWLINE, this.position);
    return end < 0 ? this.limit : Math.min(end, this.limit);
  }
}

/** Decodes a line whose newline is at `end`. */
export function lineIn(buffer: Buffer, start: number, end: number): string {
  return buffer.toString("utf8", start, end > start && buffer[end - 1] === CARRIAGE_RETURN ? end - 1 : end);
}

/** The bytes of a range, or fewer when the file ends before it does. */
export function readRange({ path, from, to }: ByteRange): Buffer {
  const buffer = Buffer.allocUnsafe(Math.max(0, to - from));
  return buffer.subarray(0, readInto(buffer, path, from));
}

export function readInto(buffer: Uint8Array, path: string, offset: number): number {
  return withFile(path, (read) => read(buffer, offset));
}

/** Fills a buffer from an offset on, as far as there are bytes, and returns their number. */
export type ReadAt = (buffer: Uint8Array, offset: number) => number;

export function withFile<Result>(path: string, use: (read: ReadAt) => Result): Result {
  const handle = openSync(path, "r");
  try {
    return use((buffer, offset) => {
      let total = 0;
      while (total < buffer.length) {
        const read = readSync(handle, buffer, total, buffer.length - total, offset + total);
        if (read === 0) break;
        total += read;
      }
      return total;
    });
  } finally {
    closeSync(handle);
  }
}
