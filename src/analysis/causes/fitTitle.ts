import { maxBy, mean, minBy, sum } from "es-toolkit";
import { distinct } from "../../model/collections";
import { oneLine } from "../wording";
import { MAX_TITLE_LENGTH } from "./title";

/** How a title begins: with the node, and without. */
export type Openings = readonly [full: string, short: string];

/** `worth` is in words. */
interface Candidate {
  text: string;
  worth: number;
}

/** A part of an error. `weight` is what each of its words is worth, and `joint` stands before it. */
export interface Clause {
  text: string;
  weight: number;
  joint: string;
  /** It ends the sentence that the others begin, so it need not earn its room. */
  isErrno?: boolean;
  /** It only names what the next is about. */
  isSubject?: boolean;
}

const ASIDES =
  / ?(?:(?:\b(?:for|at|on|pod) |\w+=)?(?:"[^"]*"|&?\w*\{[^{}]*\})|\([^()]*\)| \[[^[\]]*\]|(?<=\w \w+)(?: (?:at|in|on))? [/…]\S+)/g;
/** It is what the sentence is about, where a generated name is only an aside. */
const PLAIN_NAME = /^ "(?:\d\d-)?[a-z-]{3,24}"$/i;
const DATA = /\{.*:.*\}/;
const LABEL = /^\w+: /;
const AFTERTHOUGHT = /(?:;|, please|(?<=(?:\S+ ){4}\S*\w\w)\.) [^)]*$/;
/** This many new words make a clause's point. Any more only tell two forms of it apart. */
const WORDS_OF_POINT = 3;
const WORTH_OF_DETAIL = 0.1;
/** A cause has a field for its node, so in a title that name gives way. */
const WORTH_OF_NODE = 0.55;
/** A title is no better for being full, so a clause has to earn its room. */
const COST_OF_CLAUSE = 0.7;
const COST_OF_CUT = 1;
const LEAST_SHARE = 0.5;
/** Less than this of a clause tells the reader nothing. */
const LEAST_OF_CLAUSE = 32;
/** Every choice of clauses is tried, so none may be as long as a line can be. */
const MOST_OF_EACH_END = 150;
/** Nearly every wrapper of a pod's error is made of these. */
const FILLER = new Set(
  `the and but for with from was were has had have are its this that fail failed error unable cannot could during while nil
  create creating start run set setup add call sync pod pods container process task plugin volume`.split(/\s+/),
);
/** An id, an address, a time or a place in a file. */
const GENERATED = /[\da-f]{8}|(?:\d+\.){3}\d|\d:\d\d:\d|:\d+:\d/;
/** The file that a call failed on says where, though its name may end in a number. */
const CALL_ON_FILE = /^\w+ \S*\/[a-z][a-z_.-]{4,}\d+$/;
const STEM_LENGTH = 5;
const PLAIN_STEM = /^[a-z-]+$/;
/** The words on which a complaint turns, and how many others each is worth. */
const TELLING =
  /^(?:no|not|cannot|too|never|already|only|\w+n't|un[a-z]+(?:ed|ble|nd|wn)|missing|invalid|exceed\w*)\W*$/i;
const FIELD_NAME = /^(?:[A-Za-z]+\.)*[a-z]+[A-Z][A-Za-z]*$/;
const WORTH_OF_TELLING = 4;

/** Of all the titles that fit, the one that says most: an opening, and some of the clauses, whole or shortened. */
export function fitTitle([full, short]: Openings, clauses: readonly Clause[], worthOfNode = WORTH_OF_NODE): string {
  const choices = clauses
    .map(formsOf)
    .reduce<Clause[][]>(
      (chosen, forms) => chosen.flatMap((some) => [some, ...forms.map((form) => [...some, form])]),
      [[]],
    );
  const openings = [
    { text: full, worth: worthOfNode },
    { text: short, worth: 0 },
  ];
  const titles = choices
    .filter(makesPoint(short, clauses))
    .flatMap((chosen) => openings.flatMap((opening) => titleOf(opening, chosen) ?? []));
  return oneLine(maxBy(titles, ({ worth }) => worth)?.text ?? full, MAX_TITLE_LENGTH);
}

/** Whether a choice among the clauses keeps what the error is about. */
function makesPoint(opening: string, clauses: readonly Clause[]): (chosen: readonly Clause[]) => boolean {
  const said = new Set(stemsOf(opening));
  const news = ({ text }: Clause): number =>
    distinct(stemsOf(text)).filter((stem) => PLAIN_STEM.test(stem) && !said.has(stem)).length;
  // A wrapper that fits whole is no stand-in for a reason that has to be cut.
  const least = Math.max(...clauses.map(({ weight }) => weight)) * LEAST_SHARE;
  // A signature covers many errors, so its words will not do where the line has a point of its own.
  const needsClause = clauses.some((one) => one.weight >= 1 && news(one) >= WORDS_OF_POINT);
  // The step that met an errno does not say how it failed.
  const needsErrno = clauses.some((one) => one.isErrno && one.weight >= least && news(one) > 0);
  return (chosen) => {
    const last = chosen.at(-1);
    if (!last) return !needsClause;
    return !last.isSubject && (last.isErrno === true || !needsErrno) && chosen.some(({ weight }) => weight >= least);
  };
}

/** Whether a title has enough of a clause's words to make its point. */
export function keepsSense(title: string, clause: string): boolean {
  const [said, stems] = [new Set(stemsOf(title)), distinct(stemsOf(clause))];
  return stems.filter((stem) => said.has(stem)).length >= Math.min(stems.length, WORDS_OF_POINT);
}

function formsOf(whole: Clause): Clause[] {
  if (whole.isSubject) return [whole];
  const ends = `${whole.text.slice(0, MOST_OF_EACH_END)}… ${whole.text.slice(-MOST_OF_EACH_END)}`;
  const clause = whole.text.length > ends.length ? { ...whole, text: ends } : whole;
  const first = clause.text.replace(AFTERTHOUGHT, "");
  return distinct([
    // An afterthought is not worth a cut in what comes before it.
    clause.text.length > MAX_TITLE_LENGTH - LEAST_OF_CLAUSE / 2 ? first : clause.text,
    first,
    first.replace(LABEL, ""),
    first
      .replace(ASIDES, (aside) => (PLAIN_NAME.test(aside) ? aside : ""))
      .replace(/^:|:(?=:|$)/, "")
      .trim(),
  ])
    .filter((text) => text !== "" && !DATA.test(text))
    .map((text) => ({ ...clause, text }));
}

/** The longest clause gives way for what is too much. */
function titleOf(opening: Candidate, chosen: readonly Clause[]): Candidate | undefined {
  const joined = (parts: readonly Clause[]): string =>
    parts.reduce((title, { text, joint }, at) => title + (at > 0 ? joint : title && ": ") + text, opening.text);
  const excess = joined(chosen).length - MAX_TITLE_LENGTH;
  const cut = excess > 0 ? maxBy(chosen, ({ text }) => text.length) : undefined;
  if (cut && cut.text.length - excess < LEAST_OF_CLAUSE) return undefined;
  const parts = chosen.map((one) => (one === cut ? shortened(one, one.text.length - excess) : one));

  const said = new Set(stemsOf(opening.text));
  // A cause has its node in a field as well, so that is not worth a deeper cut.
  let worth = cut ? opening.worth / 3 - COST_OF_CUT : opening.worth;
  for (const { text, weight, isErrno } of parts.toSorted((a, b) => b.weight - a.weight)) {
    const before = said.size;
    for (const stem of stemsOf(text)) said.add(stem);
    const news = said.size - before;
    worth += weight * (Math.min(news, WORDS_OF_POINT) + news * WORTH_OF_DETAIL) - (isErrno ? 0 : COST_OF_CLAUSE);
  }
  return { text: joined(parts), worth };
}

/** Cuts out the run of words that says least. A sentence names its subject first and makes its point last. */
function shortened({ text, weight, joint }: Clause, length: number): Clause {
  const words = text.split(" ");
  const worths = words.map((word, at) => worthOfWord(word, words[at - 1]));
  const cuts = words.slice(1, -1).map((_, before) => {
    const from = before + 1;
    let [to, rest] = [from, text.length + 1];
    while (rest > length && to < words.length - 1) rest -= (words[to++]?.length ?? 0) + 1;
    const offCentre = Math.abs(from + to - words.length) / words.length;
    return { from, to, fits: rest <= length, lost: sum(worths.slice(from, to)) + offCentre };
  });
  const cut = minBy(
    cuts.filter(({ fits }) => fits),
    ({ lost }) => lost,
  );
  if (!cut) return { text: oneLine(text, length), weight: (weight * length) / text.length, joint };
  const kept = `${words.slice(0, cut.from).join(" ")}… ${words.slice(cut.to).join(" ")}`;
  const share = mean([length / text.length, Math.max(0, 1 - cut.lost / (sum(worths) || 1))]);
  return { text: kept, weight: weight * share, joint };
}

function worthOfWord(word: string, before = ""): number {
  const isLabelled = before.endsWith(":") && /^[a-z]{3}/i.test(word);
  return TELLING.test(word) || isLabelled || FIELD_NAME.test(word)
    ? WORTH_OF_TELLING
    : Math.min(stemsOf(word).length, 1);
}

/** Of the words and names that say something. */
function stemsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(" ")
    .flatMap((token) => {
      const word = token.replace(/^\W+|\W+$/g, "");
      if (word.length < 3 || FILLER.has(word) || (GENERATED.test(word) && !CALL_ON_FILE.test(text))) return [];
      // A name, such as that of a file or a field, says as much as two words.
      return /^[a-z'-]+$/.test(word) ? word.slice(0, STEM_LENGTH) : [word, `the name ${word}`];
    });
}
