import { cutAround } from "../../failures/words/cut";
import type { RunIndex } from "../../indexing/runIndex";
import { shorten } from "../../model/format";
import type { Clue } from "../clues/clue";
import { errorIn, headlineOf } from "../clues/reason";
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

/** A known fault goes by its signature's words. Any other goes by the log's own, with who wrote them and where. */
export function titleOfClue(index: RunIndex, clue: Clue, { fields, node, pod, lead }: Names): Title {
  const { signature, component, reason } = clue;
  // A crash in a daemon's own log is that daemon's, though the line does not say so.
  const process = clue.origin === "log" && component !== "kernel" && clue.level === "fatal" ? component : null;
  const names = { process, ...fields, node, pod, component };
  if (
    signature &&
    (clue.role === "cause" || clue.origin === "absence" || clue.shows === "pod-unscheduled" || reason === null)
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
  const where = lead + [component, isOnNode && `${component ? "on" : "On"} ${shortNode}`].filter(Boolean).join(" ");
  const opening = where === lead ? lead : `${where}: `;
  const title = opening + wordsOf(index, clue, MAX_TITLE_LENGTH - opening.length);
  return { gist: title, title };
}

function wordsOf(index: RunIndex, { mark, template, reason }: Clue, room: number): string {
  const message = index.entryAt(mark.file, mark.line)?.message ?? template;
  const [headline, error] = [headlineOf(message), errorIn(message)];
  const isBare = headline === error || /^(?:Unhandled Error|Event occurred|Error syncing pod)/.test(headline);
  const whole = isBare ? error : `${headline}: ${error}`;
  if (whole.length <= room || reason === null) return cutAround(whole, room);
  const rest = room - reason.length - ": ".length;
  const before = whole.slice(0, Math.max(0, whole.lastIndexOf(reason))).replace(/^Error: |: $/g, "");
  return before !== "" && rest >= LEAST_OPENING ? `${shorten(before, rest)}: ${reason}` : cutAround(reason, room);
}
