import { settle } from "../../log/clock";
import { readEntries } from "../../log/entries";
import type { PartJob } from "../facts";
import { BY_AUDITOR, CELL_BITS, FILTER_BYTES, MAX_CELLS } from "../kernel/flags";
import { type ByteRange, lineIn, LineReader, MAX_LINE_BYTES, type ReadAt, withFile } from "../read/lineReader";
import { AUDITOR, type Carrier } from "./lineKinds";
import { LogTally } from "./logTally";
import type { KnownWriter, PartFacts } from "./partTally";
import type { Scanner } from "./scanner";
import type { Stretch } from "./stretch";

const MINUTE_MS = 60_000;

/** Scans a range of a log that starts and ends with an entry. */
export function scanLog(job: PartJob, range: ByteRange, scanner: Scanner): PartFacts {
  return withFile(range.path, (read) => new LogScan(job, range, scanner).run(read));
}

/**
 * Counts most lines from what the kernel found, without decoding them: those that are whole entries, as their kind and
 * the next line's prove. The plain reader takes the others, and gives the same facts.
 */
class LogScan {
  readonly #range: ByteRange;
  readonly #scanner: Scanner;
  readonly #tally: LogTally;
  /** Where the chunk starts in the file, how many lines it has, and which of them is next. */
  #chunkOffset: number;
  #count = 0;
  #index = 0;
  #line = 1;
  /** Settling a year is slow, and moves all of a minute alike. */
  readonly #settled = { from: NaN, shiftMs: NaN };
  readonly #writers = new Map<Carrier, KnownWriter | undefined>();

  constructor(job: PartJob, range: ByteRange, scanner: Scanner) {
    this.#range = range;
    this.#scanner = scanner;
    this.#tally = new LogTally(job, scanner);
    this.#chunkOffset = range.from;
  }

