import { compareText, getOrAdd } from "../../model/collections";
import type { KnownIssue, KnownIssues } from "../../model/github";
import { listAt, textAt, valueAt } from "../json";
import type { GitHubClient } from "./client";

const PAGE_SIZE = "50";
const MOST_ISSUES = 100;

/** The issues of a repository that hold a test's name, or the words of its failure. */
export async function searchIssues(
  client: GitHubClient,
  repository: string,
  phrases: KnownIssues["phrases"],
): Promise<KnownIssues> {
  const found = new Map<number, KnownIssue>();
  const warnings: string[] = [];
  for (const match of ["test", "reason"] as const) {
    const phrase = phrases[match];
    if (phrase === null) continue;
    const query = { q: `repo:${repository} is:issue "${phrase}"`, sort: "updated", per_page: PAGE_SIZE };
    let count = 0;
    for await (const { json, hasMore } of client.pages("/search/issues", query)) {
      const issues = listAt(json, "items").flatMap(toIssue);
      for (const issue of issues) getOrAdd(found, issue.number, () => issue).matches.push(match);
      if (valueAt(json, "incomplete_results") === true) warnings.push(`GitHub's search for the ${match} timed out.`);
      count += issues.length;
      if (!hasMore || (count < MOST_ISSUES && issues.length > 0)) continue;
      warnings.push(`More issues match the ${match} than the latest ${count} that are listed.`);
      break;
    }
  }
  const issues = [...found.values()].sort(
    (a, b) =>
      b.matches.length - a.matches.length ||
      Number(b.state === "open") - Number(a.state === "open") ||
      compareText(b.updated ?? "", a.updated ?? ""),
  );
  return { repository, phrases, issues, sent: client.sent, warnings };
}

function toIssue(item: unknown): KnownIssue[] {
  const number = valueAt(item, "number");
  if (typeof number !== "number") return [];
  const [title, url, state] = ["title", "html_url", "state"].map((field) => textAt(item, field) ?? "");
  return [
    {
      number,
      title: title ?? "",
      url: url ?? "",
      state: state ?? "",
      updated: textAt(item, "updated_at"),
      matches: [],
    },
  ];
}
