interface Page {
  /** With the bucket's name in front. */
  paths: string[];
  prefixes: string[];
  nextPageToken?: string;
}

/** One page of a listing, from the sorted paths of all objects. The token is the path to go on from. */
export function listPage(sortedPaths: string[], bucket: string, query: URLSearchParams, pageSize: number): Page {
  const inBucket = (key: string): string => `${bucket}/${query.get(key) ?? ""}`;
  const prefix = inBucket("prefix");
  const resumeAt = Buffer.from(query.get("pageToken") ?? "", "base64").toString();
  const from = [prefix, inBucket("startOffset"), resumeAt].sort().at(-1) ?? prefix;
  const glob = globToRegExp(query.get("matchGlob") ?? "**");
  const limit = Math.min(pageSize, Number(query.get("maxResults") ?? 1000));

  const page: Page = { paths: [], prefixes: [] };
  for (let index = firstAtOrAfter(sortedPaths, from); index < sortedPaths.length; index++) {
    const path = sortedPaths[index] ?? "";
    if (!path.startsWith(prefix) || (query.has("endOffset") && path >= inBucket("endOffset"))) break;
    const slash = query.has("delimiter") ? path.indexOf("/", prefix.length) : -1;
    const name = path.slice(bucket.length + 1, slash < 0 ? undefined : slash + 1);
    if (name === page.prefixes.at(-1) || !glob.test(name)) continue;
    if (page.paths.length + page.prefixes.length >= limit) {
      return { ...page, nextPageToken: Buffer.from(path).toString("base64") };
    }
    if (slash < 0) page.paths.push(path);
    else page.prefixes.push(name);
  }
  return page;
}

function firstAtOrAfter(sorted: string[], value: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? "") < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function globToRegExp(glob: string): RegExp {
  const source = glob.replace(/\*\*|[^\w/]/g, (token) => ({ "**": ".*", "*": "[^/]*" })[token] ?? `\\${token}`);
  return new RegExp(`^${source}$`, "s");
}
