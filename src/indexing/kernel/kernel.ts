import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LiteralTables } from "./literalTables";

type Area = "CHUNK" | "STARTS" | "FLAGS" | "WRITERS" | "PAYLOADS" | "STAMPS" | "TOKENS" | "LITERALS";
type Size = "CHUNK_BYTES" | "MAX_LINES" | "LITERALS_BYTES";

/** `assembly/index.ts` says what each of these does. */
interface Exports extends Record<Area | Size, { value: number }> {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  readLines(length: number): number;
  markHits(lines: number): void;
  markLogrusWithFields(lines: number): void;
  addTokensOfMarked(lines: number): void;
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
  #loaded: LiteralTables | undefined;

  constructor(run: Exports) {
    run.memory.grow(Math.ceil((run.LITERALS.value + run.LITERALS_BYTES.value) / PAGE_BYTES));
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

  hasRoomFor(tables: LiteralTables): boolean {
    return tables.bytes.length <= this.#literals.length;
  }

  use(tables: LiteralTables): void {
    if (this.#loaded !== tables) this.#literals.set(tables.bytes);
    this.#loaded = tables;
  }

  /** The hashes that were added since the last clearing, or null when there were too many. */
  tokens(): Uint32Array | null {
    const count = this.run.tokenCount();
    return count < 0 ? null : new Uint32Array(this.run.memory.buffer, this.run.TOKENS.value, count);
  }
}
