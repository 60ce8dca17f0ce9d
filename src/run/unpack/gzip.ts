import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { causeOf, codeOf } from "../errors";
import { LIMITS } from "../limits";
import { type Budget, requirePlausible } from "./budget";
import { isGzip } from "./fileKind";
import { HEAD_BYTES } from "./head";

interface Peeked {
  head: Buffer;
  /** Everything, the head included. A reader that stops early calls `return`, which closes the file. */
  chunks: AsyncGenerator<Buffer, void>;
}

const CHUNK_BYTES = 64 * 1024;

/** A file's bytes with every layer of gzip removed: uploaders compress files that already are. */
export async function readUnpacked(file: string, onDamage: (reason: string) => void, budget?: Budget): Promise<Peeked> {
  const packed = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  async function* metered(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let bytes = 0;
    for await (const chunk of chunks) {
      // Gzip does not state its size. Going by what has been read so far stops a bomb at its start.
      requirePlausible((bytes += chunk.length), packed.bytesRead);
      budget?.spend(chunk.length);
      yield chunk;
    }
  }
  let stream = await peek(packed);
  for (let layers = 1; isGzip(stream.head); layers++) {
    if (layers > LIMITS.nesting) {
      await stream.chunks.return();
      throw new Error(`it is gzipped more than ${LIMITS.nesting} times over`);
    }
    stream = await peek(metered(gunzip(stream.chunks, onDamage)));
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

/** `zlib` does the work. It alone would lose what precedes a cut, and a cut log is common after a timeout. */
async function* gunzip(source: AsyncIterable<Buffer>, onDamage: (reason: string) => void): AsyncGenerator<Buffer> {
  const inflater = pipeline(source, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  try {
    yield* inflater as AsyncIterable<Buffer>;
  } catch (error) {
    if (!codeOf(error).startsWith("Z_")) throw error;
    // Iteration ends with what is buffered unread, and the last lines of a cut log matter most.
    for (let rest; (rest = inflater.read() as Buffer | null);) yield rest;
    if (codeOf(error) === "Z_BUF_ERROR") onDamage("The gzip data is cut short. What comes before the cut was read.");
    else onDamage(`The gzip data is damaged (${causeOf(error)}). What comes before the damage was read.`);
  }
}
