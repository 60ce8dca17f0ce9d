import { readFileSync } from "node:fs";
import { sum } from "es-toolkit";
import { getOrAdd } from "../../model/collections";
import type { ShapeId } from "../../model/entry";
import { messageOf } from "../../model/format";
import { FILTER_BYTES, MAX_CELLS } from "./flags";

type LineArea =
  "STARTS" | "FLAGS" | "PAYLOADS" | "MESSAGES" | "LITERAL_SUMS" | "STAMPS" | "WRITERS" | "SHAPES" | "FORMS";
type TallyArea = "KINDS" | "TIMES" | "LINE_ROWS" | "NOTABLE_LINES" | "SPAN" | "SHAPE_SLOTS" | "SHAPE_ROWS";
type Area = LineArea | TallyArea | "CHUNK" | "LINE" | "FILTERS" | "TOKENS" | "HITS" | "LITERALS";
type Size = `${"CHUNK" | "LINE" | "LITERALS" | "MEMORY"}_BYTES` | `MAX_${"LINES" | "HITS" | "LINKS" | "STRIDE"}`;

/** `assembly/` says what each of these does. */
interface Exports extends Record<Area | Size | "misses", { value: number }> {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  setUp(): void;
  readLines(length: number): number;
  countLineEnds(from: number, to: number): number;
  readMessages(lines: number, offset: number, handovers: number, ties: number): void;
  filterText(cell: number, from: number, length: number): void;
  filterShape(cell: number, shape: ShapeId): void;
  shapeOfLine(length: number): ShapeId;
  hashOfMessage(line: number): number;
  addTokensOf(line: number): void;
  loadLiterals(length: number, textLength: number, isBlurred: boolean): void;
  search(length: number): number;
  setKlogKinds(first: number, to: number): number;
  isWhole(line: number): 0 | 1;
  endOfStretch(first: number): number;
  setTimes(line: number, to: number, zoneOffsetMs: number, minute: number, shiftMs: number): number;
  endOfPlainLines(first: number, to: number): number;
  endOfBlock(line: number, to: number, end: number): number;
  listNotables(line: number, to: number): number;
  countShape(shape: ShapeId, writerAndLevel: number, line: number, time: number): number;
  countShapes(line: number, to: number, writer: number, lineOffset: number): number;
  clearTokens(): void;
  tokenCount(): number;
}

/** Node's types leave this global to the browser's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: unknown };
};

/** The words of a filter that must have certain bits set, each followed by those bits. */
export type Probe = number[];

/** By then, fitting the search anew to what the text has most of costs a small part of what was lost. */
const MISSES_PER_FITTING = 1 << 20;
const PAGE_BYTES = 1 << 16;
const GRAM_BYTES = 8;
/** A literal this short is listed with every byte that can stand beside it. */
const SHORT_LITERAL = { bytes: 5, links: 513 };

const kernels = new Map<string, Kernel>();

/** This thread's kernel. */
export function kernelAt(path: string): Kernel {
  return getOrAdd(kernels, path, () => {
    try {
      return new Kernel(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports as Exports);
    } catch (error) {
      const message = `Cannot start the scanner in ${path}, which needs WebAssembly with SIMD: ${messageOf(error)}`;
      throw new Error(message, { cause: error });
    }
  });
}

/** The byte-level work of a scan, in WebAssembly with SIMD. It holds one chunk, which the next caller overwrites. */
export class Kernel {
  readonly run: Exports;
  readonly chunk: Buffer;
  readonly starts: Int32Array;
  readonly flags: Uint16Array;
  readonly payloads: Uint16Array;
  readonly messages: Uint16Array;
  readonly literalSums: Uint16Array;
  readonly stamps: Float64Array;
  readonly writers: Float64Array;
  readonly shapes: Float64Array;
  readonly forms: Float64Array;
  readonly times: Float64Array;
  readonly kinds: Uint16Array;
  readonly lineRows: Uint16Array;
  readonly notableLines: Uint16Array;
  readonly span: Float64Array;
  readonly shapeSlots: Uint16Array;
  readonly shapeRows: Float64Array;
  readonly filters: Uint8Array;
  readonly hits: Int32Array;
  readonly #line: Buffer;
  readonly #spareFilter: Int32Array;
  readonly #literals: Uint8Array;
  #loaded: Uint8Array | undefined;

