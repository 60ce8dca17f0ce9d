import { uniqBy } from "es-toolkit";
import { formatCount } from "../../model/format";
import type { RangePulls } from "../../model/github";
import { listAt, textAt, valueAt } from "../json";
import type { GitHubClient } from "./client";

const MOST_COMMITS = 1000;
/** Each costs a request, and an anonymous caller has 60 an hour. */
const MOST_LOOKUPS = 15;
const MERGE = /^Merge pull request #(?<number>\d+) .*\n*(?<title>.*)/;
const SQUASH = /^(?<title>.*) \(#(?<number>\d+)\)(?:\n|$)/;

type Pull = RangePulls["pulls"][number];

/** The pull requests that were merged between two commits. */
export async function pullsBetween(
  client: GitHubClient,
  { repository, from, to }: Pick<RangePulls, "repository" | "from" | "to">,
): Promise<RangePulls> {
  const commits: unknown[] = [];
  const warnings: string[] = [];
  for await (const page of client.pages(`/repos/${repository}/compare/${from}...${to}`, { per_page: "100" })) {
    commits.push(...listAt(page.json, "commits"));
    if (!page.hasMore || (commits.length < MOST_COMMITS && listAt(page.json, "commits").length > 0)) continue;
    warnings.push(`Only the range's first ${formatCount(commits.length, "commit")} were read.`);
    break;
  }

  const pulls: Pull[] = [];
  let unnamed = 0;
  for (const commit of mainLine(commits)) {
    const named = namedIn(repository, commit);
    if (named) pulls.push(named);
    else if (++unnamed <= MOST_LOOKUPS) pulls.push(...(await pullsHolding(client, repository, commit)));
  }
  if (unnamed > MOST_LOOKUPS)
    warnings.push(
      `Not looked up: ${formatCount(unnamed - MOST_LOOKUPS, "commit")} whose message names no pull request.`,
    );
  const distinctPulls = uniqBy(pulls, ({ number }) => number);
  return { repository, from, to, commits: commits.length, pulls: distinctPulls, sent: client.sent, warnings };
}

/** The branch's own commits, newest first. Those that a merge brought belong to that merge's pull request. */
function mainLine(commits: unknown[]): unknown[] {
  const unvisited = new Map(commits.map((commit) => [textAt(commit, "sha"), commit]));
  const line: unknown[] = [];
  for (let sha = textAt(commits.at(-1), "sha"); sha !== null && unvisited.has(sha);) {
    const commit = unvisited.get(sha);
    unvisited.delete(sha);
    line.push(commit);
    sha = textAt(commit, "parents", "0", "sha");
  }
  return line;
}

function namedIn(repository: string, commit: unknown): Pull | null {
  const message = textAt(commit, "commit", "message") ?? "";
  const { number, title = "" } = (MERGE.exec(message) ?? SQUASH.exec(message))?.groups ?? {};
  const sha = textAt(commit, "sha") ?? "";
  const home = textAt(commit, "html_url")?.replace(/\/commit\/\w+$/, "") ?? `https://github.com/${repository}`;
  return number === undefined ? null : { number: Number(number), title, url: `${home}/pull/${number}`, commit: sha };
}

/** A rebase leaves no trace in the message. */
async function pullsHolding(client: GitHubClient, repository: string, commit: unknown): Promise<Pull[]> {
  const sha = textAt(commit, "sha") ?? "";
  const pulls: Pull[] = [];
  for await (const { json } of client.pages(`/repos/${repository}/commits/${encodeURIComponent(sha)}/pulls`, {})) {
    for (const pull of listAt(json).filter((one) => textAt(one, "merged_at") !== null)) {
      const [title, url] = [textAt(pull, "title") ?? "", textAt(pull, "html_url") ?? ""];
      pulls.push({ number: Number(valueAt(pull, "number")), title, url, commit: sha });
    }
  }
  return pulls;
}
