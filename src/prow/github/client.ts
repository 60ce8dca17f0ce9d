import { setTimeout as sleep } from "node:timers/promises";
import { FetchError } from "../../model/fetchError";
import { formatMinute, shorten } from "../../model/format";
import type { GitHubOptions } from "../../model/github";
import { type Http, readText, type Reply } from "../http";
import { parseJson, textAt } from "../json";
import { withRetries } from "../retry";

export const GITHUB_API = "https://api.github.com";

const HEADERS = { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28" };
/** The limit on searches is by the minute, which is worth waiting for. The other is by the hour. */
const LONGEST_WAIT_MS = 65_000;
/** What GitHub asks for when a limit names no time. */
const DEFAULT_WAIT_MS = 60_000;
const MOST_WAITS = 2;

/** GitHub's REST API, asked one request at a time, as it wishes. */
export class GitHubClient {
  /** Every address that was asked for. */
  readonly sent: string[] = [];
  #pausedUntil = 0;

  constructor(
    private readonly http: Http,
    private readonly base: string,
    private readonly token: string | undefined,
    private readonly options: GitHubOptions,
  ) {}

  /** The pages of a resource. `hasMore` says whether another follows. */
  async *pages(path: string, query: Record<string, string>): AsyncIterable<{ json: unknown; hasMore: boolean }> {
    for (let url: string | undefined = `${this.base}${path}?${new URLSearchParams(query)}`; url !== undefined;) {
      const { json, reply } = await this.#read(url);
      const next: string | undefined = /<([^>]+)>;\s*rel="next"/.exec(reply.header("link") ?? "")?.[1];
      // The token must not follow a link to another host.
      url = next?.startsWith(`${this.base}/`) ? next : undefined;
      yield { json, hasMore: next !== undefined };
    }
  }

  async #read(url: string): Promise<{ json: unknown; reply: Reply }> {
    const { signal } = this.options;
    this.sent.push(url);
    for (let waits = 0; ; waits++) {
      await this.#waitForLimit(waits);
      const { json, reply } = await withRetries(
        async () => {
          const answer = await this.http.get(url, { headers: HEADERS, token: this.token, signal, expected: [429] });
          return { reply: answer, json: parseJson(await readText(answer)) };
        },
        this.http.timing,
        signal,
      );
      const message = textAt(json, "message") ?? "";
      const isLimited = reply.status === 429 || (reply.status === 403 && /rate limit/i.test(message));
      this.#pausedUntil = endOfLimit(reply) ?? (isLimited ? Date.now() + DEFAULT_WAIT_MS : 0);
      if (reply.status === 200 && json !== undefined) return { json, reply };
      if (!isLimited && !(reply.status === 403 && this.#pausedUntil > 0)) throw this.#refusal(reply.status, message);
    }
  }

  async #waitForLimit(waits: number): Promise<void> {
    const waitMs = Math.max(0, this.#pausedUntil - Date.now());
    if (waitMs > LONGEST_WAIT_MS || waits > MOST_WAITS) {
      const advice = this.token ? "" : " A sign-in, or GITHUB_TOKEN, raises the limit.";
      throw new FetchError(
        "server",
        `GitHub's rate limit is used up until ${formatMinute(this.#pausedUntil)}.${advice}`,
      );
    }
    if (waitMs === 0) return;
    this.options.onNotice?.(`Waiting ${Math.ceil(waitMs / 1000)} s for GitHub's rate limit.`);
    await sleep(waitMs, undefined, { signal: this.options.signal });
  }

  #refusal(status: number, message: string): FetchError {
    const reason = message === "" ? "" : ` (${shorten(message.replace(/\s+/g, " "), 200)})`;
    if (status === 401) return new FetchError("server", `GitHub refused the token${reason}. Renew or unset it.`);
    if (status !== 404 && status !== 422)
      return new FetchError("server", `GitHub answered with status ${status}${reason}.`);
    const advice = `Check the repository and its commits${this.token ? "" : "; a private one needs a token"}.`;
    return new FetchError("not-found", `GitHub does not have that${reason}. ${advice}`);
  }
}

/** When the next request may go, if the reply says that it must wait. */
function endOfLimit(reply: Reply): number | null {
  const asked = Number(reply.header("retry-after") ?? NaN);
  if (asked >= 0) return Date.now() + asked * 1000;
  return reply.header("x-ratelimit-remaining") === "0"
    ? Number(reply.header("x-ratelimit-reset")) * 1000 || null
    : null;
}
