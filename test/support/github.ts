import { type LoopbackServer, serve } from "./bucketServer";

export interface GitHubStandIn extends LoopbackServer {
  requests: { url: URL; authorization: string | undefined }[];
  issues: { number: number; title: string; body: string; state: string }[];
  /** The messages of a range's commits, oldest first. Each is the parent of the next. */
  commits: string[];
  pageSize: number;
  /** Sent, one for each request, before any real answer. */
  refusals: { status: number; message: string; headers?: Record<string, string> }[];
}

const HOME = "https://github.com/example/project";
/** The pull request of any commit that is looked up. */
export const REBASED_PULL = 900;

/** Serves GitHub's issue search, its comparison of commits and a commit's pull requests, a page at a time. */
export async function startGitHub(): Promise<GitHubStandIn> {
  const server = await serve(({ url: path = "", headers }, response) => {
    const url = new URL(path, github.url);
    github.requests.push({ url, authorization: headers.authorization });
    const refusal = github.refusals.shift();
    if (refusal) return response.writeHead(refusal.status, refusal.headers).end(JSON.stringify(refusal));

    const { field, items } = resourceAt(github, url);
    const [page, next] = [Number(url.searchParams.get("page") ?? 1), new URL(url)];
    next.searchParams.set("page", String(page + 1));
    if (page * github.pageSize < items.length) response.setHeader("link", `<${next.href}>; rel="next"`);
    const shown = items.slice((page - 1) * github.pageSize, page * github.pageSize);
    return response.end(JSON.stringify(field ? { [field]: shown } : shown));
  });
  const github: GitHubStandIn = {
    ...server,
    requests: [],
    issues: [],
    commits: ["Merge pull request #41 from someone/pleg\n\nTurn EventedPLEG on", "Fix a typo (#42)"],
    pageSize: 100,
    refusals: [],
  };
  return github;
}

function resourceAt({ issues, commits }: GitHubStandIn, url: URL): { field?: string; items: object[] } {
  if (url.pathname === "/search/issues") {
    const phrase = /"(.*)"/.exec(url.searchParams.get("q") ?? "")?.[1] ?? "";
    const items = issues
      .filter(({ title, body }) => `${title}\n${body}`.includes(phrase))
      .map((issue) => ({ ...issue, html_url: `${HOME}/issues/${issue.number}`, updated_at: "2026-01-06T10:00:00Z" }));
    return { field: "items", items };
  }
  if (url.pathname.includes("/compare/")) {
    const items = commits.map((message, at) => ({
      sha: `c${at}`,
      parents: [{ sha: `c${at - 1}` }],
      commit: { message },
    }));
    return { field: "commits", items };
  }
  const html_url = `${HOME}/pull/${REBASED_PULL}`;
  return { items: [{ number: REBASED_PULL, title: "Rebased", html_url, merged_at: "2026-01-06T10:00:00Z" }] };
}
