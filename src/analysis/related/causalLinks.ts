import { type Clue, isTrouble, kindOf } from "../clues/clue";
import { leadsTo, shareSubject, sharedEntity } from "../clues/edges";
import { type Link, linkTo, type Subject } from "./subject";
import type { RunIndex } from "../../indexing/runIndex";
import { wordingsOf } from "../clues/wordings";

const MAX_DEPTH = 3;
const MAX_PER_DEPTH = 12;
const MAX_EXPANDED = 4;
const NEAR_MS = 60_000;

/** Episodes and absences that explain a line, follow from it, or befell the same pod, object or node. */
export function causalLinks(index: RunIndex, subject: Subject): Link[] {
  const clues = subject.clues.filter((clue) => clue.role !== "noise");
  const known = clues.filter(({ signature }) => signature !== null);
  const links = [
    ...follow(subject.own, known, (cause, effect) => leadsTo(cause, effect), "a known cause of this", 1),
    ...follow(subject.own, known, (effect, cause) => leadsTo(cause, effect), "can follow from this", 0.8),
    ...clues.flatMap((clue) => sharedLink(subject, clue) ?? []),
  ];
  return [...links, ...otherWordings(index, links, clues)];
}

/** The best links' episodes may put the fault in several ways, each with its own detail. */
function otherWordings(index: RunIndex, links: readonly Link[], clues: readonly Clue[]): Link[] {
  const best = links
    .toSorted((a, b) => b.score - a.score)
    .filter((link, position, all) => all.findIndex(({ mark }) => mark === link.mark) === position);
  return best.slice(0, MAX_EXPANDED).flatMap((link) => {
    const clue = clues.find(({ mark }) => mark === link.mark);
    if (!clue?.episode || !clue.signature || clue.count === 1 || clue.origin !== "log") return [];
    return wordingsOf(clue.episode, index)
      .slice(1)
      .map((entry) => ({
        ...link,
        mark: entry,
        what: `${clue.signature?.title}, in other words`,
        score: link.score * 0.9,
        sort: "wording",
      }));
  });
}

function follow(
  start: Clue[],
  clues: readonly Clue[],
  isNext: (next: Clue, from: Clue) => boolean,
  reason: string,
  score: number,
): Link[] {
  const seen = new Set(start);
  const links: Link[] = [];
  let reached = start;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const previous = reached;
    const next = clues.filter((clue) => !seen.has(clue) && previous.some((from) => isNext(clue, from)));
    for (const clue of next) seen.add(clue);
    reached = firstOfEachKind(next).slice(0, MAX_PER_DEPTH);
    for (const clue of reached) {
      const isSame = start.some((own) => kindOf(own) === kindOf(clue));
      const share = 0.95 ** depth * (clue.role === "cause" ? 1.1 : 1);
      links.push(linkTo(clue, isSame ? "the same error" : reason, score * share, kindOf(clue)));
    }
  }
  return links;
}

function firstOfEachKind(clues: Clue[]): Clue[] {
  const byTime = clues.toSorted(
    (a, b) => Number(a.origin === "copy") - Number(b.origin === "copy") || (a.mark.time ?? 0) - (b.mark.time ?? 0),
  );
  const keys = byTime.map((clue) => `${kindOf(clue)} ${clue.mark.file}`);
  return byTime.filter((_, position) => keys.indexOf(keys[position] ?? "") === position);
}

function sharedLink({ pods, entities, own, node, mark, window }: Subject, clue: Clue): Link | undefined {
  const weight = clue.role === "context" ? 0.7 : clue.signature ? 1 : 0.8;
  const apart = Math.max(0, (clue.mark.time ?? 0) - (mark.time ?? 0), (mark.time ?? 0) - (clue.until ?? 0));
  const nearness = 1 / (1 + apart / (10 * NEAR_MS));
  const isSame = own.some((one) => kindOf(one) === kindOf(clue));
  const sort = kindOf(clue);
  if (clue.pods.some((pod) => pods.includes(pod)))
    return linkTo(clue, "same pod", (isSame ? 1.05 : 0.9) * weight * nearness, `${sort} ${clue.mark.file}`);
  const shared = clue.pods.length > 0 && pods.length > 0 ? undefined : sharedEntity(clue.entities, entities);
  if (shared && (own.length === 0 || own.some((one) => shareSubject(one, clue)))) {
    return linkTo(clue, `same ${shared.kind === "uid" ? "pod" : shared.kind}`, 0.85 * weight * nearness, sort);
  }
  const overlaps = (clue.until ?? 0) >= window.from && (clue.mark.time ?? Infinity) <= window.to;
  if (!overlaps || !isTrouble(clue)) return undefined;
  const isAboutNode = own.some(({ reach, signature }) => reach === "node" && signature);
  if (clue.reach === "node" && clue.node !== null && clue.node === node) {
    if (!clue.signature)
      return clue.entities.some(({ kind }) => kind === "node") || apart < 1000
        ? linkTo(clue, "same node", 0.5 * nearness, "node")
        : undefined;
    return linkTo(clue, "same node", (isAboutNode ? 0.85 : 0.7) * nearness, sort);
  }
  return clue.reach === "cluster" && clue.signature && apart < NEAR_MS
    ? linkTo(clue, "near in time only", 0.35 * nearness, "time")
    : undefined;
}
