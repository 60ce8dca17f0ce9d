import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

type Area = "CHUNK" | "STARTS" | "FLAGS" | "WRITERS" | "PAYLOADS" | "STAMPS" | "TOKENS" | "LITERALS";
type Size = "CHUNK_BYTES" | "MAX_LINES" | "LITERALS_BYTES" | "MAX_LITERALS" | "MEMORY_BYTES" | "tierCount";

/** `assembly/index.ts` says what each of these does. */
interface Exports extends Record<Area | Size, { value: number }> {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  readLines(length: number): number;
  markHits(lines: number): void;
  markLogrusWithFields(lines: number): void;
  addTokensOfMarked(lines: number): void;
  loadLiterals(length: number, textLength: number): void;
  findInTier(tier: number, from: number, to: number): number;
  clearTokens(): void;
  tokenCount(): number;
}

/** Node's types leave this global to the browser's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: unknown };
};

const KERNEL_FILE = "scan.wasm";
/** How often the search is fitted anew to what the text has most of. */
const CHUNKS_PER_FITTING = 32;
const PAGE_BYTES = 1 << 16;

const kernels = new Map<string, Kernel | null>();

/** This thread's kernel, from beside the worker's bundle. Where it cannot run, every line is read the plain way. */
export function kernelBeside(scanWorkerFile: string | undefined): Kernel | null {
  if (scanWorkerFile === undefined) return null;
  const path = join(dirname(scanWorkerFile), KERNEL_FILE);
  if (!kernels.has(path)) kernels.set(path, load(path));
  return kernels.get(path) ?? null;
}

function load(path: string): Kernel | null {
  try {
    return new Kernel(new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports as Exports);
  } catch {
    return null;
  }
}

/** The byte-level work of a scan, in WebAssembly with SIMD. It holds one chunk, which the next caller overwrites. */
export class Kernel {
  readonly run: Exports;
  readonly chunk: Buffer;
  readonly starts: Int32Array;
  readonly flags: Uint8Array;
  readonly writers: Uint8Array;
  readonly payloads: Uint8Array;
  readonly stamps: Float64Array;
  readonly #literals: Uint8Array;
  #loaded: Uint8Array | undefined;
  #usesSinceLoad = 0;

  constructor(run: Exports) {
    run.memory.grow(Math.ceil(run.MEMORY_BYTES.value / PAGE_BYTES));
    const { buffer } = run.memory;
    const lines = run.MAX_LINES.value;
    this.run = run;
    this.chunk = Buffer.from(buffer, run.CHUNK.value, run.CHUNK_BYTES.value);
    this.starts = new Int32Array(buffer, run.STARTS.value, lines + 1);
    this.flags = new Uint8Array(buffer, run.FLAGS.value, lines);
    this.writers = new Uint8Array(buffer, run.WRITERS.value, lines);
    this.payloads = new Uint8Array(buffer, run.PAYLOADS.value, lines);
    this.stamps = new Float64Array(buffer, run.STAMPS.value, lines);
    this.#literals = new Uint8Array(buffer, run.LITERALS.value, run.LITERALS_BYTES.value);
  }

  /** The literals in the kernel's form, or null when it cannot search for them. None may span lines. */
  encode(literals: readonly string[]): Uint8Array | null {
    const encoded = Buffer.from(literals.map((literal) => `${literal}\n`).join(""));
    const fits = encoded.length <= this.#literals.length && literals.length <= this.run.MAX_LITERALS.value;
    return fits && !literals.includes("") ? encoded : null;
  }

  /** To be called for each chunk once it is read, with its length. */
  searchFor(literals: Uint8Array, textLength: number): void {
    if (this.#loaded === literals && ++this.#usesSinceLoad < CHUNKS_PER_FITTING) return;
    this.#literals.set(literals);
    this.run.loadLiterals(literals.length, textLength);
    this.#loaded = literals;
    this.#usesSinceLoad = 0;
  }

  /** The hashes that were added since the last clearing, or null when there were too many. */
  tokens(): Uint32Array | null {
    const count = this.run.tokenCount();
    return count < 0 ? null : new Uint32Array(this.run.memory.buffer, this.run.TOKENS.value, count);
  }
}
