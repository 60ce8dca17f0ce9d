import type { RunIndex } from "../../indexing/runIndex";
import { distinctBy } from "../../model/collections";
import { overlap } from "../../model/windows";
import { type Clue, isTrouble, kindOf } from "../clues/clue";
import { leadsTo, sharedEntity, shareSubject } from "../clues/edges";
import { wordingsOf } from "../clues/wordings";
import { byTime } from "../place";
import { type Link, linkTo } from "./link";
import type { Subject } from "./subject";

const MAX_DEPTH = 3;
const MAX_PER_DEPTH = 12;
const MAX_EXPANDED = 4;
const NEAR_MS = 60_000;
const SAME_MOMENT_MS = 1000;
/** A link by a shared subject loses half its score over this long. */
const HALF_SCORE_MS = 600_000;
const SCORE = {
  cause: 1,
  effect: 0.8,
  samePod: { sameKind: 1.05, otherKind: 0.9 },
  sameObject: 0.85,
  sameNode: { fromNodesFault: 0.85, known: 0.7, unknown: 0.5 },
  sameTime: 0.35,
};
const SHARE = { perStep: 0.95, knownFault: 1.1, otherWording: 0.9, context: 0.7, unknown: 0.8 };

/** Episodes and absences that explain a line, follow from it, or befell the same pod, object or node. */
export function causalLinks(index: RunIndex, subject: Subject): Link[] {
  const clues = subject.clues.filter((clue) => clue.role !== "noise");
  const known = clues.filter(({ signature }) => signature !== null);
  const links = [
    ...follow(subject.own, known, leadsTo, "a known cause of this", SCORE.cause),
    ...follow(subject.own, known, (effect, cause) => leadsTo(cause, effect), "can follow from this", SCORE.effect),
    ...clues.flatMap((clue) => sharedLink(subject, clue) ?? []),
  ];
  return [...links, ...otherWordings(index, links, clues)];
}

/** The best links' episodes may put the fault in several ways, each with its own detail. */
function otherWordings(index: RunIndex, links: readonly Link[], clues: readonly Clue[]): Link[] {
  const ranked = links.toSorted((a, b) => b.score - a.score);
  const best = distinctBy(ranked, ({ mark }) => mark);
  return best.slice(0, MAX_EXPANDED).flatMap((link) => {
    const clue = clues.find(({ mark }) => mark === link.mark);
    if (!clue?.episode || !clue.signature || clue.count === 1 || clue.origin !== "log") return [];
    return wordingsOf(clue.episode, index)
      .slice(1)
      .map((entry) => ({
        ...link,
        mark: entry,
        what: `${clue.signature?.title}, in other words`,
        score: link.score * SHARE.otherWording,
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
      const share = SHARE.perStep ** depth * (clue.role === "cause" ? SHARE.knownFault : 1);
      links.push(linkTo(clue, isSame ? "the same error" : reason, score * share, kindOf(clue)));
    }
  }
  return links;
}

function firstOfEachKind(clues: Clue[]): Clue[] {
  const originalsFirst = clues.toSorted(
    (a, b) => Number(a.origin === "copy") - Number(b.origin === "copy") || byTime(a.mark, b.mark),
  );
  return distinctBy(originalsFirst, kindInFile);
}

/** Something that befell the same pod or object, or else the same node or cluster at that time. */
function sharedLink(subject: Subject, clue: Clue): Link | undefined {
  const time = subject.mark.time ?? 0;
  const apartMs = Math.max(0, (clue.mark.time ?? 0) - time, time - (clue.until ?? 0));
  const link = linkBySubject(subject, clue) ?? linkByPlace(subject, clue, apartMs);
  return link && { ...link, score: link.score / (1 + apartMs / HALF_SCORE_MS) };
}

function linkBySubject({ pods, entities, own }: Subject, clue: Clue): Link | undefined {
  const share = (clue.role === "context" ? SHARE.context : 1) * (clue.signature ? 1 : SHARE.unknown);
  if (clue.pods.some((pod) => pods.includes(pod))) {
    const isSameKind = own.some((one) => kindOf(one) === kindOf(clue));
    return linkTo(clue, "same pod", SCORE.samePod[isSameKind ? "sameKind" : "otherKind"] * share, kindInFile(clue));
  }
  const shared = clue.pods.length > 0 && pods.length > 0 ? undefined : sharedEntity(clue.entities, entities);
  if (!shared || (own.length > 0 && !own.some((one) => shareSubject(one, clue)))) return undefined;
  return linkTo(clue, `same ${shared.kind === "uid" ? "pod" : shared.kind}`, SCORE.sameObject * share, kindOf(clue));
}

function linkByPlace({ own, node, window }: Subject, clue: Clue, apartMs: number): Link | undefined {
  const lasted = { from: clue.mark.time ?? Infinity, to: clue.until ?? 0 };
  if (!overlap(lasted, window) || !isTrouble(clue)) return undefined;
  if (clue.reach === "cluster" && clue.signature && apartMs < NEAR_MS) {
    return linkTo(clue, "near in time only", SCORE.sameTime, "time");
  }
  if (clue.reach !== "node" || clue.node === null || clue.node !== node) return undefined;
  if (clue.signature) {
    const isAboutNode = own.some(({ reach, signature }) => reach === "node" && signature);
    return linkTo(clue, "same node", SCORE.sameNode[isAboutNode ? "fromNodesFault" : "known"], kindOf(clue));
  }
  const isTelling = clue.entities.some(({ kind }) => kind === "node") || apartMs < SAME_MOMENT_MS;
  return isTelling ? linkTo(clue, "same node", SCORE.sameNode.unknown, "node") : undefined;
}

function kindInFile(clue: Clue): string {
  return `${kindOf(clue)} ${clue.mark.file}`;
}
