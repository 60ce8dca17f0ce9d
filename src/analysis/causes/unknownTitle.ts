import { cutAround, cutAtWord, withoutBulk } from "../../failures/words/cut";
import { distinct } from "../../model/collections";
import type { Clue } from "../clues/clue";
import { errorIn, hasFaultWords, headlineOf, reasonIn } from "../clues/reason";
import { MAX_TITLE_LENGTH } from "./title";

/** Less than this of what stands before a reason tells the reader nothing. */
const LEAST_OPENING = 15;
const ENDS_IN_ERRNO = /: [a-z-]+(?: [a-z-]+){1,4}$/i;
const QUOTED = / ?(?:for |\w+=)?(?:"[^"]*"|&?\w*\{[^{}]*\})/g;

/**
 * The reason, after the steps that met it. The steps give way first. But an errno means little without one, so there the
 * node does, which a cause has a field for.
 */
export function inOwnWords(message: string, openings: readonly string[], clue: Clue): string {
  const [headline, error] = [headlineOf(message), errorIn(message)];
  const isBare = headline === error || /^(?:Unhandled Error|Event occurred|Error syncing pod)/.test(headline);
  const whole = isBare ? error : `${headline}: ${error}`;
  const [fullest = "", shortest = fullest] = openings;
  const cutToFit = (opening: string, words: string): string =>
    opening + cutAround(words, MAX_TITLE_LENGTH - opening.length);
  if (fullest.length + whole.length <= MAX_TITLE_LENGTH || (clue.reason === null && !clue.signature))
    return cutToFit(fullest, whole);

  const reason = clue.reason ?? reasonIn(error);
  const steps = stepsBefore(whole, reason);
  const [outer, inner] = [steps[0], steps.at(-1)];
  const titleOf = (opening: string, ...before: (string | undefined)[]): string =>
    opening + [...distinct(before), withoutBulk(reason)].join(": ");
  const titles = [
    titleOf(fullest, outer, inner),
    titleOf(fullest, inner),
    ...(ENDS_IN_ERRNO.test(reason) ? [] : [titleOf(fullest, outer), titleOf(fullest)]),
    ...[inner, outer].map((step) => titleOf(shortest, step)),
  ];
  const room = MAX_TITLE_LENGTH - titleOf(shortest, "").length;
  const cut = cutAtWord(inner ?? "", Math.max(room, LEAST_OPENING));
  if (cut.length >= LEAST_OPENING) titles.push(titleOf(shortest, cut));
  return [...titles, titleOf(fullest)].find(({ length }) => length <= MAX_TITLE_LENGTH) ?? cutToFit(shortest, reason);
}

/** The clauses before a reason that say what failed, outermost first, without the names and data that they quote. */
export function stepsBefore(error: string, reason: string): string[] {
  const clauses = error
    .slice(0, Math.max(0, error.lastIndexOf(reason)))
    .split(": ")
    .map((clause) => withoutBulk(clause).replace(QUOTED, "").trim().replace(/\.$/, ""))
    .filter((clause) => /\w \w/.test(clause));
  return clauses.some(hasFaultWords) ? clauses.filter(hasFaultWords) : clauses.slice(0, 1);
}
