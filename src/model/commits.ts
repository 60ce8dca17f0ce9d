/** The page of a commit range. The names come from a run's files, so only plain ones make a link. */
export function compareUrl(repo: string, from: string, to: string): string | null {
  const isPlain = /^[\w-]+\/\w[\w.-]*$/.test(repo) && /^[\da-f]+$/.test(from + to);
  return isPlain ? `https://github.com/${repo}/compare/${from}...${to}` : null;
}
