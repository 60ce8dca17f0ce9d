/** The page of a commit range. The names come from a run's files, so only plain ones make a link. */
export function compareUrl(repo: string, from: string, to: string): string | null {
  const isPlain = isRepository(repo) && /^[\da-f]+$/.test(from + to);
  return isPlain ? `https://github.com/${repo}/compare/${from}...${to}` : null;
}

export function parseCompareUrl(link: string): { repository: string; from: string; to: string } | null {
  const [, repository, from, to] =
    /([\w-]+\/\w[\w.-]*)\/compare\/([\da-f]{7,40})\.{2,3}([\da-f]{7,40})\b/.exec(link) ?? [];
  return repository && from && to ? { repository, from, to } : null;
}

/** Whether the text is a plain `owner/name`. */
export function isRepository(text: string): boolean {
  return /^[\w-]+\/\w[\w.-]*$/.test(text);
}