  run(read: ReadAt): PartFacts {
    const { from, to } = this.#range;
    const { filters, starts } = this.#scanner.kernel;
    const filterBytes = Math.min(Math.ceil((to - from) / 2 ** CELL_BITS), MAX_CELLS) * FILTER_BYTES;
    filters.fill(0, 0, filterBytes);
    for (let offset = from; offset < to;) {
      this.#readChunk(read, offset);
      // The last line of a chunk is read again with the next, which shows whether it is whole.
      do offset = this.#countWholeLines() ? this.#chunkOffset + (starts[this.#index] ?? 0) : this.#readPlainly();
      while (this.#index < this.#count - 1);
    }
    const facts = this.#tally.finish(this.#line - 1, to);
    facts.detail.filters = new Int32Array(filters.slice(0, filterBytes).buffer);
    return facts;
  }

  #readChunk(read: ReadAt, offset: number): void {
    const { kernel, chunkBytes, kinds: lineKinds } = this.#scanner;
    const count = kernel.run.readLines(
      read(kernel.chunk.subarray(0, Math.min(chunkBytes, this.#range.to - offset)), offset),
    );
    this.#scanner.readMessages(count, (offset - this.#range.from) % (MAX_CELLS << CELL_BITS));
    kernel.kinds.fill(0, 0, count + 2);
    // The kernel cannot see through a prefix that is a log's own.
    if (this.#tally.job.survey.prefix === null) lineKinds.setKinds(count);
    [this.#chunkOffset, this.#count, this.#index] = [offset, count, 0];
  }

  /** Counts the lines from here on that need no parsing, up to a change of writer. Returns whether there were any. */
  #countWholeLines(): boolean {
    const { run, kinds, notableLines } = this.#scanner.kernel;
    const from = this.#index;
    const writer = kinds[from] === 0 ? undefined : this.#writerAt(from, (kinds[from] ?? 0) & BY_AUDITOR);
    const to = writer ? run.endOfStretch(from) : from;
    if (!writer || to === from) return false;
    const stretch: Stretch = { from, to, lineOffset: this.#line - from, chunkOffset: this.#chunkOffset };
    this.#setTimes(stretch);
    this.#tally.addAll(writer, stretch);
    const notables = run.listNotables(from, to);
    for (let at = 0; at < notables; at++) this.#tally.addNotableLine(stretch, notableLines[at] ?? 0, writer);
    this.#line += to - from;
    this.#index = to;
    return true;
  }

  #setTimes({ from, to }: Stretch): void {
    const { run, stamps } = this.#scanner.kernel;
    const { clock } = this.#tally.job;
    const settled = this.#settled;
    for (let at = from; (at = run.setTimes(at, to, clock.zoneOffsetMs, settled.from, settled.shiftMs)) < to;) {
      const stamp = stamps[at] ?? 0;
      settled.from = Math.floor(stamp / MINUTE_MS) * MINUTE_MS;
      settled.shiftMs = (settle({ clock: "yearless", ms: stamp }, clock) ?? stamp) - stamp;
    }
  }

  /** Undefined for a writer's first entry, which the plain reader takes, since its message marks the log. */
  #writerAt(index: number, byAuditor: number): KnownWriter | undefined {
    const carrier = this.#scanner.kinds.carrierAt(index);
    if (!carrier) return undefined;
    if (byAuditor !== 0) return this.#tally.knownWriter({ host: carrier.host, component: AUDITOR });
    const writer = this.#writers.get(carrier) ?? this.#tally.knownWriter(carrier);
    this.#writers.set(carrier, writer);
    return writer;
  }

  /** Parses entries until one is followed by a line that may be counted. Returns where that line starts. */
  #readPlainly(): number {
    const { kernel, chunkBytes } = this.#scanner;
    const held: { offset: number; text: string }[] = [];
    const end = { offset: this.#range.to };
    for (const entry of readEntries(
      this.#linesFrom(this.#index, held, end),
      this.#line,
      this.#tally.job.survey.prefix,
    )) {
      const lines = held.splice(0, entry.endLine + 1 - entry.line);
      const [from, to] = [lines[0]?.offset ?? 0, held[0]?.offset ?? end.offset];
      const shape = kernel.shapeOf(lines[entry.tellingLine - entry.line]?.text ?? "");
      this.#tally.addEntry(entry, shape, { from, to });
      this.#line += lines.length;
      this.#index += lines.length;
      if (this.#index > this.#count) {
        // The kernel has not seen all of these lines.
        const cell = Math.floor((from - this.#range.from) / 2 ** CELL_BITS) % MAX_CELLS;
        for (const { text } of lines) kernel.addToFilter(cell, text);
        kernel.run.filterShape(cell, shape);
      }
      const mayCount = this.#index >= this.#count || kernel.run.isWhole(this.#index) === 1;
      if (mayCount && chunkBytes > 0) return to;
    }
    // A file that has shrunk ends here too.
    this.#index = this.#count;
    return this.#range.to;
  }

  /** The lines of the chunk from one on, and then those of the file. Each is added to `held`, and moves `end`. */
  *#linesFrom(first: number, held: { offset: number; text: string }[], end: { offset: number }): Iterable<string> {
    const { chunk, starts } = this.#scanner.kernel;
    for (let index = first; index < this.#count; index++) {
      const [start = 0, next = 0] = [starts[index], starts[index + 1]];
      const text = lineIn(chunk, start, next - 1);
      held.push({ offset: this.#chunkOffset + start, text });
      end.offset = this.#chunkOffset + next;
      yield text;
    }
    const reader = new LineReader({ ...this.#range, from: this.#chunkOffset + (starts[this.#count] ?? 0) });
    for (let offset = reader.offset, text; (text = reader.next()) !== undefined; offset = reader.offset) {
      if (reader.cutLines > 0)
        this.#tally.notes.add(`has lines over ${MAX_LINE_BYTES >> 20} MiB, of which only the start is read`);
      held.push({ offset, text });
      end.offset = reader.offset;
      yield text;
    }
  }
}
