import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { PartDetail } from "../facts";
import { readInto } from "../read/lineReader";

/** Where the sections of one part's detail are: for each that is not empty its offset, its length and its checksum. */
export interface Shelf {
  pack: string;
  slot: number;
  sections: Partial<Record<keyof PartDetail, [number, number, number]>>;
}

const fromJson = <Value>(bytes: ArrayBuffer): Value => JSON.parse(Buffer.from(bytes).toString() || "[]") as Value;

const DECODERS: { [Section in keyof PartDetail]: (bytes: ArrayBuffer) => PartDetail[Section] } = {
  blocks: fromJson,
  filters: (bytes) => new Int32Array(bytes),
  shapes: (bytes) => new Float64Array(bytes),
  notables: (bytes) => new Float64Array(bytes),
  tokens: (bytes) => new Uint32Array(bytes),
  handovers: fromJson,
  objects: (bytes) => new Uint8Array(bytes),
  ties: fromJson,
};

/** One cache file with the detail of all that a thread scans, so that 5,000 small nodes do not make 10,000 files. */
export class PackWriter {
  readonly #folder: string;
  readonly #name = `${randomUUID()}.pack`;
  #size = 0;
  #slots = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  add(detail: PartDetail): { shelf: Shelf; isSaved: boolean } {
    const shelf: Shelf = { pack: this.#name, slot: this.#slots++, sections: {} };
    const pieces: Uint8Array[] = [];
    let size = this.#size;
    for (const [section, value] of Object.entries(detail) as [keyof PartDetail, object][]) {
      if ("length" in value && value.length === 0) continue;
      const bytes = ArrayBuffer.isView(value)
        ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
        : Buffer.from(JSON.stringify(value));
      shelf.sections[section] = [size, bytes.length, crc32(bytes)];
      pieces.push(bytes);
      size += bytes.length;
    }
    try {
      if (this.#size === 0) mkdirSync(this.#folder, { recursive: true });
      appendFileSync(join(this.#folder, this.#name), Buffer.concat(pieces));
      this.#size = size;
      return { shelf, isSaved: true };
    } catch {
      return { shelf, isSaved: false };
    }
  }
}

/** Undefined means that it is gone or damaged. */
export function readSection<Section extends keyof PartDetail>(
  folder: string,
  shelf: Shelf,
  section: Section,
): PartDetail[Section] | undefined {
  const [from, length, checksum] = shelf.sections[section] ?? [0, 0, 0];
  const bytes = new Uint8Array(length);
  try {
    if (length > 0) readInto(bytes, join(folder, shelf.pack), from);
    return length === 0 || crc32(bytes) === checksum ? DECODERS[section](bytes.buffer) : undefined;
  } catch {
    return undefined;
  }
}
