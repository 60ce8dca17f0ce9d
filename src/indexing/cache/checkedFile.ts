import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;

/** Stores JSON behind its checksum. No reader sees half of it. Returns whether it could be written. */
export function writeChecked(path: string, value: unknown): boolean {
  const body = Buffer.from(JSON.stringify(value));
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(body));
  const draft = `${path}.${randomUUID()}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, Buffer.concat([checksum, body]));
    renameSync(draft, path);
    return true;
  } catch {
    removeQuietly(draft);
    return false;
  }
}

/** Undefined means that the file is gone or damaged. */
export function readChecked(path: string): unknown {
  try {
    const stored = readFileSync(path);
    const body = stored.subarray(CHECKSUM_BYTES);
    return stored.readUInt32LE() === crc32(body) ? JSON.parse(body.toString()) : undefined;
  } catch {
    return undefined;
  }
}

export function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // Nothing depends on a cache file being gone.
  }
}
