import { readFile } from "node:fs/promises";
import { formatCount, messageOf } from "../../model/format";
import type { GitHubOptions } from "../../model/github";
import { blobUrl, type Caller, type FoundSource, type Revision, type SourceCandidate } from "../../model/source";
import type { GitHub } from "../github";
import { statementsIn } from "./statement";

/** Each costs one of the 60 requests an hour that GitHub gives without a token. */
const MOST_DOWNLOADS = 6;
const MOST_CANDIDATES = 20;
const FIT_ORDER: SourceCandidate["fit"][] = ["exact", "moved", "name"];

/**
 * The statement that wrote a line: among some files on disk, or else on GitHub at the run's commit. Without `github`,
 * nothing is sent.
 */
export async function findSource(
  caller: Caller,
  localFiles: readonly string[],
  github: GitHub | null,
  options: GitHubOptions = {},
): Promise<FoundSource> {
  const candidates: SourceCandidate[] = [];
  for (const path of likeliest(caller, localFiles)) {
    const statements = statementsIn(await readFile(path, "utf8"), caller);
    candidates.push(...statements.map((statement) => ({ ...statement, path, url: null })));
  }
  const notes: string[] = [];
  const isFound = (): boolean => candidates.some(({ fit }) => fit !== "name");
  if (!isFound() && caller.revisions.length === 0)
    notes.push("The run does not say which commit it ran, so GitHub was not asked.");
  for (const revision of caller.revisions) {
    if (isFound() || !github) break;
    try {
      candidates.push(...(await onGitHub(caller, revision, github, options, notes)));
    } catch (error) {
      options.signal?.throwIfAborted();
      notes.push(`${revision.repository} could not be read: ${messageOf(error)}`);
    }
  }

  const best = FIT_ORDER.find((fit) => candidates.some((candidate) => candidate.fit === fit));
  const fitting = candidates.filter(({ fit }) => fit === best);
  if (fitting.length > MOST_CANDIDATES)
    notes.push(`${formatCount(fitting.length - MOST_CANDIDATES, "more candidate")} left out.`);
  return { isSure: best !== "name" && fitting.length === 1, candidates: fitting.slice(0, MOST_CANDIDATES), notes };
}

async function onGitHub(
  caller: Caller,
  revision: Revision,
  github: GitHub,
  options: GitHubOptions,
  notes: string[],
): Promise<SourceCandidate[]> {
  const tree = await github.tree(revision, caller.path, options);
  const paths = likeliest(caller, tree.paths);
  const candidates: SourceCandidate[] = [];
  for (const path of paths.slice(0, MOST_DOWNLOADS)) {
    const url = blobUrl(revision, path.split("/").map(encodeURIComponent).join("/"));
    const statements = statementsIn(await tree.read(path), caller);
    const found = statements.map((statement) => ({ ...statement, path, url: `${url}#L${statement.line}` }));
    // The same name, line and words at the run's own commit leave no doubt.
    if (found[0]?.fit === "exact") return found;
    candidates.push(...found);
  }
  if (tree.isCut) notes.push(`GitHub lists only a part of ${revision.repository}.`);
  if (paths.length > MOST_DOWNLOADS)
    notes.push(
      `Of ${paths.length} files of that name in ${revision.repository}, the likeliest ${MOST_DOWNLOADS} were read.`,
    );
  return candidates;
}

/** The files whose path ends as the caller's does: those of its component first, and other people's code last. */
function likeliest({ path: end, hints }: Caller, paths: readonly string[]): string[] {
  const rank = (path: string): number =>
    Number(/(?:^|[/\\])(?:vendor|third_party)[/\\]/.test(path)) - hints.filter((hint) => path.includes(hint)).length;
  return paths
    .filter((path) => `/${path.replaceAll("\\", "/")}`.endsWith(`/${end}`))
    .sort((a, b) => rank(a) - rank(b) || a.length - b.length);
}
