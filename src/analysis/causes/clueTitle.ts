import { cutAround } from "../../failures/words/cut";
import type { RunIndex } from "../../indexing/runIndex";
import type { Clue } from "../clues/clue";
import { errorIn, headlineOf } from "../clues/reason";
import { fillFinding, MAX_TITLE_LENGTH } from "./title";

/** What a title may name, and the words that go before it. */
interface Names {
  fields: Clue["fields"];
  node: string | null;
  pod: string | null;
  lead: string;
}

/** Less of a reason than this is not worth adding to a signature's words. */
const LEAST_ROOM = 30;
const NODE_LENGTH = 24;
/** A name in quotes or braces, or a path. */
const NAME = /(?<=["{])[\w./-]{3,}|(?<= )\/[\w./-]{3,}/;

/** A known fault goes by its signature's words. Any other goes by the log's own, with who wrote them and where. */
export function titleOfClue(index: RunIndex, clue: Clue, { fields, node, pod, lead }: Names): string {
  const { signature, component, reason } = clue;
  // A crash in a daemon's own log is that daemon's, though the line does not say so.
  const process = clue.origin === "log" && component !== "kernel" && clue.level === "fatal" ? component : null;
  const names = { process, ...fields, node, pod, component };
  if (signature && (clue.role === "cause" || reason === null)) {
    const template = lead + (signature.finding ?? `${signature.title}[ on {node}]`);
    const title = fillFinding(template, names);
    // A pod's fault that takes a component down is that component's fault.
    const isComponents = signature.reach === "pod" && clue.reach !== "pod" && !title.includes(component ?? "");
    const known = isComponents ? fillFinding(`{component}: ${template}`, names) : title;
    const room = MAX_TITLE_LENGTH - known.length - ": ".length;
    const more = room < LEAST_ROOM || clue.origin === "absence" ? undefined : untoldWords(index, clue, known);
    return more === undefined ? known : `${known}: ${cutAround(more, room)}`;
  }
  const isOnNode = node !== null && clue.reach !== "cluster";
  const shortNode = node && node.length > NODE_LENGTH ? `…${node.slice(1 - NODE_LENGTH)}` : node;
  const where = lead + [component, isOnNode && `${component ? "on" : "On"} ${shortNode}`].filter(Boolean).join(" ");
  const opening = where === lead ? lead : `${where}: `;
  return opening + wordsOf(index, clue, MAX_TITLE_LENGTH - opening.length);
}

/** A signature's words are general. A symptom's error, or a name in a known fault's, says what it was this time. */
function untoldWords(index: RunIndex, { mark, role, reason }: Clue, title: string): string | undefined {
  const message = index.entryAt(mark.file, mark.line)?.message ?? "";
  const error = errorIn(message);
  if (role !== "cause") return error === headlineOf(message) ? undefined : error;
  const [name] = NAME.exec(reason !== null && error.includes(reason) ? reason : "") ?? [];
  return name === undefined || title.includes(name.slice(0, LEAST_ROOM / 3)) ? undefined : (reason ?? undefined);
}

function wordsOf(index: RunIndex, { mark, template, reason }: Clue, room: number): string {
  const message = index.entryAt(mark.file, mark.line)?.message ?? template;
  const [headline, error] = [headlineOf(message), errorIn(message)];
  const isBare = headline === error || /^(?:Unhandled Error|Event occurred|Error syncing pod)/.test(headline);
  const whole = isBare ? error : `${headline}: ${error}`;
  if (whole.length <= room || reason === null) return cutAround(whole, room);
  const rest = room - reason.length - ": ".length;
  const before = whole.slice(0, Math.max(0, whole.lastIndexOf(reason))).replace(/: $/, "");
  return before !== "" && rest >= LEAST_ROOM / 2 ? `${cutAround(before, rest)}: ${reason}` : cutAround(reason, room);
}
