import { cutAround } from "../../failures/words/cut";
import { isWrapper as saysOnlyThatItFailed } from "../../failures/words/weight";
import type { RunIndex } from "../../indexing/runIndex";
import type { SignatureMatch } from "../../model/signature";
import { type Clue, messageOf } from "../clues/clue";
import { componentOfPod } from "../clues/components";
import { ERRNO_PRIORITY } from "../clues/ownReason";
import { errorHolding, errorIn, hasFaultWords, headlineOf, isVague, plainFieldsOf, reasonIn } from "../clues/reason";
import { clausesOf, refusalsIn } from "./clauses";
import { type Clause, fitTitle, newsIn, type Openings } from "./fitTitle";
import { asSubject, fillFinding, MAX_TITLE_LENGTH, withoutNode } from "./title";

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

const NODE_LENGTH = 24;
/** So many words of an error are a fair price for saying what kind of fault it is. */
const WORDS_FOR_FINDING = 2;
const MOST_FIELDS = 2;
/** How the runtime passes on a plugin's or a shim's end. */
const CRASH = /\bfailed(?: with no error message)?: [\\"]{0,8}(?:panic: |signal: segmentation fault)/;
const SAYS_NO_STEP = /^(?:Unhandled Error|command failed|Event occurred|Error syncing pod|\w*Failed\w*: )/;

/** A known fault goes by its signature's words, and any other by who wrote it and where. The log's own words follow. */
export function titleOfClue(index: RunIndex, clue: Clue, names: Names): Title {
  const { signature, reason, origin } = clue;
  const message = messageOf(index, clue) ?? clue.template;
  const exits =
    clue.level === "fatal" &&
    origin === "log" &&
    clue.reach !== "pod" &&
    (clue.pods.length + clue.duties.length > 0 ||
      (clue.fields.unit === undefined && clue.shows === "component-down" && reason !== null));
  const isAllKnown = reason === null && !exits && !endsWrappedError(index, clue, message);
  const isWorded = clue.role === "cause" || (signature?.finding !== undefined && signature.priority >= 0);
  const inOwnWords = (): Title => titleInOwnWords(index, clue, message, names, exits);
  if (!signature || !(isWorded || origin === "absence" || clue.shows === "pod-unscheduled" || isAllKnown))
    return inOwnWords();

  const openings = findingsOf(index, clue, message, signature.finding ?? `${signature.title}[ on {node}]`, names);
  const match = index.catalogue.match(message, clue.episode?.component ?? null);
  const clauses = beyondSignature(clue, message, match);
  const titled = (some: readonly Clause[]): Title => ({ gist: openings[0], title: fitTitle(openings, some) });
  if (origin === "absence" || clue.shows === "pod-unscheduled") return titled(clauses);

  const point = pointOf(clauses);
  const isMatched = (text: string): boolean => newsIn(text, match?.words ?? "") < newsIn(text, "");
  const isSpecific = Object.values(names.fields).some((name) => openings[0].includes(name));
  const signsOfKnowing = [isMatched(point), isSpecific, signature.priority >= 0].filter(Boolean).length;
  if (signsOfKnowing <= 1 && !isVague(point)) {
    // A signature that may know only a wrapper of the error must not take the room of its point.
    const [known, own] = [titled(clauses), inOwnWords()];
    const lost = newsIn(point, known.title) - newsIn(point, own.title);
    return lost <= signsOfKnowing * WORDS_FOR_FINDING ? known : own;
  }
  // A clause that the finding took its names from, or that is its only wording, is not worth a cut.
  const isSaid = isSpecific && (signature.role === "cause" || reason === null);
  const goesFurther = (text: string): boolean =>
    !isMatched(text) || newsIn(text, match?.words ?? "") > WORDS_FOR_FINDING;
  const isReworded = isSaid || signature.patterns.length === 1 || signature.role === "context";
  const near = clauses.filter(({ rank, text }) => (isSaid ? rank === 0 && goesFurther(text) : rank <= 1));
  return titled(near.map((one) => (isReworded && isMatched(one.text) ? { ...one, rank: 1 } : one)));
}

function pointOf(clauses: readonly Clause[]): string {
  return clauses.flatMap(({ rank, text }) => (rank === 0 ? text.replace(/ \([^()]*\)/g, "") : [])).join(": ");
}

function titleInOwnWords(index: RunIndex, clue: Clue, message: string, names: Names, exits: boolean): Title {
  const words = message.startsWith(`${clue.component}: `) ? message.slice(message.indexOf(" ") + 1) : message;
  const [headline, error] = [headlineOf(words), errorIn(words)];
  const clauses = clausesOf(error, headline === error || SAYS_NO_STEP.test(headline) ? undefined : headline);
  // A line that passes no error on may have its subject in a field.
  const fields = headline === error ? plainFieldsOf(message).slice(0, MOST_FIELDS) : [];
  clauses.push(...fields.map((text) => ({ text, rank: 1, joint: " " })));
  const openings = writersOf(clue, names, exits ? " exits" : "");
  const fitted = fitTitle(openings, clauses);
  // A line of stock words or of data alone is still better than its writer's name.
  const title = openings.includes(fitted)
    ? cutAround([fitted, error].filter(Boolean).join(": "), MAX_TITLE_LENGTH)
    : fitted;
  const withWholeNode = names.node === null ? title : title.replace(shortNode(names.node), () => names.node ?? "");
  return { gist: title, title: withWholeNode.length <= MAX_TITLE_LENGTH ? withWholeNode : title };
}

/** Nodes' names differ at their ends. */
function shortNode(node: string): string {
  return node.length > NODE_LENGTH ? `…${node.slice(1 - NODE_LENGTH).replace(/^[^-]{0,8}-/, "")}` : node;
}

function findingsOf(
  index: RunIndex,
  clue: Clue,
  message: string,
  words: string,
  { fields, node, pod, lead }: Names,
): Openings {
  const { signature } = clue;
  // A daemon that passes on the crash of a plugin or a shim is alive itself.
  const isPassedOn = clue.level !== "fatal" && CRASH.test(message);
  const culprit = isPassedOn ? `A program that ${clue.component} ran` : clue.component;
  const component = clue.component === "build-log" ? asSubject(words, "The job") : culprit;
  // A crash in a daemon's own log is that daemon's, though the line does not say so.
  const isWriters = clue.origin === "log" && component !== "kernel" && (clue.level === "fatal" || clue.level === null);
  const names = { process: isWriters || isPassedOn ? component : null, ...fields, node, pod, component };
  const finding = lead + words;
  // The fault of a pod that runs a component is that component's fault.
  const struck = clue.reach === "pod" ? componentOfPod(index, clue.pods[0]) : component;
  const isUnsaid = !fillFinding(finding, names)
    .replace("API server", "kube-apiserver")
    .toLowerCase()
    .includes(struck ?? "");
  const template =
    clue.origin !== "absence" && signature?.reach === "pod" && isUnsaid ? `{struck}: ${finding}` : finding;
  return [fillFinding(template, { ...names, struck }), fillFinding(withoutNode(template), { ...names, struck })];
}

function writersOf({ origin, episode, reach, component: name }: Clue, { node, lead }: Names, verb: string): Openings {
  // A controller writes of nodes that it does not run on.
  const isWrittenThere = origin !== "log" || (episode?.node ?? node) === node;
  const component = name === "build-log" ? null : name;
  const writer = (lead + (component ?? "")).replace(/: $/, "") + verb;
  if (node === null || reach === "cluster" || !isWrittenThere) return [writer, writer];
  return [`${lead}${component ? `${component} on` : "On"} ${shortNode(node)}${verb}`, writer];
}

/** A signature covers many wordings, so the line's own say what it was this time. */
function beyondSignature(clue: Clue, message: string, match: SignatureMatch | undefined): Clause[] {
  if (clue.origin === "absence") return clue.fields.lastWords ? clausesOf(clue.fields.lastWords) : [];
  const error = errorHolding(message, match?.words ?? "");
  if (saysOnlyThatItFailed(error)) return [];
  const isWrapper = (match?.signature.priority ?? 0) < 0;
  const matched = isWrapper ? undefined : match?.words.split(/: |, (?=\d+ )/).findLast((part) => error.includes(part));
  if (clue.shows === "pod-unscheduled") return refusalsIn(error, (refusal) => refusal.includes(matched ?? ""));
  const isError = hasFaultWords(error) || error !== headlineOf(message);
  return clausesOf(error).filter(({ text }) => isError || (matched !== undefined && text.includes(matched)));
}

/** An error such as a refused connection fits any fault, so the words before it say more than its signature does. */
function endsWrappedError(index: RunIndex, { signature, origin }: Clue, message: string): boolean {
  if (origin === "absence" || signature?.role !== "symptom" || signature.priority > ERRNO_PRIORITY) return false;
  const error = errorIn(message);
  const reason = reasonIn(error);
  const before = error.slice(0, Math.max(0, error.lastIndexOf(reason)));
  const hasStep = /\w \w/.test(before) || headlineOf(message) !== error;
  return index.catalogue.match(reason, null)?.signature === signature && hasStep;
}
