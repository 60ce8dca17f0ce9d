import { FetchError } from "../model/fetchError";
import { shorten } from "../model/format";
import { type Http, readText, type Reply } from "./http";
import { listAt, parseJson, textAt, valueAt } from "./json";
import { TransientError, withRetries } from "./retry";

/** One version of an object. The size and checksums describe it as stored, which may be gzip-encoded. */
export interface StoredObject {
  bucket: string;
  name: string;
  size: number;
  /** False if an emulator lists no size, which then counts as 0. */
  hasSize: boolean;
  generation: string | null;
  updated: string | null;
  md5: string | null;
  crc32c: string | null;
  gzipEncoded: boolean;
}

export interface Listing {
  objects: StoredObject[];
  /** Whole paths, each ending in `/`. Only a listing with a delimiter has them. */
  folders: string[];
}

export interface ListQuery {
  prefix: string;
  delimiter?: "/";
  /** Emulators may ignore the bounds and the glob, so callers filter again. */
  startOffset?: string;
  endOffset?: string;
  matchGlob?: string;
  maxResults?: string;
}

const FIELDS = "kind,nextPageToken,prefixes,items(name,size,generation,updated,contentEncoding,md5Hash,crc32c)";

/** Content identifies a version best, since a copy of an object gets a new generation. */
export function versionOf({ md5, crc32c, generation, updated, size }: StoredObject): string {
  return `${md5 ?? `${crc32c} ${generation ?? updated}`} ${size}`;
}

/** Reads buckets through the JSON API of Google Cloud Storage. */
export class Storage {
  readonly #privateBuckets = new Set<string>();

  constructor(
    private readonly http: Http,
    private readonly emulatorHost: string | undefined,
    private readonly token: () => Promise<string | undefined>,
  ) {}

  async list(bucket: string, query: ListQuery, signal?: AbortSignal): Promise<Listing> {
    const listing: Listing = { objects: [], folders: [] };
    for await (const page of this.pages(bucket, query, signal)) {
      listing.objects.push(...page.objects);
      listing.folders.push(...page.folders);
    }
    return listing;
  }

  /** A page can be short or empty anywhere in a listing. Only the lack of a token ends it. */
  async *pages(bucket: string, query: ListQuery, signal?: AbortSignal): AsyncIterable<Listing & { isLast: boolean }> {
    let pageToken: string | null = null;
    do {
      const search = new URLSearchParams({ ...query, fields: FIELDS, ...(pageToken ? { pageToken } : {}) });
      const page = await this.#json(bucket, `?${search.toString().replaceAll("+", "%20")}`, signal);
      if (page === null) throw new FetchError("not-found", `There is no bucket named ${bucket}. Check the link.`);
      pageToken = textAt(page, "nextPageToken");
      yield {
        objects: listAt(page, "items").flatMap((item) => toObject(bucket, item) ?? []),
        folders: listAt(page, "prefixes").filter((folder) => typeof folder === "string"),
        isLast: pageToken === null,
      };
    } while (pageToken);
  }

  /** The current version of an object, or null if there is none. A listing tells, as not every emulator has more. */
  async describe(bucket: string, name: string, signal?: AbortSignal): Promise<StoredObject | null> {
    const { objects } = await this.list(bucket, { prefix: name, delimiter: "/" }, signal);
    return objects.find((object) => object.name === name) ?? null;
  }

  /** Reads a small object whole, inflated if need be. Returns null if there is none. */
  async readText(bucket: string, name: string, signal?: AbortSignal): Promise<string | null> {
    const resource = `/${encodeURIComponent(name)}?alt=media`;
    return this.retrying(() => this.#text(bucket, resource, signal), signal);
  }

  /** Makes one try at the stored bytes of that very version. Returns null if the version is gone. */
  async open(
    object: StoredObject,
    { offset, asksForGzip, signal }: { offset: number; asksForGzip: boolean; signal?: AbortSignal },
  ): Promise<Reply | null> {
    const version = object.generation ? `&generation=${encodeURIComponent(object.generation)}` : "";
    // Unless the request accepts gzip, the server inflates an encoded object, which voids range and checksum.
    const headers = {
      ...(asksForGzip ? { "accept-encoding": "gzip" } : {}),
      ...(offset > 0 ? { range: `bytes=${offset}-` } : {}),
    };
    return this.#get(object.bucket, `/${encodeURIComponent(object.name)}?alt=media${version}`, headers, signal);
  }

  retrying<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return withRetries(attempt, this.http.timing, signal);
  }

