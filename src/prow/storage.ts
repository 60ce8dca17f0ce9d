import { FetchError } from "../model/fetchError";
import { shorten } from "../model/format";
import { s3NameOf } from "../model/remote";
import { type Http, readText, type Reply } from "./http";
import { parseJson, textAt } from "./json";
import { TransientError, withRetries } from "./retry";
import type { Dialect, Listing, ListingPage, ListQuery, ReadParsed, StoredObject } from "./stores/dialect";
import { parseXml, textOf } from "./stores/xml";

export type { Listing, ListQuery, StoredObject };

const REASON_LENGTH = 300;
const TOKEN_ADVICE = "Set a token from `gcloud auth print-access-token`, in the editor or in PROWLENS_GCS_TOKEN.";
const S3_ADVICE = "Only public S3 buckets are read. If it is not on Amazon, give its address in PROWLENS_S3_ENDPOINT.";

/** Content identifies a version best, since a copy of an object gets a new generation. */
export function versionOf({ md5, crc32c, generation, updated, size }: StoredObject): string {
  return `${md5 ?? `${crc32c} ${generation ?? updated}`} ${size}`;
}

/** Reads buckets, in Google Cloud Storage or in S3. */
export class Storage {
  readonly #privateBuckets = new Set<string>();

  constructor(
    private readonly http: Http,
    private readonly dialectOf: (bucket: string) => Dialect,
    /** For Google Cloud Storage only. */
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

  async *pages(bucket: string, query: ListQuery, signal?: AbortSignal): AsyncIterable<ListingPage> {
    const read: ReadParsed = (url, parse) =>
      this.retrying(async () => {
        const text = await this.#text(bucket, url, signal);
        const parsed = text === null ? null : await parse(text);
        if (parsed !== undefined) return parsed;
        const message = "The storage service's answer is not a listing. Check whether your network wants a sign-in.";
        throw new TransientError("network", message, { retries: 3 });
      }, signal);
    for await (const page of this.dialectOf(bucket).pages(query, read)) {
      yield page;
      if (page.isLast) return;
    }
    throw new FetchError("not-found", `There is no bucket named ${bucket}. Check the link.`);
  }

  /** The current version of an object, or null if there is none. A listing tells, as not every emulator has more. */
  async describe(bucket: string, name: string, signal?: AbortSignal): Promise<StoredObject | null> {
    const { objects } = await this.list(bucket, { prefix: name, delimiter: "/" }, signal);
    return objects.find((object) => object.name === name) ?? null;
  }

  /** Reads a small object whole, inflated if need be. Returns null if there is none. */
  async readText(bucket: string, name: string, signal?: AbortSignal): Promise<string | null> {
    const { url } = this.dialectOf(bucket).request(name, null);
    return this.retrying(() => this.#text(bucket, url, signal), signal);
  }

  /** Makes one try at the stored bytes of that very version. Returns null if the version is gone. */
  async open(
    { bucket, name, generation }: StoredObject,
    { offset, asksForGzip, signal }: { offset: number; asksForGzip: boolean; signal?: AbortSignal },
  ): Promise<Reply | null> {
    const request = this.dialectOf(bucket).request(name, generation);
    // Unless the request accepts gzip, the server inflates an encoded object, which voids range and checksum.
    const headers = {
      ...request.headers,
      ...(asksForGzip ? { "accept-encoding": "gzip" } : {}),
      ...(offset > 0 ? { range: `bytes=${offset}-` } : {}),
    };
    return this.#get(bucket, request.url, headers, signal);
  }

  retrying<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return withRetries(attempt, this.http.timing, signal);
  }

  async #text(bucket: string, url: string, signal?: AbortSignal): Promise<string | null> {
    const reply = await this.#get(bucket, url, { "accept-encoding": "gzip", "cache-control": "no-cache" }, signal);
    return reply && readText(reply);
  }

  /** A public bucket is read without the token, since an expired one would get the request refused. */
  async #get(
    bucket: string,
    url: string,
    headers: Record<string, string>,
    signal?: AbortSignal,
  ): Promise<Reply | null> {
    const token = this.#privateBuckets.has(bucket) ? await this.#checkedToken() : undefined;
    const reply = await this.http.get(url, { headers, token, signal });
    const { status } = reply;
    if (status === 200 || status === 206) return reply;
    if ([404, 412, 416].includes(status)) return reply.discard().then(() => null);
    const reason = await reasonIn(reply, token);
    if (status !== 401 && status !== 403)
      throw new FetchError("server", `The bucket ${bucket} answered with status ${status}${reason}. Check the link.`);
    if (s3NameOf(bucket) !== null)
      throw new FetchError("unsupported", `The bucket ${bucket} refused access${reason}. ${S3_ADVICE}`);
    if (token !== undefined || !(await this.#checkedToken()))
      throw refusal(bucket, status, reason, token !== undefined);
    this.#privateBuckets.add(bucket);
    return this.#get(bucket, url, headers, signal);
  }

  async #checkedToken(): Promise<string | undefined> {
    const token = (await this.token())?.trim().replace(/^Bearer +/i, "");
    if (!token || /^[!-~]+$/.test(token)) return token || undefined;
    throw new FetchError("private", `The storage token has spaces or other stray characters. ${TOKEN_ADVICE}`);
  }
}

/** A 403 need not mean that the bucket is private: its billing may be off, or the caller's country barred. */
function refusal(bucket: string, status: number, reason: string, hadToken: boolean): FetchError {
  if (status === 403 && reason !== "")
    return new FetchError("private", `The bucket ${bucket} refused access${reason}. If it is private: ${TOKEN_ADVICE}`);
  const cause = hadToken ? "is private and refused the token, which may have expired" : "is private";
  return new FetchError("private", `The bucket ${bucket} ${cause}${reason}. ${TOKEN_ADVICE}`);
}

/** The service's own words in brackets, or nothing. They name causes that the status does not. */
async function reasonIn(reply: Reply, token: string | undefined): Promise<string> {
  const body = await readText(reply);
  const xml = body.startsWith("<") ? await parseXml(body) : undefined;
  const plain = /^[<{]/.test(body) ? "" : body;
  const fromXml = ["Code", "Message", "Details", "Endpoint"].flatMap((name) => textOf(xml, name) ?? []).join(": ");
  const reason = (textAt(parseJson(body), "error", "message") ?? (fromXml || plain)).replace(/\s+/g, " ").trim();
  return reason === "" ? "" : ` (${shorten(token ? reason.replaceAll(token, "…") : reason, REASON_LENGTH)})`;
}
