import { addAbortListener } from "node:events";
import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";

/** Node gives each address of a host only 250 ms to answer, which a poor connection never meets. */
const ADDRESS_WAIT_MS = 2000;
const CONNECTING = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: ADDRESS_WAIT_MS };

export interface RawReply {
  statusCode: number;
  headers: Record<string, string | string[] | undefined>;
  /** The bytes as sent. */
  body: Readable;
}

/** Makes one GET request, and follows no redirect. */
export type Send = (url: URL, headers: Record<string, string>, signal?: AbortSignal) => Promise<RawReply>;

/**
 * Through undici, directly or by its proxy agent. Its `EnvHttpProxyAgent` would choose the proxy too, but knows neither
 * `ALL_PROXY` nor subnets in `NO_PROXY`.
 */
export async function sendByUndici(proxy: string | null, token: string | undefined, stallMs: number): Promise<Send> {
  const { Agent, Pool, ProxyAgent } = await import("undici");
  const dispatcher: Dispatcher =
    proxy === null
      ? new Agent(CONNECTING)
      : new ProxyAgent({
          uri: proxy,
          token,
          proxyTunnel: false,
          // A request's own timeouts do not cover its tunnel, for which undici would wait five minutes.
          clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: stallMs }),
        });
  return ({ origin, pathname, search }, headers, signal) =>
    new Promise((resolve, reject) => {
      // undici notices a signal only once it is connected, so a cancelled request would wait for a silent host.
      const listener = signal && addAbortListener(signal, () => reject(signal.reason as Error));
      const timeouts = { headersTimeout: stallMs, bodyTimeout: stallMs };
      void dispatcher
        .request({ method: "GET", origin, path: pathname + search, headers, signal, ...timeouts })
        .then(resolve, reject)
        .finally(() => listener?.[Symbol.dispose]());
    });
}

/**
 * Through Node's `https`, to which VS Code adds the system's proxy and certificates. It patches `fetch` too, but that
 * inflates a gzip-encoded object, which can then be neither checked nor resumed.
 */
export function sendByPlatform(stallMs: number): Send {
  return async (url, headers, signal) => {
    const { default: client } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
    return new Promise((resolve, reject) => {
      const stalled = (): Error => Object.assign(new Error("The host sent nothing."), { code: "ETIMEDOUT" });
      const request = client.get(url, { headers, signal, ...CONNECTING });
      // Until a proxy has opened its tunnel there is no socket, and so neither its timeout nor its error.
      const giveUp = (error: Error): void => {
        settle();
        request.destroy(error);
        reject(error);
      };
      const timer = setTimeout(() => giveUp(stalled()), stallMs);
      const listener = signal && addAbortListener(signal, () => giveUp(signal.reason as Error));
      const settle = (): void => {
        clearTimeout(timer);
        listener?.[Symbol.dispose]();
      };
      request.on("error", giveUp).on("response", (response) => {
        settle();
        request.setTimeout(stallMs, () => response.destroy(stalled()));
        resolve({ statusCode: response.statusCode ?? 0, headers: response.headers, body: response });
      });
    });
  };
}
