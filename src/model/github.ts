export interface GitHubOptions {
  /** The user's sign-in. `GITHUB_TOKEN` wins over it, and it is never sent to a host named in `GITHUB_API_URL`. */
  signIn?(): Promise<string | undefined>;
  /** What is about to be sent, and any wait for a rate limit. */
  onNotice?(sentence: string): void;
  signal?: AbortSignal;
}

export interface GitHubItem {
  number: number;
  title: string;
  url: string;
}

export interface KnownIssue extends GitHubItem {
  state: string;
  /** ISO 8601. */
  updated: string | null;
  /** Which of the two searches found it. */
  matches: ("test" | "reason")[];
}

interface GitHubAnswer {
  repository: string;
  /** Every address that was asked for. */
  sent: string[];
  /** What was cut, in whole sentences. */
  warnings: string[];
}

export interface KnownIssues extends GitHubAnswer {
  /** The words that were searched for. */
  phrases: { test: string; reason: string | null };
  /** Those that match both come first, then the open ones, then the latest. */
  issues: KnownIssue[];
}

export interface RangePulls extends GitHubAnswer {
  from: string;
  to: string;
  commits: number;
  /** The last to be merged first. */
  pulls: (GitHubItem & { commit: string })[];
}
