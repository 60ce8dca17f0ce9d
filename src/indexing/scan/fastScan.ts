import { type Clock, settle } from "../../log/clock";
import { parseLine } from "../../log/line";
import type { Writer } from "../facts";
import { DATED, ERROR, HIT, KNOWN, NEW_WRITER, TROUBLE } from "../kernel/flags";
import type { Kernel } from "../kernel/kernel";
import { type ByteRange, lineIn, LineReader, readInto } from "../read/lineReader";
import { isCutByRuntime } from "./entryStart";
import type { PartTally } from "./partTally";
import { type LineSource, tallyLines } from "./scanLog";

interface FastScanSetup {
  kernel: Kernel;
  /** What an info line must hold to be of any interest. */
  literals: Uint8Array;
  /** Less than the kernel's own only in tests. */
  chunkBytes?: number;
}

const SECOND_MS = 1000;
const MINUTE_MS = 60_000;
const MAX_WRITERS_KEPT = 10_000;

/**
 * Gives the same facts as `scanLog`, but decodes few lines. A line of a known shape surely starts an entry, so one that
 * another such line follows is a whole entry, and its time and level are all that most of them have to give.
 */
export class FastScan implements LineSource {
  readonly #range: ByteRange;
  readonly #tally: PartTally;
  readonly #setup: FastScanSetup;
  readonly #kernel: Kernel;
  readonly #clock: Clock;
  /** The writer behind each journal prefix, or null where the plain reader sees it otherwise. */
  readonly #writers = new Map<string, Writer | null>();
  #chunkOffset: number;
  /** The chunk's lines that can be taken. Unless the range ends there, one more tells whether the last is whole. */
  #count = 0;
  #recorded = 0;
  #index = 0;
  #settledMinute = -1;
  #settledShiftMs = NaN;
  /** The writer of the last known line that was looked at. */
  #writer: Writer | null = null;
  /** The last line that `next` gave, until it has said that there are no more. */
  #previous: string | undefined;

  constructor(range: ByteRange, tally: PartTally, setup: FastScanSetup) {
    this.#range = range;
    this.#tally = tally;
    this.#setup = setup;
    this.#kernel = setup.kernel;
    this.#clock = tally.job.clock;
    this.#chunkOffset = range.from;
    this.#kernel.starts[0] = 0;
  }

