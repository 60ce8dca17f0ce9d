import { finished } from "node:stream/promises";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { getOrAdd } from "../model/collections";
import { FetchError } from "../model/fetchError";
import type { LibrarySettings } from "../model/library";
import { type Send, sendByPlatform, sendByUndici } from "./connection";
import { platformSuffices, proxyFor } from "./proxy";
import { type Timing, TransientError, withRetries } from "./retry";

export interface Reply {
  status: number;
  header(name: string): string | undefined;
  /** The bytes as sent, never inflated. A cut or stalled body throws a `TransientError`. */
  body: AsyncIterable<Buffer>;
  discard(): Promise<void>;
}

interface RequestOptions {
  headers?: Record<string, string>;
  /** Goes to the first address's host only, never to another that it redirects to. */
  token?: string;
  /** Statuses that the caller deals with itself, though they are usually retried. */
  expected?: number[];
  signal?: AbortSignal;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const TRANSIENT_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
const MAX_REDIRECTS = 5;
const UNREACHABLE = /^(?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|EHOSTUNREACH)$/;

/** GET requests through the user's proxy, whose failures are errors that the user can act on. */
export class Http {
  readonly #senders = new Map<string, Promise<Send>>();
  readonly #hostsThatAnswered = new Set<string>();

  constructor(
    private readonly settings: () => LibrarySettings,
    private readonly env: NodeJS.ProcessEnv,
    readonly timing: Timing,
  ) {}

  /** Makes one try. A status that is worth a retry throws a `TransientError`. */
  async get(address: string, { headers, token, expected, signal }: RequestOptions): Promise<Reply> {
    let url = new URL(address);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const authorization: Record<string, string> =
        token && url.origin === new URL(address).origin ? { authorization: `Bearer ${token}` } : {};
      const reply = await this.#send(url, { "user-agent": "prowlens", ...headers, ...authorization }, signal);
      const location = REDIRECTS.has(reply.status) ? reply.header("location") : undefined;
      if (location === undefined && (!TRANSIENT_STATUSES.has(reply.status) || expected?.includes(reply.status)))
        return reply;
      await reply.discard();
      if (location === undefined) {
        const message = `${url.host} keeps answering with status ${reply.status}. Try again in a few minutes.`;
        throw new TransientError("server", message, { pauseMs: Number(reply.header("retry-after")) * 1000 || 0 });
      }
      if (!URL.canParse(location, url.href)) break;
      url = new URL(location, url);
    }
    throw new FetchError("server", `${url.host} redirects without end. Check whether your network wants a sign-in.`);
  }

  /** Reads a page with retries. Returns null unless the server has it. */
  page(address: string, signal?: AbortSignal): Promise<string | null> {
    const attempt = async (): Promise<string | null> => {
      // Deck's list of runs is long, and Deck compresses it when asked.
      const reply = await this.get(address, { headers: { "accept-encoding": "gzip" }, signal });
      if (reply.status === 200) return readText(reply);
      await reply.discard();
      if (reply.status !== 401 && reply.status !== 403) return null;
      const advice = "Use a link that names the bucket, such as the run's /view/gs/ link.";
      throw new FetchError("private", `${new URL(address).host} wants a sign-in. ${advice}`);
    };
    return withRetries(attempt, this.timing, signal);
  }

  async #send(url: URL, headers: Record<string, string>, signal?: AbortSignal): Promise<Reply> {
    const proxy = proxyFor(url, this.settings(), this.env);
    const send = await this.#senderFor(url, proxy);
    const explain = (error: unknown): unknown => (signal?.aborted ? signal.reason : this.#explain(error, url, proxy));
    try {
      const { statusCode, headers: received, body } = await send(url, headers, signal);
      this.#hostsThatAnswered.add(url.host);
      // A body can fail before anyone reads it. The reader then gets the error, which must not end the process.
      body.on("error", () => undefined);
      if (statusCode === 407) throw new Error("Proxy response (407)");
      return {
        status: statusCode,
        header: (name) => [received[name]].flat()[0],
        body: withErrorsExplained(body, explain),
        discard: () => finished(body.resume()).catch(() => undefined),
      };
    } catch (error) {
      throw explain(error);
    }
  }

  async #senderFor(url: URL, proxy: string | null): Promise<Send> {
    const settings = this.settings();
    if (platformSuffices(url, settings, this.env)) return sendByPlatform(this.timing.stallMs);
    const token = settings.proxyAuthorization || undefined;
    return getOrAdd(this.#senders, `${proxy} ${token}`, () => sendByUndici(proxy, token, this.timing.stallMs));
  }

  #explain(error: unknown, url: URL, proxy: string | null): FetchError {
    const { code = "no answer", message } = error as NodeJS.ErrnoException;
    const route = proxy === null ? url.host : `${url.host} through the proxy ${new URL(proxy).host}`;
    const refusal = /^Proxy\b.*\((4\d\d)\)/.exec(message)?.[1];
    if (refusal) {
      return new FetchError("network", `Cannot reach ${route}: status ${refusal}. Check the proxy's credentials.`);
    }
    if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
      const advice = "If your network inspects TLS, name its certificate in NODE_EXTRA_CA_CERTS.";
      return new FetchError("network", `Cannot trust the certificate of ${route} (${code}). ${advice}`);
    }
    const advice = "Check your network connection and proxy settings, then try again.";
    const isTimeout = /TIMEOUT|ETIMEDOUT/.test(code);
    if (!this.#hostsThatAnswered.has(url.host) && (isTimeout || UNREACHABLE.test(code))) {
      // Someone who is offline should hear so at once, whereas a connection that worked deserves patience.
      return new TransientError("network", `Cannot reach ${route} (${code}). ${advice}`, { retries: 2 });
    }
    return new TransientError("network", `Lost the connection to ${route} (${code}). ${advice}`);
  }
}

/** Reads a small reply whole. Its first bytes tell whether it is gzip better than its headers do. */
export async function readText(reply: Reply): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of reply.body) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  return (isGzip ? await promisify(gunzip)(bytes).catch(() => bytes) : bytes).toString();
}

async function* withErrorsExplained(
  body: AsyncIterable<Buffer>,
  explain: (error: unknown) => unknown,
): AsyncIterable<Buffer> {
  try {
    yield* body;
  } catch (error) {
    throw explain(error);
  }
}
