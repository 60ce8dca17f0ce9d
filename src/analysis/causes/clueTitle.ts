import { cutAround, cutAtWord, withoutBulk } from "../../failures/words/cut";
import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Clue } from "../clues/clue";
import { errorIn, hasFaultWords, headlineOf, reasonIn } from "../clues/reason";
import { ownWordings, withOwnWords } from "./ownWordings";
import { fillFinding, MAX_TITLE_LENGTH } from "./title";

/** What a title may name, and the words that go before it. */
interface Names {
  fields: Clue["fields"];
  node: string | null;
  pod: string | null;
  lead: string;
}

interface Title {
  title: string;
  /** Its part that is the same for every pod that meets the fault. */
  gist: string;
}

/** Less than this of what stands before a reason tells the reader nothing. */
const LEAST_OPENING = 15;
const NODE_LENGTH = 24;
/** The catalogue ranks the errors that any call may end in this low. */
const ERRNO_PRIORITY = -3;
const ENDS_IN_ERRNO = /: [a-z-]+(?: [a-z-]+){1,4}$/i;
const QUOTED = / ?(?:for |\w+=)?(?:"[^"]*"|&?\w*\{[^{}]*\})/g;

/** A known fault goes by its signature's words. Any other goes by the log's own, with who wrote them and where. */
export function titleOfClue(index: RunIndex, clue: Clue, { fields, node, pod, lead }: Names): Title {
  const { signature, component, reason } = clue;
  // A crash in a daemon's own log is that daemon's, though the line does not say so.
  const process = clue.origin === "log" && component !== "kernel" && clue.level === "fatal" ? component : null;
  const names = { process, ...fields, node, pod, component };
  const hasNoMore = reason === null && !endsWrappedError(index, clue);
  if (
    signature &&
    (clue.role === "cause" || clue.origin === "absence" || clue.shows === "pod-unscheduled" || hasNoMore)
  ) {
    const finding = lead + (signature.finding ?? `${signature.title}[ on {node}]`);
    // A pod's fault that takes a component down is that component's fault.
    const isComponents =
      signature.reach === "pod" && clue.reach !== "pod" && !fillFinding(finding, names).includes(component ?? "");
    const template = isComponents ? `{component}: ${finding}` : finding;
    const known = fillFinding(template, names);
    // A cause has a field for its node, so that name can give way.
    const isGeneral = !Object.values(fields).some((name) => known.includes(name));
    const shorter = fillFinding(template.replace(/\[[^[\]]*\{node\}\]/, ""), names);
    return { gist: known, title: withOwnWords(known, shorter, isGeneral, ownWordings(index, clue)) };
  }
  // A controller writes of nodes that it does not run on.
  const isWrittenThere = clue.origin !== "log" || (clue.episode?.node ?? node) === node;
  const isOnNode = node !== null && clue.reach !== "cluster" && isWrittenThere;
  const shortNode = node && node.length > NODE_LENGTH ? `…${node.slice(1 - NODE_LENGTH)}` : node;
  const openings = [isOnNode && `${component ? "on" : "On"} ${shortNode}`, null].map((place) => {
    const writer = [component, place].filter(Boolean).join(" ");
    return writer === "" ? lead : `${lead}${writer}: `;
  });
  const title = inOwnWords(index.entryAt(clue.mark.file, clue.mark.line)?.message ?? clue.template, openings, clue);
  return { gist: title, title };
}

/** An error such as a refused connection fits any fault, so the words before it say more than its signature does. */
function endsWrappedError(index: RunIndex, { signature, origin, mark }: Clue): boolean {
  if (origin === "absence" || signature?.role !== "symptom" || signature.priority > ERRNO_PRIORITY) return false;
  const error = errorIn(index.entryAt(mark.file, mark.line)?.message ?? "");
  const reason = reasonIn(error);
  return index.catalogue.match(reason, null)?.signature === signature && stepsBefore(error, reason).length > 0;
}

/**
 * The reason, after the steps that met it. The steps give way first. But an errno means little without one, so there the
 * node does, which a cause has a field for.
 */
function inOwnWords(message: string, openings: readonly string[], clue: Clue): string {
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
function stepsBefore(error: string, reason: string): string[] {
  const clauses = error
    .slice(0, Math.max(0, error.lastIndexOf(reason)))
    .split(": ")
    .map((clause) => withoutBulk(clause).replace(QUOTED, "").trim().replace(/\.$/, ""))
    .filter((clause) => /\w \w/.test(clause));
  return clauses.some(hasFaultWords) ? clauses.filter(hasFaultWords) : clauses.slice(0, 1);
}