  /** Returns the number of lines. */
  run(): number {
    let lines = 0;
    while (this.offset < this.#range.to) {
      if (this.#index === this.#count) this.#readChunk();
      const counted = this.#countRoutineLines(lines + 1);
      lines += counted > 0 ? counted : tallyLines(this, lines + 1, this.#tally);
    }
    return lines;
  }

  get offset(): number {
    return this.#chunkOffset + (this.#kernel.starts[this.#index] ?? 0);
  }

  /** The lines up to the next one that surely starts an entry. */
  next(): string | undefined {
    if (this.offset < this.#range.to && this.#index === this.#count) this.#readChunk();
    const previous = this.#previous;
    const isStart = this.#isTrusted(this.#index);
    if (this.offset >= this.#range.to || (previous !== undefined && isStart && !isCutByRuntime(previous))) {
      return (this.#previous = undefined);
    }
    if (this.#count === 0) return (this.#previous = this.#lineOutsideChunk());
    return (this.#previous = this.#text(this.#index++));
  }

  /** Counts the lines from here on that need no parsing, up to a change of writer. */
  #countRoutineLines(firstLine: number): number {
    const first = this.#index;
    const writer = this.#isTrusted(first) ? this.#writer : null;
    const stream = writer && this.#tally.knownStream(writer);
    if (!stream) return 0;

    const { flags, starts } = this.#kernel;
    const { blocks } = this.#tally;
    const end = this.#endOfRoutine(first);
    let errors = 0;
    // Of the lines of one second, only the first and the last can change more than a count.
    for (let from = first, to: number; from < end; from = to + 1) {
      const error = ((flags[from] ?? 0) & ERROR) === 0 ? 0 : 1;
      const time = this.#timeOf(from);
      stream.add(firstLine + from - first, time, 1, error);
      blocks.add(this.#chunkOffset + (starts[from] ?? 0), firstLine + from - first, time);
      to = lastOfSecond(this.#kernel, from, end, blocks.nextOffset - this.#chunkOffset);
      errors += error * (to + 1 - from);
      if (to === from) continue;
      const lastTime = this.#timeOf(to);
      stream.add(firstLine + to - first, lastTime, to - from, error * (to - from));
      blocks.add(this.#chunkOffset + (starts[to] ?? 0), firstLine + to - first, lastTime);
    }
    this.#tally.countRoutine(end - first, errors);
    this.#index = end;
    return end - first;
  }

  #endOfRoutine(first: number): number {
    const { flags } = this.#kernel;
    const needsParsing = this.#tally.job.depth === "full" ? TROUBLE | HIT : 0;
    const end = Math.min(this.#count, this.#recorded - 1);
    for (let index = first; index < end; index++) {
      const next = flags[index + 1] ?? 0;
      if (((flags[index] ?? 0) & needsParsing) !== 0 || (next & KNOWN) === 0) return index;
      if ((next & NEW_WRITER) !== 0) return this.#writerAt(index + 1) ? index + 1 : index;
    }
    return Math.max(first, end);
  }

  #timeOf(index: number): number {
    const stamp = this.#kernel.stamps[index] ?? 0;
    if (((this.#kernel.flags[index] ?? 0) & DATED) !== 0) return stamp;
    // Settling a year is slow, and moves all of a minute alike.
    const minute = Math.floor(stamp / MINUTE_MS);
    if (minute !== this.#settledMinute) {
      this.#settledMinute = minute;
      this.#settledShiftMs = (settle({ clock: "yearless", ms: stamp }, this.#clock) ?? stamp) - stamp;
    }
    return stamp + this.#settledShiftMs;
  }

  /** Must be asked of each line that is not counted as routine, in order, since it follows the changes of writer. */
  #isTrusted(index: number): boolean {
    const flags = index < this.#count ? (this.#kernel.flags[index] ?? 0) : 0;
    if ((flags & NEW_WRITER) !== 0) this.#writer = this.#writerAt(index);
    return (flags & KNOWN) !== 0 && this.#writer !== null;
  }

  /** The kernel does not check a journal's host and unit. The plain reader does, once for each. */
  #writerAt(index: number): Writer | null {
    const { chunk, starts, writers, payloads } = this.#kernel;
    const start = starts[index] ?? 0;
    const payload = payloads[index] ?? 0;
    const prefix = chunk.toString("latin1", start + (writers[index] ?? 0), start + payload);
    let writer = this.#writers.get(prefix);
    if (writer === undefined) {
      const text = this.#text(index);
      const parsed = parseLine(text);
      const agrees = prefix === "" || (parsed.host !== null && text.startsWith(parsed.payload, payload));
      writer = agrees ? { host: parsed.host, component: parsed.component ?? this.#tally.job.file.component } : null;
      if (this.#writers.size === MAX_WRITERS_KEPT) this.#writers.clear();
      this.#writers.set(prefix, writer);
    }
    return writer;
  }

  #readChunk(): void {
    const kernel = this.#kernel;
    const from = this.offset;
    const wanted = Math.min(this.#setup.chunkBytes ?? kernel.chunk.length, this.#range.to - from);
    const recorded = kernel.run.readLines(readInto(kernel.chunk.subarray(0, wanted), this.#range.path, from));
    kernel.searchFor(this.#setup.literals, kernel.starts[recorded] ?? 0);
    kernel.run.markHits(recorded);
    if (this.#tally.job.depth === "full") kernel.run.markLogrusWithFields(recorded);
    else kernel.run.addTokensOfMarked(recorded);
    this.#chunkOffset = from;
    this.#index = 0;
    this.#recorded = recorded;
    this.#count = recorded > 1 && from + (kernel.starts[recorded] ?? 0) < this.#range.to ? recorded - 1 : recorded;
  }

  /** A line that is longer than a chunk, or that has no line end. */
  #lineOutsideChunk(): string | undefined {
    const reader = new LineReader({ ...this.#range, from: this.offset });
    const line = reader.next();
    if (reader.cutLines > 0) this.#tally.noteCutLines();
    // A file that has shrunk ends here.
    this.#chunkOffset = line === undefined ? this.#range.to : reader.offset;
    return line;
  }

  #text(index: number): string {
    const { chunk, starts } = this.#kernel;
    return lineIn(chunk, starts[index] ?? 0, (starts[index + 1] ?? 0) - 1);
  }
}

/** The last of the like lines from `from` on that keep in order within its second, and start before `startLimit`. */
function lastOfSecond({ flags, starts, stamps }: Kernel, from: number, end: number, startLimit: number): number {
  const kind = (flags[from] ?? 0) & (ERROR | DATED);
  let previous = stamps[from] ?? 0;
  const nextSecond = (Math.floor(previous / SECOND_MS) + 1) * SECOND_MS;
  let index = from + 1;
  for (; index < end && ((flags[index] ?? 0) & (ERROR | DATED)) === kind; index++) {
    const stamp = stamps[index] ?? 0;
    if (stamp < previous || stamp >= nextSecond || (starts[index] ?? 0) >= startLimit) break;
    previous = stamp;
  }
  return index - 1;
}
