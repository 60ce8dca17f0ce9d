import { getOrAdd } from "../../model/collections";
import { REPEATS } from "../../model/episode";
import { memoize } from "../../model/memo";
import { CLOCK_SLACK_MS, type Clue, inOrderOfTime, isDown, isRoutine, kindOf, saysWhy } from "../clues/clue";
import {
  AFTERMATH_MS,
  causesAmong,
  distanceFromSource,
  edgeBetween,
  type EdgeName,
  isUndatedOutput,
  namesAsEffect,
  SAME_CALL_MS,
  shareSubject,
} from "./edges";
import type { Scores } from "./scores";
import { quotes } from "./topic";
import { LEAST_SCORE, type TieName, WEIGHTS } from "./weights";

/** A clue that bears on the focus, and the way from it to there. */
export interface Lead {
  clue: Clue;
  /** Its tie, or that of the clue that it leads to. */
  nearness: number;
  tie: TieName;
  /** The clue that it accounts for, unless it is tied to the focus itself. */
  next?: { edge: EdgeName; lead: Lead };
}

/** A root, and all that it accounts for. */
export interface Chain {
  /** From the root to the clue that touches the focus. */
  path: [Lead, ...Lead[]];
  /** What else follows from it, or tells of the same subject. */
  others: Lead[];
  score: number;
  /** Its root is a known fault that was logged once, and from which nothing that matters here is seen to follow. */
  isAside: boolean;
}

/** What may be a cause: those of the logged clues and of these inferred ones that it admits. */
interface Candidates {
  inferred: readonly Clue[];
  admits(clue: Clue): boolean;
}

const MAX_ANCHORS = 80;
const MAX_LEADS = 320;

/** Follows "this needs that" back from the anchors until nothing earlier explains it, and ranks those roots. */
export function findChains(scores: Scores, anchors: readonly Lead[], candidates: Candidates): Chain[] {
  const { leads, effects } = traceBack(scores, anchors, candidates);
  const explained = new Set([...effects.values()].flat());
  const knownEffects = new Set(
    [...effects].flatMap(([cause, all]) =>
      all.filter((one) => cause.signature !== one.signature && namesAsEffect(cause, one)),
    ),
  );
  const chains = [...leads.values()].flatMap((root): Chain[] => {
    if (explained.has(root.clue)) return [];
    const path = pathFrom(root);
    const repeats = sameWordsIn(path);
    // What is known to cause a line's repeat causes the line, though that may name no pod.
    if (repeats.some((clue) => knownEffects.has(clue))) return [];
    const reached = [...reachedFrom(root.clue, effects)];
    const hasNoEffect = new Set(reached.map(kindOf)).size === 1;
    // A root that says the same as a known fault is that fault, first hand.
    // A decision that is routine in itself is worth what it led to.
    const told = root.clue.role === "context" ? path.map(({ clue }) => clue) : repeats;
    // A line that tells of no fault, nor of anything put off, is no answer just for being repeated.
    if (told.every((clue) => clue.role === null && clue.reason === null && isRoutine(clue))) return [];
    // A daemon's end is no less of an answer for being traced to a vaguer line.
    const ends = reached.filter(isDown);
    const worth = Math.max(...[...told, ...ends].map((clue) => scores.worthOf(clue)));
    const others = reached.flatMap((clue) => leads.get(clue) ?? []).filter((lead) => !path.includes(lead));
    const bearsOut = (clue: Clue): boolean => clue.pods.length > 0 || scores.fits(clue);
    const isAside = scores.isAside(root.clue) && (hasNoEffect || !reached.some(bearsOut));
    // Of two faults, the one that still held is why the trouble lasted.
    const support = isAside || scores.isOver(root.clue) ? WEIGHTS.discount.quiet : 1;
    return [{ path, others, score: root.nearness * worth * support, isAside }];
  });
  return foldAlike(chains.filter(({ score }) => score >= LEAST_SCORE).sort(bestFirst));
}

