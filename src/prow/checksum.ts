import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import type { StoredObject } from "./storage";

// Node has only the zlib polynomial, and the packages that have Castagnoli's are native modules.
const CRC32C_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0x82f63b78 : crc >>> 1;
  return crc;
});

/** Checks bytes against an object's size and its MD5, or its CRC32C where it has no MD5, as a composite one has not. */
export class Checksum {
  readonly #md5 = createHash("md5");
  #crc = -1;
  size = 0;

  constructor(private readonly object: StoredObject) {}

  update(chunk: Buffer): void {
    this.size += chunk.length;
    if (this.object.md5 !== null) this.#md5.update(chunk);
    else if (this.object.crc32c !== null) this.#crc = extendCrc32c(this.#crc, chunk);
  }

  async updateFromFile(path: string): Promise<void> {
    for await (const chunk of createReadStream(path)) this.update(chunk as Buffer);
  }

  matches(): boolean {
    const { size, hasSize, md5, crc32c } = this.object;
    if (hasSize && this.size !== size) return false;
    if (md5 !== null) return this.#md5.copy().digest("base64") === md5;
    const crc = Buffer.alloc(4);
    crc.writeInt32BE(~this.#crc);
    return crc32c === null || crc.toString("base64") === crc32c;
  }
}

function extendCrc32c(start: number, bytes: Buffer): number {
  return bytes.reduce((crc, byte) => (CRC32C_TABLE[(crc ^ byte) & 0xff] ?? 0) ^ (crc >>> 8), start);
}
