import type { RunIndex } from "../../indexing/runIndex";
import type { Clue } from "../clues/clue";
import { errorIn, reasonIn } from "../clues/reason";
import { ownWordings, withOwnWords } from "./ownWordings";
import { fillFinding } from "./title";
import { inOwnWords, stepsBefore } from "./unknownTitle";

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
/** The catalogue ranks the errors that any call may end in this low. */
const ERRNO_PRIORITY = -3;

/** A known fault goes by its signature's words. Any other goes by the log's own, with who wrote them and where. */
export function titleOfClue(index: RunIndex, clue: Clue, { fields, node, pod, lead }: Names): Title {
  const { signature, component, reason } = clue;
  // A crash in a daemon's own log is that daemon's, though the line does not say so.
  const process = clue.origin === "log" && component !== "kernel" && clue.level === "fatal" ? component : null;
  const names = { process, ...fields, node, pod, component };
  const entry = index.entryAt(clue.mark.file, clue.mark.line);
  const hasNoMore = reason === null && !endsWrappedError(index, clue, entry?.message ?? "");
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
    const wordings = entry && clue.origin !== "absence" ? ownWordings(index, clue, entry, known) : [];
    return { gist: known, title: withOwnWords(known, shorter, isGeneral, wordings) };
  }
  // A controller writes of nodes that it does not run on.
  const isWrittenThere = clue.origin !== "log" || (clue.episode?.node ?? node) === node;
  const isOnNode = node !== null && clue.reach !== "cluster" && isWrittenThere;
  const shortNode = node && node.length > NODE_LENGTH ? `…${node.slice(1 - NODE_LENGTH)}` : node;
  const openings = [isOnNode && `${component ? "on" : "On"} ${shortNode}`, null].map((place) => {
    const writer = [component, place].filter(Boolean).join(" ");
    return writer === "" ? lead : `${lead}${writer}: `;
  });
  const title = inOwnWords(entry?.message ?? clue.template, openings, clue);
  return { gist: title, title };
}

/** An error such as a refused connection fits any fault, so the words before it say more than its signature does. */
function endsWrappedError(index: RunIndex, { signature, origin }: Clue, message: string): boolean {
  if (origin === "absence" || signature?.role !== "symptom" || signature.priority > ERRNO_PRIORITY) return false;
  const error = errorIn(message);
  const reason = reasonIn(error);
  return index.catalogue.match(reason, null)?.signature === signature && stepsBefore(error, reason).length > 0;
}
