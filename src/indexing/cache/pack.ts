import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { PartDetail } from "../facts";
import { readRange } from "../read/lineReader";
import { removeQuietly } from "./checkedFile";

/** Where the sections of one part's detail are: for each its offset, its length and its checksum. */
export interface Shelf {
  pack: string;
  slot: number;
  sections: Partial<Record<keyof PartDetail, [number, number, number]>>;
}

/** One cache file with the detail of several parts, so that 5,000 small nodes do not make 10,000 files. */
export class PackWriter {
  readonly name = `${randomUUID()}.pack`;
  readonly #pieces: Buffer[] = [];
  #size = 0;
  #slots = 0;

  add(detail: Partial<PartDetail>): Shelf {
    const shelf: Shelf = { pack: this.name, slot: this.#slots++, sections: {} };
    for (const [section, items] of Object.entries(detail)) {
      const bytes = Buffer.from(JSON.stringify(items));
      shelf.sections[section as keyof PartDetail] = [this.#size, bytes.length, crc32(bytes)];
      this.#pieces.push(bytes);
      this.#size += bytes.length;
    }
    return shelf;
  }

  /** Returns the content when it could not be written, for the caller to keep in memory. */
  save(folder: string): Uint8Array | null {
    const content = Buffer.concat(this.#pieces);
    const path = join(folder, this.name);
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(path, content);
      return null;
    } catch {
      removeQuietly(path);
      return content;
    }
  }
}

/** Reads a section from a pack's folder, or from its content in memory. Undefined means that it is gone or damaged. */
export function readSection<Section extends keyof PartDetail>(
  source: string | Uint8Array,
  shelf: Shelf,
  section: Section,
): PartDetail[Section] | undefined {
  const place = shelf.sections[section];
  if (!place) return undefined;
  const [from, length, checksum] = place;
  try {
    const bytes =
      typeof source === "string"
        ? readRange({ path: join(source, shelf.pack), from, to: from + length })
        : Buffer.from(source.buffer, source.byteOffset + from, length);
    return crc32(bytes) === checksum ? (JSON.parse(bytes.toString()) as PartDetail[Section]) : undefined;
  } catch {
    return undefined;
  }
}
