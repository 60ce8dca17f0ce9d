import { isRepository, parseCompareUrl } from "../model/commits";
import { FetchError } from "../model/fetchError";
import type { GitHubOptions, KnownIssues, RangePulls } from "../model/github";
import type { FailureShortcuts } from "../model/issue";
import type { Revision } from "../model/source";
import { GITHUB_API, GitHubClient } from "../prow/github/client";
import { searchIssues } from "../prow/github/issues";
import { pullsBetween } from "../prow/github/pulls";
import { type Tree, treeAt } from "../prow/github/tree";
import type { Http } from "../prow/http";

/** What GitHub is asked, and only when the user asks. Each question first says what it will send. */
export class GitHub {
  constructor(
    private readonly http: Http,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  async issues(repository: string, failure: FailureShortcuts, options: GitHubOptions = {}): Promise<KnownIssues> {
    if (!isRepository(repository))
      throw new FetchError("settings", `${JSON.stringify(repository)} is not a repository. Write it as owner/name.`);
    const phrases = { test: failure.searchPhrase, reason: failure.reasonPhrase };
    const words = [phrases.test, phrases.reason].flatMap((phrase) => (phrase === null ? [] : `"${phrase}"`));
    const client = await this.#client(`a search of ${repository} for ${words.join(" and ")}`, options);
    return searchIssues(client, repository, phrases);
  }

  /** `link` is a range's page, as a history gives it. */
  async pulls(link: string, options: GitHubOptions = {}): Promise<RangePulls> {
    const range = parseCompareUrl(link);
    if (range === null)
      throw new FetchError(
        "bad-link",
        "That is not a range of commits. Give a link like github.com/org/repo/compare/a1b2c3d...e4f5a6b.",
      );
    return pullsBetween(
      await this.#client(`the commits ${range.from} and ${range.to} of ${range.repository}`, options),
      range,
    );
  }

  /** A repository's files at a commit, for finding those that are called `name`. */
  async tree(revision: Revision, name: string, options: GitHubOptions = {}): Promise<Tree> {
    const what = `a request for the files named ${name} in ${revision.repository} at ${revision.ref}`;
    return treeAt(await this.#client(what, options), revision);
  }

  async #client(what: string, options: GitHubOptions): Promise<GitHubClient> {
    const base = this.env.GITHUB_API_URL?.trim().replace(/\/+$/, "") || GITHUB_API;
    if (!/^https?:/.test(base) || !URL.canParse(base))
      throw new FetchError("settings", "GITHUB_API_URL is not an http:// or https:// address. Correct or unset it.");
    const given = this.env.GITHUB_TOKEN?.trim();
    if (given && !/^[!-~]+$/.test(given))
      throw new FetchError("settings", "GITHUB_TOKEN has spaces or other stray characters. Correct or unset it.");
    const token = given || (base === GITHUB_API ? await options.signIn?.() : undefined);
    const how = given ? "with GITHUB_TOKEN" : token ? "with your GitHub sign-in" : "anonymously";
    options.onNotice?.(`Sending to ${new URL(base).host}, ${how}: ${what}.`);
    return new GitHubClient(this.http, base, token, options);
  }
}
