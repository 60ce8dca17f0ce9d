import Fuse from "fuse.js";

/** fuse.js is too slow for thousands of rows on every key, so it sees only the rows that look most like the query. */
const MAX_CANDIDATES = 120;
const MAX_FRAGMENTS = 12;
const MAX_FUZZY_WORDS = 6;

export interface Searchable {
  /** In lower case. */
  text: string;
  /** Lower-case ids that match only as they are written: a hex id with a typo is another id. */
  ids?: string;
}

/** The rows that hold every word of the query, in their own order, then those that do but for a typo, best first. */
export function fuzzyFilter<Row extends Searchable>(rows: readonly Row[], query: string, limit: number): Row[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const holdsAll = (row: Row): boolean => words.every((word) => row.text.includes(word) || row.ids?.includes(word));
  const exact: Row[] = [];
  const others: Row[] = [];
  for (const row of rows) {
    (holdsAll(row) ? exact : others).push(row);
    if (exact.length >= limit) return exact;
  }
  if (words.length === 0) return exact;

  const fuse = new Fuse(likeliest(others, words), {
    keys: ["text"],
    ignoreLocation: true,
    ignoreFieldNorm: true,
    // Two swapped letters count as two errors, and this lets them pass in a word of five.
    threshold: 0.4,
  });
  const everyWord = { $and: words.slice(0, MAX_FUZZY_WORDS).map((word) => ({ text: word })) };
  return [...exact, ...fuse.search(everyWord).map((result) => result.item)].slice(0, limit);
}

function likeliest<Row extends Searchable>(rows: Row[], words: string[]): Row[] {
  if (rows.length <= MAX_CANDIDATES) return rows;
  const fragments = fragmentsOf(words);
  const byShared: Row[][] = fragments.map(() => []);
  for (const row of rows) {
    let shared = 0;
    for (const fragment of fragments) if (row.text.includes(fragment)) shared++;
    const peers = byShared[shared - 1];
    if (peers && peers.length < MAX_CANDIDATES) peers.push(row);
  }
  return byShared.reverse().flat().slice(0, MAX_CANDIDATES);
}

/** Short pieces from all over the query. A typo spoils only those that it touches. */
function fragmentsOf(words: string[]): string[] {
  const all = words.flatMap((word) => {
    const size = word.length < 6 ? 2 : 3;
    return Array.from({ length: Math.max(1, word.length - size + 1) }, (_, at) => word.slice(at, at + size));
  });
  const stride = Math.ceil(all.length / MAX_FRAGMENTS);
  return all.filter((_, position) => (all.length - 1 - position) % stride === 0);
}