/** The root, and the lines that only repeat it. */
export function sameWordsIn([root]: Chain["path"]): Clue[] {
  return root.next?.edge === "sameWords" ? [root.clue, ...sameWordsIn([root.next.lead])] : [root.clue];
}

/** Every clue that leads to an anchor, and what each accounts for. The graph has no cycles, so it has roots. */
export function traceBack(
  scores: Scores,
  anchors: readonly Lead[],
  { inferred, admits }: Candidates,
): { leads: Map<Clue, Lead>; effects: Map<Clue, Clue[]> } {
  const nearest = anchors.toSorted((a, b) => b.nearness - a.nearness).slice(0, MAX_ANCHORS);
  const leads = new Map(nearest.map((lead) => [lead.clue, lead]));
  const effects = new Map<Clue, Clue[]>();
  const waiting = [...nearest];
  const causesOf = causesOnce(scores.clues, scores.index);
  for (let lead = waiting.shift(); lead; lead = waiting.shift()) {
    if (leads.get(lead.clue) !== lead) continue;
    const followers = reachedFrom(lead.clue, effects);
    const open = [...causesOf(lead.clue), ...inferred].filter(
      (clue) => admits(clue) && !followers.has(clue) && (leads.size < MAX_LEADS || leads.has(clue)),
    );
    for (const [clue, edge] of explanationsOf(scores, lead.clue, open)) {
      getOrAdd(effects, clue, () => []).push(lead.clue);
      // A routine line goes on whatever befalls its subject, so it does not show that a fault still held.
      const standing = !lead.next && isRoutine(lead.clue) ? scores.standingOf(clue) : 1;
      const nearness = lead.nearness * standing;
      const known = leads.get(clue);
      if (known && (known.nearness > nearness || (known.nearness === nearness && (known.next || edge !== "sameWords"))))
        continue;
      const found = { clue, nearness, tie: lead.tie, next: { edge, lead } };
      leads.set(clue, found);
      const behind = waiting.findIndex((other) => other.nearness < nearness);
      waiting.splice(behind < 0 ? waiting.length : behind, 0, found);
    }
  }
  return { leads, effects };
}

/** A run's failures share its logged clues, so each pair of those is tried once for them all. */
const causesOnce = memoize((clues: readonly Clue[], index: Scores["index"]) => memoize(causesAmong(index, clues)));

/** Once a line about the same pod says why, whatever else went on around that pod is not needed to account for it. */
function explanationsOf(scores: Scores, effect: Clue, candidates: readonly Clue[]): [Clue, EdgeName][] {
  const all = candidates.flatMap((clue): [Clue, EdgeName][] => {
    const edge = edgeBetween(scores.index, clue, effect);
    return edge && mayExplain(scores, clue, effect, edge) ? [[clue, edge]] : [];
  });
  // The log of a component that runs in a pod, such as the scheduler, does not name that pod.
  const podsOwnLog = effect.component === effect.episode?.component ? undefined : effect.component;
  const isOfSamePod = ({ pods, episode }: Clue): boolean =>
    pods.some((pod) => effect.pods.includes(pod)) ||
    (episode?.node === effect.node && episode.component === podsOwnLog);
  const isSettled = all.some(([clue, edge]) => edge !== "sameWords" && isOfSamePod(clue) && saysWhy(clue));
  return isSettled ? all.filter(([clue, edge]) => edge === "sameWords" || isOfSamePod(clue)) : all;
}

