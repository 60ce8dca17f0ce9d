import { readEntries } from "../../log/entries";
import { partitionPoint } from "../../model/collections";
import type { RawEntry } from "../../model/entry";
import { startsEntry } from "../scan/entryStart";
import { type ByteRange, LineReader } from "./lineReader";

/** Entries that are parsed as they are asked for, and the first line of the next one. */
interface Cursor {
  entries: Iterator<RawEntry>;
  line: number;
}

/** How far to look back for a line that surely starts an entry. In a log with no headers there is none. */
const LOOK_BACK_LINES = 8;

/** Reading on over this many lines costs no more than finding where an entry starts. */
const LINES_READ_THROUGH = 2;

/** A search opens thousands of blocks, whose buffers would pile up faster than they are collected. */
const scratch = Buffer.allocUnsafe(1 << 16);

/** The lines of one block, which are parsed only as far as needed. */
export class BlockText {
  readonly #firstLine: number;
  readonly #prefix: string | null;
  readonly #lines: string[] = [];
  readonly #offsets: number[] = [];
  /** For each line that has been parsed, its entry. */
  readonly #entries = new Map<number, RawEntry>();
  #cursor: Cursor | undefined;

  constructor(range: ByteRange, firstLine: number, prefix: string | null) {
    this.#prefix = prefix;
    this.#firstLine = firstLine;
    const reader = new LineReader(range, { buffer: scratch });
    for (let offset = reader.offset, line; (line = reader.next()) !== undefined; offset = reader.offset) {
      this.#lines.push(line);
      this.#offsets.push(offset);
    }
  }

  line(line: number): string {
    return this.#lines[line - this.#firstLine] ?? "";
  }

  linesBetween(fromLine: number, toLine: number): string[] {
    return this.#lines.slice(Math.max(0, fromLine - this.#firstLine), Math.max(0, toLine + 1 - this.#firstLine));
  }

  lineAt(offset: number): number {
    const offsets = this.#offsets;
    return this.#firstLine + partitionPoint(offsets.length, (index) => (offsets[index] ?? 0) <= offset) - 1;
  }

  entryAt(line: number): RawEntry | undefined {
    const wanted = Math.max(line, this.#firstLine);
    if (wanted >= this.#firstLine + this.#lines.length) return undefined;
    if (!this.#entries.has(wanted)) this.#readUpTo(wanted);
    return this.#entries.get(wanted);
  }

  /** The entry that holds the line, and all after it. */
  *entriesFrom(line: number): Iterable<RawEntry> {
    for (let entry = this.entryAt(line); entry; entry = this.entryAt(entry.endLine + 1)) yield entry;
  }

  #readUpTo(line: number): void {
    const cursor = (this.#cursor = this.#cursorBefore(line));
    while (cursor.line <= line) {
      const next = cursor.entries.next();
      if (next.done) return;
      for (; cursor.line <= next.value.endLine; cursor.line++) this.#entries.set(cursor.line, next.value);
    }
  }

  #cursorBefore(line: number): Cursor {
    const open = this.#cursor && this.#cursor.line <= line ? this.#cursor : undefined;
    if (open && line - open.line <= LINES_READ_THROUGH) return open;
    const start = this.#entryStartNear(line - this.#firstLine) ?? 0;
    const first = this.#firstLine + start;
    if (open && open.line >= first) return open;
    return { entries: readEntries(this.#lines.slice(start), first, this.#prefix)[Symbol.iterator](), line: first };
  }

  #entryStartNear(wanted: number): number | undefined {
    for (let index = wanted; index > wanted - LOOK_BACK_LINES; index--) {
      if (index <= 0) return 0;
      if (startsEntry(this.#lines[index - 1] ?? "", this.#lines[index] ?? "")) return index;
    }
    return undefined;
  }
}
