import { BlockList, isIP } from "node:net";
import { FetchError } from "../model/fetchError";
import type { LibrarySettings } from "../model/library";

/** The proxy for an address, or null to connect directly. The variables mean what they mean to curl and Go. */
export function proxyFor(url: URL, settings: LibrarySettings, env: NodeJS.ProcessEnv): string | null {
  const variable = (name: string): string | undefined => env[name] || env[name.toUpperCase()];
  const proxy = settings.proxy || variable(`${url.protocol.slice(0, -1)}_proxy`) || variable("all_proxy");
  const exceptions = [...(settings.noProxy ?? []), ...(variable("no_proxy") ?? "").split(/[\s,]+/)];
  if (!proxy || exceptions.some((exception) => covers(exception.toLowerCase(), url))) return null;

  const address = proxy.includes("://") ? proxy : `http://${proxy}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return address;
  // The value is not quoted, because it may hold a password.
  throw new FetchError(
    "settings",
    "The proxy is not an http:// or https:// address. Correct the editor's http.proxy setting, or HTTPS_PROXY.",
  );
}

/**
 * Whether VS Code's own choice of a proxy honours all that the user has set. It knows neither `ALL_PROXY`, nor subnets
 * among the exceptions, nor `http.proxyAuthorization`, and it ignores `NO_PROXY` once `http.noProxy` is set.
 */
export function platformSuffices(url: URL, settings: LibrarySettings, env: NodeJS.ProcessEnv): boolean {
  const proxy = proxyFor(url, settings, env);
  const known = settings.proxy || env.https_proxy || env.HTTPS_PROXY || env.http_proxy || env.HTTP_PROXY;
  return (
    settings.platformFindsProxy === true && (proxy === null ? !known : Boolean(known) && !settings.proxyAuthorization)
  );
}

function covers(exception: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (exception === "*" || exception === host) return true;
  if (exception.includes("/")) return isInSubnet(host, exception);
  const [, name, port] = /^(?:\*?\.)?\[?(.+?)\]?(?::(\d+))?$/.exec(exception) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  return name !== undefined && (host === name || host.endsWith(`.${name}`));
}

function isInSubnet(host: string, subnet: string): boolean {
  const [network = "", bits = ""] = subnet.split("/");
  const version = isIP(network);
  if (version === 0 || version !== isIP(host) || !/^\d+$/.test(bits) || Number(bits) > (version === 4 ? 32 : 128)) {
    return false;
  }
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(host, family);
}
