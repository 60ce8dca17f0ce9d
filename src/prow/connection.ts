import { addAbortListener } from "node:events";
import type { Dispatcher } from "undici";

/** Node gives each address of a host only 250 ms to answer, which a poor connection never meets. */
const ADDRESS_WAIT_MS = 2000;

/** Connections to any host, made directly or through a proxy. */
export async function dispatcherFor(
  proxy: string | null,
  proxyAuthorization: string | undefined,
  stallMs: number,
): Promise<Dispatcher> {
  const { Agent, Pool, ProxyAgent } = await import("undici");
  if (proxy === null) return new Agent({ autoSelectFamily: true, autoSelectFamilyAttemptTimeout: ADDRESS_WAIT_MS });
  return new ProxyAgent({
    uri: proxy,
    token: proxyAuthorization,
    proxyTunnel: false,
    // A request's own timeouts do not cover its tunnel, for which undici would wait five minutes.
    clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: stallMs }),
  });
}

/** undici notices a signal only once it is connected, so a cancelled request would wait for a silent host. */
export function requestUntilAborted(
  dispatcher: Dispatcher,
  options: Dispatcher.RequestOptions & { signal?: AbortSignal },
): Promise<Dispatcher.ResponseData> {
  const { signal } = options;
  return new Promise((resolve, reject) => {
    const listener = signal && addAbortListener(signal, () => reject(signal.reason as Error));
    void dispatcher
      .request(options)
      .then(resolve, reject)
      .finally(() => listener?.[Symbol.dispose]());
  });
}
