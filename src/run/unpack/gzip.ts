import { createReadStream } from "node:fs";
import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { causeOf, codeOf } from "../errors";
import { LIMITS } from "../limits";
import { HEAD_BYTES } from "./head";

interface Peeked {
  head: Buffer;
  /** Everything, the head included. A reader that stops early calls `return`, which closes the file. */
  chunks: AsyncGenerator<Buffer, void>;
}

/** What one piece inflates to is held in memory, and that can be a thousand times its size. */
const PIECE_BYTES = 64 * 1024;

export function isGzip(head: Buffer): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** A file's bytes with every layer of gzip removed: uploaders compress files that already are. */
export async function readUnpacked(file: string, onDamage: (reason: string) => void): Promise<Peeked> {
  let stream = await peek(createReadStream(file, { highWaterMark: 4 * PIECE_BYTES }));
  for (let layers = 1; isGzip(stream.head); layers++) {
    if (layers > LIMITS.nesting) {
      await stream.chunks.return();
      throw new Error(`it is gzipped more than ${LIMITS.nesting} times over`);
    }
    stream = await peek(gunzip(stream.chunks, onDamage));
  }
  return stream;
}

async function peek(source: AsyncIterable<Buffer>): Promise<Peeked> {
  async function* headThenRest(): AsyncGenerator<Buffer, void> {
    let held: Buffer | null = Buffer.alloc(0);
    for await (const chunk of source) {
      if (held === null) {
        yield chunk;
        continue;
      }
      held = Buffer.concat([held, chunk]);
      if (held.length < HEAD_BYTES) continue;
      yield held.subarray(0, HEAD_BYTES);
      yield held;
      held = null;
    }
    if (held !== null) yield* [held, held];
  }
  const chunks = headThenRest();
  return { head: (await chunks.next()).value ?? Buffer.alloc(0), chunks };
}

/** A stream pipeline would drop what it has buffered on an error, and the last lines of a cut log matter most. */
async function* gunzip(source: AsyncIterable<Buffer>, onDamage: (reason: string) => void): AsyncGenerator<Buffer> {
  const inflater = createGunzip({ chunkSize: PIECE_BYTES });
  const output: Buffer[] = [];
  inflater.on("data", (chunk: Buffer) => output.push(chunk));
  const ended = finished(inflater, { writable: false }).catch((error: unknown) => error);
  try {
    for await (const chunk of source) {
      for (let at = 0; at < chunk.length && !inflater.destroyed; at += PIECE_BYTES) {
        await new Promise<void>((resolve) => {
          const done = (): void => {
            inflater.off("close", done);
            resolve();
          };
          inflater.once("close", done).write(chunk.subarray(at, at + PIECE_BYTES), done);
        });
        yield* output.splice(0);
      }
      if (inflater.destroyed) break;
    }
    inflater.end();
    const error = await ended;
    yield* output.splice(0);
    if (codeOf(error) === "Z_BUF_ERROR") onDamage("The gzip data is cut short. What comes before the cut was read.");
    else if (error) onDamage(`The gzip data is damaged (${causeOf(error)}). What comes before the damage was read.`);
  } finally {
    inflater.destroy();
  }
}
