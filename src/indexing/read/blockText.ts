import { readEntries } from "../../log/entries";
import { partitionPoint } from "../../model/collections";
import type { RawEntry } from "../../model/entry";
import { startsEntry } from "../scan/entryStart";
import { type ByteRange, LineReader } from "./lineReader";

/** How far to look back for a line that surely starts an entry. In a log with no headers there is none. */
const LOOK_BACK_LINES = 8;

/** Reading one entry parses its neighbours too, so after this many the whole block is the cheaper. */
const MOST_SINGLE_READS = 4;

/** A search opens thousands of blocks, whose buffers would pile up faster than they are collected. */
const scratch = Buffer.allocUnsafe(1 << 16);

/** The lines of one block, which are parsed only as far as needed. */
export class BlockText {
  readonly #firstLine: number;
  readonly #prefix: string | null;
  readonly #lines: string[] = [];
  readonly #offsets: number[] = [];
  #allEntries: RawEntry[] | undefined;
  #reads = 0;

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
    const [entry] = this.entriesFrom(line);
    return entry;
  }

  /** The entry that holds the line, and all after it. */
  *entriesFrom(line: number): Iterable<RawEntry> {
    const start =
      this.#allEntries || ++this.#reads > MOST_SINGLE_READS ? undefined : this.#entryStartNear(line - this.#firstLine);
    const entries =
      start === undefined
        ? (this.#allEntries ??= [...readEntries(this.#lines, this.#firstLine, this.#prefix)])
        : readEntries(this.#lines.slice(start), this.#firstLine + start, this.#prefix);
    for (const entry of entries) if (entry.endLine >= line) yield entry;
  }

  #entryStartNear(wanted: number): number | undefined {
    for (let index = wanted; index > wanted - LOOK_BACK_LINES; index--) {
      if (index <= 0) return 0;
      if (startsEntry(this.#lines[index - 1] ?? "", this.#lines[index] ?? "")) return index;
    }
    return undefined;
  }
}
