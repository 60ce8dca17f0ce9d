import { createReadStream, createWriteStream } from "node:fs";
import { open, rename, rm, stat, truncate } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { Checksum } from "./checksum";
import type { Reply } from "./http";
import { TransientError } from "./retry";
import type { Storage, StoredObject } from "./storage";

export interface DownloadOptions {
  signal?: AbortSignal;
  /** How many of the object's stored bytes are on disk. */
  onBytes?(total: number): void;
}

/** What a download leaves in its file, or `replaced` when that version of the object is no longer there. */
type Received = "plain" | "gzip" | "replaced";

/**
 * Downloads one version of an object into a file that may hold its first bytes already, checks it and removes its
 * gzip encoding. Returns false if the object was replaced or deleted meanwhile.
 */
export async function download(
  storage: Storage,
  object: StoredObject,
  file: string,
  options: DownloadOptions,
): Promise<boolean> {
  let furthest = (await stat(file)).size;
  const received = await storage.retrying(async () => {
    try {
      return await receive(storage, object, file, options);
    } catch (error) {
      const { size } = await stat(file);
      if (error instanceof TransientError) error.madeProgress = size > furthest;
      furthest = Math.max(furthest, size);
      throw error;
    }
  }, options.signal);
  if (received === "gzip") await inflateInPlace(file, options.signal);
  return received !== "replaced";
}

async function receive(
  storage: Storage,
  object: StoredObject,
  file: string,
  options: DownloadOptions,
): Promise<Received> {
  let checksum = new Checksum(object);
  if ((await stat(file)).size > 0) await checksum.updateFromFile(file);
  if (checksum.matches()) return object.gzipEncoded ? "gzip" : "plain";
  if (checksum.size >= object.size) checksum = new Checksum(object);

  const reply = await storage.open(object, checksum.size, options.signal);
  if (reply === null) return "replaced";
  if (object.generation !== null && (reply.header("x-goog-generation") ?? object.generation) !== object.generation) {
    await reply.discard();
    return "replaced";
  }
  if (reply.status !== 206) checksum = new Checksum(object);
  await writeBody(reply, file, checksum, options);

  const sentAsGzip = reply.header("content-encoding") === "gzip";
  if (checksum.matches()) return object.gzipEncoded || sentAsGzip ? "gzip" : "plain";
  // A proxy may drop `Accept-Encoding`. The inflated object has no checksum, but a cut would have broken its framing.
  const isFramed = reply.header("transfer-encoding") !== undefined || reply.header("content-length") !== undefined;
  if (object.gzipEncoded && !sentAsGzip && reply.status === 200 && isFramed) return "plain";

  const current = await storage.describe(object.bucket, object.name, options.signal);
  if (current?.generation !== object.generation || current.md5 !== object.md5) return "replaced";
  if (checksum.size >= object.size) await truncate(file);
  throw new TransientError("server", `${JSON.stringify(object.name)} keeps failing its checksum. Try again later.`);
}

/** Each chunk is written before the next is read, so all that arrived before a cut is there to resume from. */
async function writeBody(reply: Reply, file: string, checksum: Checksum, options: DownloadOptions): Promise<void> {
  const handle = await open(file, checksum.size === 0 ? "w" : "a");
  try {
    for await (const chunk of reply.body) {
      await handle.writeFile(chunk);
      checksum.update(chunk);
      options.onBytes?.(checksum.size);
    }
  } finally {
    await handle.close();
  }
}

/** An object that claims the encoding but does not inflate stays as stored, so that none of it is lost. */
async function inflateInPlace(file: string, signal?: AbortSignal): Promise<void> {
  const inflated = `${file}.inflated`;
  try {
    await pipeline(createReadStream(file), createGunzip({ chunkSize: 1 << 16 }), createWriteStream(inflated), {
      signal,
    });
    await rename(inflated, file);
  } catch (error) {
    await rm(inflated, { force: true });
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw error;
  }
}
