import { cutAtWord, withoutBulk } from "../../failures/words/cut";
import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { Clue } from "../clues/clue";
import { errorIn, hasFaultWords, headlineOf, isVague, reasonIn, withoutLooseQuote } from "../clues/reason";
import { MAX_TITLE_LENGTH } from "./title";

/** Less of a reason than this is not worth adding to a signature's words. */
const LEAST_ROOM = 30;
/** The scheduler puts commas between its counts of nodes. */
const CLAUSE_END = /: |, (?=\d+ )/;
const COUNT = /^\d+ /;
/** A pod that is meant for some nodes is refused by the others, which is not why it waits. */
const BY_DESIGN = /node affinity|node selector|NodeAffinity|\{node-role/;
/** What a clause keeps of brackets that began or end in another, and the last one's full stop. */
const LOOSE_ENDS = /^\[(?!.*\])|\s*\([^)]*$|\.$/g;
/** A pattern that ends in one of these, or in the call and path that met it, has its point before it. */
const COMMON_ERRNO = /no such file|permission denied|^\w+ \//;
/** The plain words that a wrapped error ends in. */
const ERRNO = /: ([a-z ]+)$/;
/** Words of four letters or more, by their stems. */
const STEM = /(?<![\w/.-])[a-z]{4,5}/g;
const NEW_WORDS = 2;

/**
 * A signature covers many wordings, so the line's own say what it was this time: the clause that the pattern matched,
 * and the error that the line ends in. Fullest first.
 */
export function ownWordings(index: RunIndex, clue: Clue, entry: Entry, known: string): string[] {
  const error = errorIn(entry.message);
  const clauses = error.split(CLAUSE_END).map((clause) => withoutLooseQuote(clause).replace(LOOSE_ENDS, ""));
  const match = index.catalogue.match(entry.message, entry.component);
  const parts = match?.words.split(CLAUSE_END) ?? [];
  const part = (parts.findLast((one) => !COMMON_ERRNO.test(one)) ?? parts[0])?.trim();
  if (clue.shows === "pod-unscheduled" && (match?.signature.priority ?? 0) < 0) return refusalsAmong(clauses, known);
  const found = part ? clauses.find((clause) => clause.includes(part)) : undefined;
  // A wrapper's own clause, which has a priority below zero, says no more than its signature does.
  const { priority = 0, finding, title = "" } = match?.signature ?? {};
  const matched = found && priority >= 0 && addsTo(finding ?? title, found) ? found : undefined;
  const reason = reasonIn(error);
  // The scheduler lists every node's refusal, of which the signature has picked the one that matters.
  const isError = clue.shows !== "pod-unscheduled" && (hasFaultWords(reason) || error !== headlineOf(entry.message));
  const ends = isError ? distinct([reason, clauses.findLast(hasFaultWords), ERRNO.exec(error)?.[1]]) : [];
  const afterMatched = (end: string): string | undefined => {
    if (!matched || end.includes(matched)) return end;
    return error.lastIndexOf(end) > error.indexOf(matched) ? `${matched}… ${end}` : undefined;
  };
  return distinct([...ends.map(afterMatched), matched, isError ? ERRNO.exec(error)?.[1] : null])
    .flatMap((words) => [words, withoutBulk(words)])
    .filter((words) => !/\{.*:.*\}/.test(words) && addsTo(known, words));
}

/** The scheduler's counts of the nodes that it ruled out, for a title that does not say why it did. Fullest first. */
function refusalsAmong(clauses: readonly string[], known: string): string[] {
  const refusals = clauses
    .filter((clause) => COUNT.test(clause))
    .map((clause) => clause.replace("node(s) ", ""))
    .sort((a, b) => Number(BY_DESIGN.test(a)) - Number(BY_DESIGN.test(b)));
  if (refusals.every((refusal) => known.includes(refusal.split(" ").slice(2).join(" ")))) return [];
  return refusals.map((_, dropped) => refusals.slice(0, refusals.length - dropped).join(", "));
}

/**
 * Adds the fullest wording that fits. The `shorter` form of the title makes room for what says why. Only a general title,
 * which took nothing from the line, is worth a wording that is cut.
 */
export function withOwnWords(known: string, shorter: string, isGeneral: boolean, wordings: readonly string[]): string {
  const room = MAX_TITLE_LENGTH - shorter.length - ": ".length;
  const isWorthRoom = (words: string): boolean => !isVague(words) && (isGeneral || words.length <= LEAST_ROOM);
  const reasons = wordings.filter(isWorthRoom);
  const cut = isGeneral && room >= LEAST_ROOM ? reasons.slice(-1).map((words) => cutAtWord(words, room)) : [];
  const titles = [...wordings, ...cut.filter((words) => addsTo(known, words))]
    .flatMap((words) => (isWorthRoom(words) ? [known, shorter] : [known]).map((opening) => `${opening}: ${words}`));
  return titles.find(({ length }) => length <= MAX_TITLE_LENGTH) ?? known;
}

function addsTo(title: string, words: string): boolean {
  const stems = words.toLowerCase().match(STEM) ?? [];
  const fresh = new Set(stems.filter((stem) => !title.toLowerCase().includes(stem))).size;
  // "not a directory" is all new, though it has only one long word.
  const isErrno = words.split(" ").length > 2 && ERRNO.test(`: ${words}`);
  return fresh >= NEW_WORDS || (fresh === 1 && stems.length === 1 && isErrno);
}
