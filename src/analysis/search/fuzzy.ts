import Fuse from "fuse.js";
import { sum } from "es-toolkit";
import { distinct } from "../../model/collections";
import { type TypedWord, typedWord } from "./typedWord";

/** fuse.js is too slow for thousands of rows on every key, so it sees only the rows that look most like the query. */
const MAX_CANDIDATES = 120;
const MAX_FRAGMENTS = 12;
const MAX_FUZZY_WORDS = 6;
/** What a match loses for each fault. Each outweighs all those after it. */
const COST = { typo: 32, notInName: 16, scattered: 8, midWord: 4, partOfName: 2, notPreferred: 1 };

export interface Searchable {
  /** What the row is called, in lower case. */
  name: string;
  /** The name, and whatever else the row may be found by, in lower case. */
  text: string;
  /** Lower-case ids that match only as they are written: a hex id with a typo is another id. */
  ids?: string;
}

/**
 * The rows that a query may mean, best first, and otherwise in their own order. Only when none holds every word, give
 * or take a typo, does it offer looser matches. `isPreferred` settles ties.
 */
export function fuzzyFilter<Row extends Searchable>(
  rows: readonly Row[],
  query: string,
  limit: number,
  isPreferred: (row: Row) => boolean = () => true,
): Row[] {
  const typed = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (typed.length === 0) return rows.slice(0, limit);
  const words = typed.map(typedWord);
  const byCost: Row[][] = [];
  for (const row of rows) {
    const cost = costOf(row, words);
    if (cost === undefined) continue;
    const peers = (byCost[cost + (isPreferred(row) ? 0 : COST.notPreferred)] ??= []);
    if (peers.length < limit) peers.push(row);
  }
  return (byCost.length > 0 ? byCost.flat() : looseMatches(rows, typed)).slice(0, limit);
}

/** Undefined when the row lacks a word. */
function costOf({ name, text, ids }: Searchable, words: TypedWord[]): number | undefined {
  const spellings: string[] = [];
  for (const word of words) {
    const spelling = ids?.includes(word.text) ? word.text : word.spellingIn(text);
    if (spelling === undefined) return undefined;
    spellings.push(spelling);
  }
  const typos = sum(words.map((word, at) => (word.text === spellings[at] ? 0 : COST.typo)));
  const isNamed = spellings.every((spelling) => name.includes(spelling) || ids?.includes(spelling));
  const phrase = spellings.join(" ");
  if (typos === 0 && (name === phrase || name.endsWith(`/${phrase}`))) return 0;
  const where = isNamed ? `${name}\n${ids ?? ""}` : text;
  return typos + (isNamed ? 0 : COST.notInName) + COST.partOfName + costOfPhrase(where, phrase);
}

/** A plural counts as the whole word. */
function costOfPhrase(text: string, phrase: string): number {
  let cost = COST.scattered;
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
    const around = `${text[at - 1] ?? ""}${text.slice(at + phrase.length).replace(/^s\b/, "")[0] ?? ""}`;
    if (!/[a-z\d]/.test(around)) return 0;
    cost = COST.midWord;
  }
  return cost;
}

function looseMatches<Row extends Searchable>(rows: readonly Row[], words: string[]): Row[] {
  const fuse = new Fuse(likeliest(rows, words), {
    keys: ["name", "text"],
    ignoreLocation: true,
    ignoreFieldNorm: true,
    threshold: 0.4,
  });
  const holding = (key: string): Row[] =>
    fuse.search({ $and: words.slice(0, MAX_FUZZY_WORDS).map((word) => ({ [key]: word })) }).map(({ item }) => item);
  return distinct([...holding("name"), ...holding("text")]);
}

function likeliest<Row extends Searchable>(rows: readonly Row[], words: string[]): readonly Row[] {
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
