import { createReadStream, createWriteStream } from "node:fs";
import { open, rename, rm, stat, truncate } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { Checksum } from "./checksum";
import type { Reply } from "./http";
import { TransientError } from "./retry";
import { type Storage, type StoredObject, versionOf } from "./storage";

export interface DownloadOptions {
  signal?: AbortSignal;
  /** How many of the object's stored bytes are on disk. */
  onBytes?(total: number): void;
}

/** What a try leaves in the file. It is `replaced` when that version of the object is no longer there. */
type Received = "plain" | "gzip" | "spoilt" | "replaced";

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
  let asksForGzip = object.gzipEncoded;
  const received = await storage.retrying(async () => {
    try {
      const outcome = await receive(storage, object, file, { ...options, asksForGzip });
      if (outcome !== "spoilt") return outcome;
      // A listing may keep quiet about the encoding, and then only the stored bytes can match it.
      asksForGzip = true;
      const message = `${JSON.stringify(object.name)} keeps failing its checksum. Try again later.`;
      throw new TransientError("server", message);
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
  options: DownloadOptions & { asksForGzip: boolean },
): Promise<Received> {
  let checksum = new Checksum(object);
  if (canResume(object) && (await stat(file)).size > 0) await checksum.updateFromFile(file);
  if (canResume(object) && checksum.matches()) return object.gzipEncoded ? "gzip" : "plain";
  if (checksum.size >= object.size) checksum = new Checksum(object);

  const reply = await storage.open(object, { ...options, offset: checksum.size });
  if (reply === null) return "replaced";
  if (object.generation !== null && (reply.header("x-goog-generation") ?? object.generation) !== object.generation) {
    await reply.discard();
    return "replaced";
  }
  if (reply.status !== 206) checksum = new Checksum(object);
  await writeBody(reply, file, checksum, options);

  const sentAsGzip = reply.header("content-encoding") === "gzip";
  // Without a size or a checksum anything matches, so only the reply says whether it was inflated.
  if (checksum.matches()) return sentAsGzip || (object.gzipEncoded && object.hasSize) ? "gzip" : "plain";
  if (sentAsGzip && (await matchesInflated(object, file))) return "gzip";
  if (!sentAsGzip && wasInflatedWhole(object, reply)) return "plain";

  const current = await storage.describe(object.bucket, object.name, options.signal);
  if (current?.generation !== object.generation || versionOf(current) !== versionOf(object)) return "replaced";
  if (checksum.size >= object.size) await truncate(file);
  return "spoilt";
}

/** With nothing to tell versions apart, the rest of a newer one could be joined to the start of an older. */
function canResume({ hasSize, generation, md5, crc32c }: StoredObject): boolean {
  return hasSize && (generation ?? md5 ?? crc32c) !== null;
}

/** A proxy may drop `Accept-Encoding`. The inflated object has no checksum, but a cut would have broken its framing. */
function wasInflatedWhole(object: StoredObject, reply: Reply): boolean {
  const isFramed = reply.header("transfer-encoding") !== undefined || reply.header("content-length") !== undefined;
  const isStoredAsGzip = object.gzipEncoded || reply.header("x-goog-stored-content-encoding") === "gzip";
  return isStoredAsGzip && reply.status === 200 && isFramed;
}

/** A server that compresses on the way lists the size and checksum of the inflated bytes. */
async function matchesInflated(object: StoredObject, file: string): Promise<boolean> {
  const checksum = new Checksum(object);
  const inflated = pipeline(createReadStream(file), createGunzip(), async (chunks: AsyncIterable<Buffer>) => {
    for await (const chunk of chunks) checksum.update(chunk);
  });
  return inflated.then(
    () => checksum.matches(),
    () => false,
  );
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
