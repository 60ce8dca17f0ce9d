import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { buf as crc32c } from "crc-32/crc32c";
import type { StoredObject } from "./storage";

/** Checks bytes against an object's size and its MD5, or its CRC32C where it has no MD5, as a composite one has not. */
export class Checksum {
  readonly #md5 = createHash("md5");
  #crc = 0;
  size = 0;

  constructor(private readonly object: StoredObject) {}

  update(chunk: Buffer): void {
    this.size += chunk.length;
    if (this.object.md5 !== null) this.#md5.update(chunk);
    else if (this.object.crc32c !== null) this.#crc = crc32c(chunk, this.#crc);
  }

  async updateFromFile(path: string): Promise<void> {
    for await (const chunk of createReadStream(path)) this.update(chunk as Buffer);
  }

  matches(): boolean {
    const { size, hasSize, md5, crc32c: expected } = this.object;
    if (hasSize && this.size !== size) return false;
    if (md5 !== null) return this.#md5.copy().digest("base64") === md5;
    const crc = Buffer.alloc(4);
    crc.writeInt32BE(this.#crc);
    return expected === null || crc.toString("base64") === expected;
  }
}