/** What is usual explains nothing that is not, and neither does what the pod got over. */
function mayExplain(scores: Scores, cause: Clue, effect: Clue, edge: EdgeName): boolean {
  if (scores.contrastOf(cause).isUsual && !scores.contrastOf(effect).isUsual && WEIGHTS.discount.usual < 1)
    return false;
  if (isUndatedOutput(effect) && !scores.isTimely(cause)) return false;
  if (edge === "sameWords") return true;
  // An error that came once does not account for one in other words that went on long after.
  const isPassing = cause.origin === "log" && cause.count === 1 && cause.reach !== "pod" && !isDown(cause);
  const isApart = edge === "known" && effect.reason !== null && !namesAsEffect(cause, effect) && !quotes(effect, cause);
  if (isPassing && isApart && scores.lastSeen(effect) > (cause.until ?? Infinity) + AFTERMATH_MS) return false;
  // Taking a pod away is routine to whoever does it, and is logged so.
  const isHunch = edge !== "known" && isRoutine(cause) && (cause.reason === null || effect.shows !== "pod-removed");
  if (isHunch || scores.closedAt(cause) + CLOCK_SLACK_MS < (effect.from ?? 0)) return false;
  const isOfOwnPod = cause.pods.some((pod) => scores.focus.pods.has(pod));
  return !isOfOwnPod || scores.isTimely(cause);
}

function pathFrom(lead: Lead): Chain["path"] {
  return lead.next ? [lead, ...pathFrom(lead.next.lead)] : [lead];
}

function reachedFrom(root: Clue, effects: ReadonlyMap<Clue, Clue[]>): Set<Clue> {
  const reached = new Set([root]);
  for (const clue of reached) for (const effect of effects.get(clue) ?? []) reached.add(effect);
  return reached;
}

function bestFirst({ score, path: [{ clue: a }] }: Chain, { score: other, path: [{ clue: b }] }: Chain): number {
  return other - score || distanceFromSource(a) - distanceFromSource(b) || inOrderOfTime(a, b);
}

/** Roots that account for the same clue, or tell of the same subject, are one finding, led by the best of them. */
function foldAlike(ranked: readonly Chain[]): Chain[] {
  const kept: Chain[] = [];
  for (const chain of ranked) {
    const leader = kept.find((other) => tellTheSame(other, chain));
    if (!leader) kept.push(chain);
    else leader.others.push(...[...chain.path, ...chain.others].filter((lead) => !cluesOf(leader).includes(lead.clue)));
  }
  return kept;
}

/** Other trouble of the root's pod that began before it and went on. Nothing shows that it is why, but it may be. */
export function forerunnerOf({ path, others }: Chain): Clue | undefined {
  const [{ clue: root }] = path;
  const pods = root.reach === "pod" ? path.flatMap(({ clue }) => clue.pods) : [];
  const isTold = (one: Clue): boolean =>
    path.some(({ clue }) => kindOf(clue) === kindOf(one) || quotes(clue, one) || quotes(one, clue));
  return others
    .map(({ clue }) => clue)
    .filter((one) => one.origin === "log" && one.count >= REPEATS && one.pods.some((pod) => pods.includes(pod)))
    .filter((one) => (one.from ?? Infinity) < (root.from ?? 0) - SAME_CALL_MS && !isRoutine(one) && !isTold(one))
    .filter(({ until }) => (until ?? 0) > (root.from ?? 0) - CLOCK_SLACK_MS)
    .sort(inOrderOfTime)[0];
}

export function cluesOf({ path, others }: Chain): Clue[] {
  return [...path, ...others].map(({ clue }) => clue);
}

function tellTheSame(leader: Chain, { path }: Chain): boolean {
  const [{ clue: root }] = path;
  const told = cluesOf(leader);
  const isOwnFault = root.role === "cause" && root.shows !== null && told.every(({ shows }) => shows !== root.shows);
  if (isOwnFault) return false;
  return told.some((clue) => {
    if (path.some((lead) => lead.clue === clue)) return true;
    if (root.reach === "pod") return clue.reach === "pod" && shareSubject(clue, root);
    const isNear = clue.node === root.node || root.reach === "cluster";
    return isNear && (root.shows === null ? clue.mark.file === root.mark.file : clue.shows === root.shows);
  });
}
