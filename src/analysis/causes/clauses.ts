import { isSentence, withoutBulk } from "../../failures/words/cut";
import { excerptOf } from "../../log/excerpt";
import { CLAUSE_END, firstOfSeveral, hasFaultWords, isProse, reasonIn, withoutLooseQuote } from "../clues/reason";
import type { Clause } from "./fitTitle";

/** What a clause keeps of brackets or quotes that began or end in another, and the last one's full stop. */
const LOOSE_ENDS = /^\[(?!.*\])|^"(?!.*")|\s*\([^)]*$|\.$/g;
/** Older code wraps an error by naming it. */
const LABELLED_ERROR = /(?:[,.]| with) err(?:or)?: (?=\S+ \S)/gi;
/** It only says what was asked for. */
const REQUEST = /^\w+ "[^"]*"(?: \(.*\))?$/;
const ERRNO = /^(?:[\w/]+: )?[a-z][a-z/-]*(?: [a-z/-]+){1,4}$/i;
/** A system call and what it was made on. */
const CALL = /^(?:\w+ [/…]\S+|(?:dial|listen|read|write) (?:tcp|udp|unix)\d? \S+)$/;
/** Against the reason's 1. */
const WEIGHT = {
  stressed: 1.3,
  /** An errno and its call fit any fault, so the step that met them says more. */
  errno: 0.7,
  /** Each wrapper says less than the error inside it. */
  next: 0.37,
};
/** It fits any step that hangs. */
const RAN_OUT = /deadline exceeded/;
const MOST_CLAUSES = 4;
const REFUSAL = /(?<=: |, )\d+ .*?(?=, \d+ |\.?$)/g;
/** A pod that is meant for some nodes is refused by the others, which is not why it waits. */
const BY_DESIGN = /Pod's node affinity|node selector|NodeAffinity|\{node-role/;

/**
 * The clauses of an error that are worth most: its reason, what follows that, and then the steps that met it, from the
 * inside out. The one that holds `stressed` counts for more.
 */
export function clausesOf(
  error: string,
  { headline, stressed }: { headline?: string; stressed?: string } = {},
): Clause[] {
  const wrapped = withoutBulk(firstOfSeveral(excerptOf(error))).replace(LABELLED_ERROR, ": error: ");
  const own = isProse(error) ? [reasonIn(error)] : wrapped.split(CLAUSE_END);
  const texts = [...(headline ? [withoutBulk(headline)] : []), ...own]
    .map((clause) => withoutLooseQuote(clause.replace(LOOSE_ENDS, "")).trim())
    .filter((clause, _, all) => clause !== "" && (all.length === 1 || !REQUEST.test(clause)));
  const last = texts.length - 1;
  const errno = own.length > 1 && ERRNO.test(texts[last] ?? "") ? last : null;
  const call = errno !== null && errno > 1 && CALL.test(texts[errno - 1] ?? "") ? errno - 1 : null;
  const fault = texts.findLastIndex((text) => hasFaultWords(text) || isSentence(text));
  const complaint = texts.findLastIndex(hasFaultWords);
  const point = errno !== null ? (call ?? errno) - 1 : fault < 0 ? last : fault;
  const marked = stressed ? texts.findIndex((text) => text.includes(withoutBulk(stressed))) : -1;
  // A field's path, or a place in a file.
  const isSubject = (at: number): boolean => at === point - 1 && !texts[at]?.includes(" ");
  const weightAt = (at: number): number => {
    // A socket's path says whose it is.
    if (at === call && texts[at]?.includes(" unix ")) return 1;
    if (at === errno || at === call) return RAN_OUT.test(texts[at] ?? "") ? WEIGHT.next : WEIGHT.errno;
    if (isSubject(at)) return 1;
    const byPlace = WEIGHT.next ** (at > point ? at - point - 1 : point - at);
    // These name the step, however deep the error lies.
    return at === marked || at === complaint || (at === 0 && headline !== undefined)
      ? Math.max(byPlace, WEIGHT.next)
      : byPlace;
  };
  const clauses = texts.map((text, at) => {
    const weight = weightAt(at) * (at === marked ? WEIGHT.stressed : 1);
    return {
      text: text.replace(/^error: /, ""),
      weight,
      joint: ": ",
      isErrno: at === errno,
      isSubject: isSubject(at) || at === call,
    };
  });
  const kept = clauses.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_CLAUSES);
  return clauses.filter((clause) => kept.includes(clause));
}

/** The scheduler's counts of the nodes that it ruled out, the telling ones first. */
export function refusalsIn(error: string, isWanted: (refusal: string) => boolean): Clause[] {
  // A pod that no node could take is refused before any is tried.
  const refusals = excerptOf(error).match(REFUSAL) ?? /available: (.+?)(?:\. |\.?$)/.exec(error)?.slice(1) ?? [];
  return refusals
    .filter(isWanted)
    .sort((a, b) => Number(BY_DESIGN.test(a)) - Number(BY_DESIGN.test(b)))
    .slice(0, MOST_CLAUSES)
    .map((text, at) => ({ text: text.replace("node(s) ", ""), weight: WEIGHT.next ** at, joint: ", " }));
}
