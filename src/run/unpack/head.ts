import { closeSync, fstatSync, openSync, readSync } from "node:fs";

export const HEAD_BYTES = 4096;

/** A file's size, and enough of its bytes to tell what it is. */
export function readHead(file: string): { head: Buffer; size: number } {
  const descriptor = openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    const read = (position: number): Buffer => {
      const buffer = Buffer.alloc(HEAD_BYTES);
      return buffer.subarray(0, readSync(descriptor, buffer, 0, HEAD_BYTES, position));
    };
    const head = read(0);
    // A log that was truncated under its writer starts with a hole of zeros, and only its end shows that it is text.
    const isHole = size > HEAD_BYTES && head.every((byte) => byte === 0);
    return { head: isHole ? Buffer.concat([head, read(size - HEAD_BYTES)]) : head, size };
  } finally {
    closeSync(descriptor);
  }
}
