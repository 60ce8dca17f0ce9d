import { isSentence, withoutBulk } from "../../failures/words/cut";
import { SPECIFIC } from "../../failures/words/weight";
import { excerptOf } from "../../log/excerpt";
import {
  CLAUSE_END,
  firstOfSeveral,
  hasFaultWords,
  isProse,
  isVague,
  reasonIn,
  withoutLooseQuote,
} from "../clues/reason";
import { type Clause, newsIn } from "./fitTitle";

/** What a clause keeps of brackets or quotes that began or end in another, and the last one's full stop. */
const LOOSE_ENDS = /^\[(?!.*\])|^"(?!.*")|\s*\([^)]*$|; \w+\.{3}$|\.$/g;
/** Older code wraps an error by naming it. */
const LABELLED_ERROR = /(?:(?:[,.]| with) err(?:or)?:|, error) (?=\S+ \S)/gi;
const AFTERTHOUGHT = /(?<=.{24}\w\W?)[;.] [^)]*$/;
const ADVICE = /[.,!] (?:please|see|try|if you) .*?(?=\. \w+ error: |: |$)/i;
/** It only says what was asked for. */
const REQUEST = /^\w+ "[^"]*"(?: \(.*\))?$/;
const FEW_WORDS = /^(?:[\w/]+: )?[a-z][a-z/-]*(?: [a-z/-]+){1,4}$|^EOF$/i;
const OTHER_ERRNO =
  /resource (?:busy|temporarily)|input\/output|file exists|a directory$|not empty|assign requested|^EOF$/;
/** A system call and what it was made on. */
const CALL = /^(?:\w+ (?:[/…]\S+ )?([/…]\S+)|(?:dial|listen|read|write) (?:tcp|udp|unix)\d? \S+)$/;
const ANNOUNCES = / failed(?: \(\w+\))?$/;
const SHORT_NAME = /^…\/[a-z]{1,4}$/;
const FIELD_PATH = /^[\w…[\]]+(?:\.[\w[\]]+)+$/;
const WORDS_OF_DETAIL = 3;
const MOST_REFUSALS = 4;
const REFUSAL = /(?<=: |, )\d+ .*?(?=, \d+ |\.?$)/g;
/** A pod that is meant for some nodes is refused by the others, which is not why it waits. */
const BY_DESIGN = /Pod's node affinity|node selector|NodeAffinity|\{node-role/;

/**
 * An error's clauses. Its point is the innermost that says something, with the errno that ends it. Then come what
 * follows that, any other that says exactly what is wrong, and the steps that met the error, from the inside out.
 */
export function clausesOf(error: string, headline?: string): Clause[] {
  const wrapped = withoutBulk(firstOfSeveral(excerptOf(error)))
    .replace(ADVICE, "")
    .replace(LABELLED_ERROR, ": error: ");
  const own = isProse(error) ? [reasonIn(error)] : wrapped.split(CLAUSE_END);
  const texts = [...(headline ? [withoutBulk(headline)] : []), ...own]
    .map((clause) => withoutLooseQuote(clause.replace(LOOSE_ENDS, "")).trim())
    .filter((clause, _, all) => clause !== "" && (all.length === 1 || !REQUEST.test(clause)));
  const last = texts.length - 1;
  const errno = own.length > 1 && isErrno(texts[last] ?? "", texts[last - 1] ?? "") ? last : null;
  const point = errno === null ? innermostIn(texts) : stepBefore(errno, texts);
  // A call or a few words leave open what was being done.
  const needsStep = CALL.test(texts[point] ?? "") || (errno === null && FEW_WORDS.test(texts[point] ?? ""));
  const rankOf = (text: string, at: number): number => {
    if (at === point || at === errno) return 0;
    if (at === point + 1 || (at === point - 1 && (needsStep || FIELD_PATH.test(text)))) return 1;
    return SPECIFIC.test(text) ? 2 : 2 + Math.abs(point - at);
  };
  return texts.map((text, at) => ({
    text: text.replace(/^error: /, "").replace(AFTERTHOUGHT, ""),
    joint: ": ",
    rank: rankOf(text, at),
  }));
}

/** After the words that say exactly what is wrong, a short clause may only give details, or the class of the error. */
function innermostIn(clauses: readonly string[]): number {
  const exact = clauses.findLastIndex((text) => SPECIFIC.test(text));
  const isMore = (text: string, at: number): boolean =>
    exact < 0 ||
    newsIn(text, "") > WORDS_OF_DETAIL ||
    (at === exact + 1 && at === clauses.length - 1 && FEW_WORDS.test(text));
  const point = clauses.findLastIndex(
    (text, at) =>
      at === exact || ((hasFaultWords(text) || isSentence(text) || FEW_WORDS.test(text)) && isMore(text, at)),
  );
  const isAnnounced = ANNOUNCES.test(clauses[point] ?? "") && newsIn(clauses[point + 1] ?? "", "") > 0;
  return point < 0 ? clauses.length - 1 : point + Number(isAnnounced);
}

/** The file that a call failed on says more than the step does, unless its name is made up, very short, or in the step. */
function stepBefore(errno: number, clauses: readonly string[]): number {
  const [, path] = CALL.exec(clauses[errno - 1] ?? "") ?? [];
  const step = clauses[errno - 2];
  const saysLess = path !== undefined && step !== undefined && (newsIn(path, step) === 0 || SHORT_NAME.test(path));
  return saysLess ? errno - 2 : errno - 1;
}

/** It fits any fault, so the step that met it belongs to the point. */
function isErrno(clause: string, before: string): boolean {
  return (
    FEW_WORDS.test(clause) &&
    (CALL.test(before) || SPECIFIC.test(clause) || OTHER_ERRNO.test(clause) || isVague(clause))
  );
}

/** The scheduler's counts of the nodes that it ruled out, the telling ones first. */
export function refusalsIn(error: string, isWanted: (refusal: string) => boolean): Clause[] {
  // A pod that no node could take is refused before any is tried.
  const refusals = excerptOf(error).match(REFUSAL) ?? /available: (.+?)(?:\. |\.?$)/.exec(error)?.slice(1) ?? [];
  return refusals
    .filter(isWanted)
    .sort((a, b) => Number(BY_DESIGN.test(a)) - Number(BY_DESIGN.test(b)))
    .slice(0, MOST_REFUSALS)
    .map((text, at) => ({ text: text.replace("node(s) ", ""), rank: at, joint: ", " }));
}