  constructor(run: Exports) {
    run.memory.grow(Math.ceil(run.MEMORY_BYTES.value / PAGE_BYTES));
    run.setUp();
    const { buffer } = run.memory;
    const lines = run.MAX_LINES.value;
    this.run = run;
    this.chunk = Buffer.from(buffer, run.CHUNK.value, run.CHUNK_BYTES.value);
    this.starts = new Int32Array(buffer, run.STARTS.value, lines + 1);
    this.flags = new Uint16Array(buffer, run.FLAGS.value, lines);
    this.payloads = new Uint16Array(buffer, run.PAYLOADS.value, lines);
    this.messages = new Uint16Array(buffer, run.MESSAGES.value, lines);
    this.literalSums = new Uint16Array(buffer, run.LITERAL_SUMS.value, lines);
    this.stamps = new Float64Array(buffer, run.STAMPS.value, lines);
    this.writers = new Float64Array(buffer, run.WRITERS.value, lines);
    this.shapes = new Float64Array(buffer, run.SHAPES.value, lines);
    this.forms = new Float64Array(buffer, run.FORMS.value, lines);
    this.times = new Float64Array(buffer, run.TIMES.value, lines);
    this.kinds = new Uint16Array(buffer, run.KINDS.value, lines + 2);
    this.lineRows = new Uint16Array(buffer, run.LINE_ROWS.value, lines);
    this.notableLines = new Uint16Array(buffer, run.NOTABLE_LINES.value, lines);
    this.span = new Float64Array(buffer, run.SPAN.value, 3);
    this.shapeSlots = new Uint16Array(
      buffer,
      run.SHAPE_SLOTS.value,
      (run.SHAPE_ROWS.value - run.SHAPE_SLOTS.value) / 2,
    );
    this.shapeRows = new Float64Array(buffer, run.SHAPE_ROWS.value, (run.FILTERS.value - run.SHAPE_ROWS.value) / 8);
    this.filters = new Uint8Array(buffer, run.FILTERS.value, MAX_CELLS * FILTER_BYTES);
    this.hits = new Int32Array(buffer, run.HITS.value, run.MAX_HITS.value * 2);
    this.#line = Buffer.from(buffer, run.LINE.value, run.LINE_BYTES.value);
    this.#spareFilter = new Int32Array(buffer, run.FILTERS.value + this.filters.length, FILTER_BYTES / 4);
    this.#literals = new Uint8Array(buffer, run.LITERALS.value, run.LITERALS_BYTES.value);
  }

  /** The literals in the kernel's form, or null when they are too many for one search. None is empty or spans lines. */
  encode(literals: readonly string[]): Uint8Array | null {
    const encoded = Buffer.from(literals.map((literal) => `${literal}\n`).join(""));
    const stride = this.run.MAX_STRIDE.value;
    const links = sum(literals.map(({ length }) => (length > SHORT_LITERAL.bytes ? stride : SHORT_LITERAL.links)));
    return encoded.length <= this.#literals.length && links <= this.run.MAX_LINKS.value ? encoded : null;
  }

  /** To be called for each chunk once it is read, with its length. `readMessages` needs them blurred, and `search` not. */
  searchFor(literals: Uint8Array, textLength: number, isBlurred = false): void {
    if (this.#loaded === literals && this.run.misses.value < MISSES_PER_FITTING) return;
    this.#literals.set(literals);
    this.run.loadLiterals(literals.length, textLength, isBlurred);
    this.#loaded = literals;
  }

  shapeOf(line: string): ShapeId {
    return this.run.shapeOfLine(this.#line.write(line));
  }

  addToFilter(cell: number, line: string): void {
    this.run.filterText(cell, 0, this.#line.write(line));
  }

  /** It is empty for an id that no filter can tell, such as a plain word. */
  probeFor(key: string | ShapeId): Probe {
    this.#spareFilter.fill(0);
    if (typeof key === "number") this.run.filterShape(MAX_CELLS, key);
    else this.run.filterText(MAX_CELLS, GRAM_BYTES, this.#line.write(key));
    const probe: Probe = [];
    this.#spareFilter.forEach((bits, word) => bits !== 0 && probe.push(word, bits));
    return probe;
  }

  /** The hashes that were added since the last clearing, or null when there were too many. */
  tokens(): Uint32Array | null {
    const count = this.run.tokenCount();
    return count < 0 ? null : new Uint32Array(this.run.memory.buffer, this.run.TOKENS.value, count);
  }
}
