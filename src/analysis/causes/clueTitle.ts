import { cutAround } from "../../failures/words/cut";
import type { RunIndex } from "../../indexing/runIndex";
import type { Clue } from "../clues/clue";
import { errorIn, hasFaultWords, headlineOf, isVague, reasonIn } from "../clues/reason";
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

/** Less of a reason than this is not worth adding to a signature's words. */
const LEAST_ROOM = 30;
const AMPLE_ROOM = 45;
const NODE_LENGTH = 24;
/** Words of four letters or more, by their stems. */
const STEM = /(?<![\w/.-])[a-z]{4,5}/g;
const NEW_WORDS = 2;

/** A known fault goes by its signature's words. Any other goes by the log's own, with who wrote them and where. */
export function titleOfClue(index: RunIndex, clue: Clue, { fields, node, pod, lead }: Names): Title {
  const { signature, component, reason } = clue;
  // A crash in a daemon's own log is that daemon's, though the line does not say so.
  const process = clue.origin === "log" && component !== "kernel" && clue.level === "fatal" ? component : null;
  const names = { process, ...fields, node, pod, component };
  if (signature && (clue.role === "cause" || clue.origin === "absence" || reason === null)) {
    const finding = lead + (signature.finding ?? `${signature.title}[ on {node}]`);
    // A pod's fault that takes a component down is that component's fault.
    const isComponents =
      signature.reach === "pod" && clue.reach !== "pod" && !fillFinding(finding, names).includes(component ?? "");
    const template = isComponents ? `{component}: ${finding}` : finding;
    const known = fillFinding(template, names);
    const more = ownError(index, clue);
    // A cause has a field for its node, so that name gives way if the title has nothing else of this run.
    const isGeneral = !Object.values(fields).some((name) => known.includes(name)) && !isVague(more);
    const isTight = isGeneral && roomAfter(known) < Math.min(more.length, AMPLE_ROOM);
    const opening = isTight ? fillFinding(template.replace(/\[[^[\]]*\{node\}\]/, ""), names) : known;
    const room = roomAfter(opening);
    const words = room < (isGeneral ? Math.min(more.length, LEAST_ROOM) : more.length) ? "" : cutAround(more, room);
    return { gist: known, title: addsTo(known, words) ? `${opening}: ${words}` : known };
  }
  const isOnNode = node !== null && clue.reach !== "cluster";
  const shortNode = node && node.length > NODE_LENGTH ? `…${node.slice(1 - NODE_LENGTH)}` : node;
  const where = lead + [component, isOnNode && `${component ? "on" : "On"} ${shortNode}`].filter(Boolean).join(" ");
  const opening = where === lead ? lead : `${where}: `;
  const title = opening + wordsOf(index, clue, MAX_TITLE_LENGTH - opening.length);
  return { gist: title, title };
}

function roomAfter(opening: string): number {
  return MAX_TITLE_LENGTH - opening.length - ": ".length;
}

/** A signature's words are general. The line's own error says what it was this time. */
function ownError(index: RunIndex, { mark, origin, role, shows }: Clue): string {
  // The scheduler lists every node's refusal, of which the signature has picked the one that matters.
  if (origin === "absence" || (role === "cause" && shows === "pod-unscheduled")) return "";
  const message = index.entryAt(mark.file, mark.line)?.message ?? "";
  const error = errorIn(message);
  const reason = reasonIn(error);
  return (hasFaultWords(reason) || error !== headlineOf(message)) && !/\{.*:.*\}/.test(reason) ? reason : "";
}

function addsTo(title: string, words: string): boolean {
  return (
    new Set(
      words
        .toLowerCase()
        .match(STEM)
        ?.filter((stem) => !title.toLowerCase().includes(stem)),
    ).size >= NEW_WORDS
  );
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