  #json(bucket: string, resource: string, signal?: AbortSignal): Promise<unknown> {
    return this.retrying(async () => {
      const text = await this.#text(bucket, resource, signal);
      const json = text === null ? null : parseJson(text);
      if (json !== undefined) return json;
      const message = "The storage service's answer is not JSON. Check whether your network wants a sign-in.";
      throw new TransientError("network", message, { retries: 3 });
    }, signal);
  }

  async #text(bucket: string, resource: string, signal?: AbortSignal): Promise<string | null> {
    const reply = await this.#get(bucket, resource, { "accept-encoding": "gzip", "cache-control": "no-cache" }, signal);
    return reply && readText(reply);
  }

  /** A public bucket is read without the token, since an expired one would get the request refused. */
  async #get(
    bucket: string,
    resource: string,
    headers: Record<string, string>,
    signal?: AbortSignal,
  ): Promise<Reply | null> {
    const token = this.#privateBuckets.has(bucket) ? await this.#checkedToken() : undefined;
    const url = `${this.#baseUrl()}/b/${encodeURIComponent(bucket)}/o${resource}`;
    const reply = await this.http.get(url, { headers, token, signal });
    if (reply.status === 200 || reply.status === 206) return reply;
    const isGone = [404, 412, 416].includes(reply.status);
    if (!isGone && reply.status !== 401 && reply.status !== 403) throw await rejection(bucket, reply);
    await reply.discard();
    if (isGone) return null;
    if (token !== undefined || !(await this.#checkedToken())) throw refusal(bucket, token !== undefined);
    this.#privateBuckets.add(bucket);
    return this.#get(bucket, resource, headers, signal);
  }

  async #checkedToken(): Promise<string | undefined> {
    const token = (await this.token())?.trim().replace(/^Bearer +/i, "");
    if (!token || /^[!-~]+$/.test(token)) return token || undefined;
    throw new FetchError("private", `The storage token has spaces or other stray characters. ${TOKEN_ADVICE}`);
  }

  #baseUrl(): string {
    const host = this.emulatorHost?.trim().replace(/(?:\/storage\/v1)?\/*$/, "") || "https://storage.googleapis.com";
    const url = `${host.includes("://") ? host : `http://${host}`}/storage/v1`;
    if (/^https?:/.test(url) && URL.canParse(url)) return url;
    throw new FetchError("settings", "STORAGE_EMULATOR_HOST is neither host:port nor a URL. Correct or unset it.");
  }
}

const TOKEN_ADVICE = "Set a token from `gcloud auth print-access-token`, in the editor or in PROWLENS_GCS_TOKEN.";

function refusal(bucket: string, hadToken: boolean): FetchError {
  const cause = hadToken ? "is private and refused the token, which may have expired" : "is private";
  return new FetchError("private", `The bucket ${bucket} ${cause}. ${TOKEN_ADVICE}`);
}

/** The service's own words name causes that the status does not, such as a bucket whose requester pays. */
async function rejection(bucket: string, reply: Reply): Promise<FetchError> {
  const reason = textAt(parseJson(await readText(reply)), "error", "message");
  const detail = reason === null ? "" : ` (${shorten(reason.replace(/\s+/g, " "), 200)})`;
  return new FetchError(
    "server",
    `The bucket ${bucket} answered with status ${reply.status}${detail}. Check the link.`,
  );
}

function toObject(bucket: string, item: unknown): StoredObject | null {
  const name = textAt(item, "name");
  if (name === null) return null;
  return {
    bucket,
    name,
    size: Number(valueAt(item, "size")) || 0,
    hasSize: valueAt(item, "size") !== undefined,
    generation: textAt(item, "generation"),
    updated: textAt(item, "updated"),
    md5: textAt(item, "md5Hash"),
    crc32c: textAt(item, "crc32c"),
    gzipEncoded: textAt(item, "contentEncoding") === "gzip",
  };
}
