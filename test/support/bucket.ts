import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { listPage } from "./bucketListing";
import { serve } from "./bucketServer";

export interface BucketRequest {
  kind: "list" | "describe" | "download";
  /** `<bucket>/<object>`, or `<bucket>/<prefix>` for a listing. */
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
}

/** A status to answer with, or a way to spoil the answer. `cut` and `stall` send half of the body. */
export type Fault = number | "reset" | "cut" | "stall" | "corrupt" | "empty-page" | { redirect: string };

interface PutOptions {
  /** Stores it with `Content-Encoding: gzip`. */
  gzip?: boolean;
  /** Lists it with this CRC32C and no MD5, as a composite object is. */
  crc32c?: string;
}

interface StoredBytes extends PutOptions {
  bytes: Buffer;
  generation: string;
  md5: string;
}

const CHUNK_BYTES = 64 << 10;

export async function startBucket(): Promise<Bucket> {
  const bucket = new Bucket();
  Object.assign(bucket, await serve((request, response) => bucket.answer(request, response)));
  return bucket;
}

/** A loopback server that speaks the JSON API of Google Cloud Storage. Paths start with the bucket's name. */
export class Bucket {
  /** The value for `STORAGE_EMULATOR_HOST`. */
  url = "";
  close = async (): Promise<void> => {};
  requests: BucketRequest[] = [];
  pageSize = 1000;
  latencyMs = 0;
  /** Shared by all downloads. */
  bytesPerSecond = Infinity;
  /** Makes the buckets private. */
  token: string | null = null;
  /** Acts like a proxy that drops `Accept-Encoding`. */
  alwaysInflates = false;
  /** Fields that listings leave out, as a plain emulator's do. */
  unlisted: string[] = [];
  /** Parameters that it takes no notice of. */
  ignored: string[] = [];
  /** Called before each answer. It may also change the bucket. */
  fault: (request: BucketRequest) => Fault | undefined = () => undefined;

  readonly #objects = new Map<string, StoredBytes>();
  readonly #buckets = new Set<string>();
  #sortedPaths: string[] | null = null;
  #generation = 1_700_000_000_000_000;
  #lineFreeAt = 0;

  put(path: string, content: string | Buffer, options: PutOptions = {}): void {
    const plain = typeof content === "string" ? Buffer.from(content) : content;
    const bytes = options.gzip ? gzipSync(plain) : plain;
    const md5 = createHash("md5").update(bytes).digest("base64");
    this.#objects.set(path, { ...options, bytes, md5, generation: String(this.#generation++) });
    this.#buckets.add(path.split("/")[0] ?? "");
    this.#sortedPaths = null;
  }

