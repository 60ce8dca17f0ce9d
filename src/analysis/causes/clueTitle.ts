import { cutAround } from "../../failures/words/cut";
import type { RunIndex } from "../../indexing/runIndex";
import type { Clue } from "../clues/clue";
import { errorIn, headlineOf, passesErrorOn } from "../clues/reason";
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

/** A known fault goes by its signature's words. Any other goes by the log's own, with who wrote them and where. */
export function titleOfClue(index: RunIndex, clue: Clue, { fields, node, pod, lead }: Names): string {
  const { signature, component, reason } = clue;
  const names = { ...fields, node, pod, component };
  if (signature && (clue.role === "cause" || reason === null)) {
    const template = lead + (signature.finding ?? `${signature.title}[ on {node}]`);
    const title = fillFinding(template, names);
    // A pod's fault that takes a component down is that component's fault.
    const isComponents = signature.reach === "pod" && clue.reach !== "pod" && !title.includes(component ?? "");
    const known = isComponents ? fillFinding(`{component}: ${template}`, names) : title;
    const room = MAX_TITLE_LENGTH - known.length - ": ".length;
    const more = reason ?? errorOf(index, clue);
    const isTold = (words: string): boolean =>
      words === signature.title ||
      (index.catalogue.match(words, null)?.signature === signature && clue.role === "cause") ||
      Object.values(fields).some((name) => words.includes(name));
    return more === null || room < LEAST_ROOM || isTold(more) ? known : `${known}: ${cutAround(more, room)}`;
  }
  const isOnNode = node !== null && clue.reach !== "cluster";
  const shortNode = node && node.length > NODE_LENGTH ? `…${node.slice(1 - NODE_LENGTH)}` : node;
  const where = lead + [component, isOnNode && `${component ? "on" : "On"} ${shortNode}`].filter(Boolean).join(" ");
  const opening = where === lead ? lead : `${where}: `;
  return opening + wordsOf(index, clue, MAX_TITLE_LENGTH - opening.length);
}

/** A symptom's error may still say whom it could not reach. */
function errorOf(index: RunIndex, { mark, origin, role }: Clue): string | null {
  const message = origin === "absence" || role === "cause" ? "" : (index.entryAt(mark.file, mark.line)?.message ?? "");
  return passesErrorOn(message) ? errorIn(message) : null;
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