  putFolder(path: string, folder: string, options: PutOptions = {}): void {
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
      const file = join(entry.parentPath, entry.name);
      if (entry.isFile())
        this.put(`${path}/${relative(folder, file).replaceAll("\\", "/")}`, readFileSync(file), options);
    }
  }

  delete(path: string): void {
    this.#objects.delete(path);
    this.#sortedPaths = null;
  }

  /** The paths of the objects that were asked for, in order. */
  downloads(): string[] {
    return this.requests.filter((request) => request.kind === "download").map((request) => request.path);
  }

  async answer({ url = "", headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams: query } = new URL(url, this.url);
    const [, bucket = "", name] = /^(?:\/download)?\/storage\/v1\/b\/([^/]+)\/o(?:\/([^/]+))?$/.exec(pathname) ?? [];
    const kind = name === undefined ? "list" : query.get("alt") === "media" ? "download" : "describe";
    const path = `${bucket}/${name === undefined ? (query.get("prefix") ?? "") : decodeURIComponent(name)}`;
    const request: BucketRequest = { kind, path, query, headers };
    this.requests.push(request);
    for (const parameter of this.ignored) query.delete(parameter);
    if (this.latencyMs > 0) await sleep(this.latencyMs);

    const fault = this.fault(request);
    if (fault === "reset") return void response.destroy();
    if (typeof fault === "object") return void response.writeHead(302, { location: fault.redirect }).end();
    const status = typeof fault === "number" ? fault : this.#statusFor(request, bucket);
    if (status !== 200) return void response.writeHead(status).end(JSON.stringify({ error: { code: status } }));

    const object = this.#objects.get(path);
    if (object && kind === "download") return this.#download(object, headers, response, fault);
    const json = kind === "list" ? this.#list(bucket, query, fault === "empty-page") : this.#describe(path);
    response.setHeader("content-type", "application/json");
    return this.#send(response, Buffer.from(JSON.stringify(json)), fault === "corrupt" ? undefined : fault);
  }

  #statusFor({ kind, path, query, headers }: BucketRequest, bucket: string): number {
    if (headers.authorization !== undefined && headers.authorization !== `Bearer ${this.token}`) return 401;
    if (this.token !== null && headers.authorization === undefined) return 401;
    if (kind === "list") return this.#buckets.has(bucket) ? 200 : 404;
    const generation = this.#objects.get(path)?.generation;
    return generation !== undefined && (query.get("generation") ?? generation) === generation ? 200 : 404;
  }

  #list(bucket: string, query: URLSearchParams, isEmpty: boolean): object {
    this.#sortedPaths ??= [...this.#objects.keys()].sort();
    const { paths, prefixes, nextPageToken } = listPage(this.#sortedPaths, bucket, query, isEmpty ? 0 : this.pageSize);
    return {
      kind: "storage#objects",
      nextPageToken: (query.get("fields") ?? "nextPageToken").includes("nextPageToken") ? nextPageToken : undefined,
      prefixes: prefixes.length > 0 ? prefixes : undefined,
      items: paths.length > 0 ? paths.map((path) => this.#describe(path)) : undefined,
    };
  }

  #describe(path: string): object {
    const { bytes, generation, md5, crc32c, gzip } = this.#objects.get(path) ?? {};
    const fields = {
      name: path.slice(path.indexOf("/") + 1),
      size: String(bytes?.length),
      generation,
      updated: new Date(Number(generation) % 1e12).toISOString(),
      ...(crc32c ? { crc32c } : { md5Hash: md5 }),
      contentEncoding: gzip ? "gzip" : undefined,
    };
    return Object.fromEntries(Object.entries(fields).filter(([field]) => !this.unlisted.includes(field)));
  }

  #download(object: StoredBytes, headers: IncomingHttpHeaders, response: ServerResponse, fault?: Fault): Promise<void> {
    response.setHeader("x-goog-generation", object.generation);
    if (object.gzip && (this.alwaysInflates || !headers["accept-encoding"]?.includes("gzip"))) {
      // An inflated object has no length, and its range is ignored.
      return this.#send(response, gunzipSync(object.bytes), fault);
    }
    const { length } = object.bytes;
    const start = Number(/^bytes=(\d+)-$/.exec(headers.range ?? "")?.[1] ?? 0);
    if (object.gzip) response.setHeader("content-encoding", "gzip");
    if (headers.range !== undefined) {
      response.statusCode = start < length ? 206 : 416;
      response.setHeader("content-range", `bytes ${start < length ? `${start}-${length - 1}` : "*"}/${length}`);
    }
    response.setHeader("content-length", Math.max(0, length - start));
    return this.#send(response, object.bytes.subarray(start), fault);
  }

  async #send(response: ServerResponse, whole: Buffer, fault?: Fault): Promise<void> {
    let body = fault === "cut" || fault === "stall" ? whole.subarray(0, whole.length >> 1) : whole;
    if (fault === "corrupt") body = Buffer.from(whole.map((byte, index) => (index === 0 ? ~byte : byte)));
    response.flushHeaders();
    for (let offset = 0; offset < body.length && !response.destroyed; offset += CHUNK_BYTES) {
      const chunk = body.subarray(offset, offset + CHUNK_BYTES);
      this.#lineFreeAt = Math.max(this.#lineFreeAt, performance.now()) + (chunk.length / this.bytesPerSecond) * 1000;
      if (this.#lineFreeAt - performance.now() > 1) await sleep(this.#lineFreeAt - performance.now());
      await new Promise((written) => response.write(chunk, written));
    }
    // The pause lets the client read the first half before the connection goes.
    if (fault === "cut") await sleep(10).then(() => response.destroy());
    else if (fault !== "stall") response.end();
  }
}
