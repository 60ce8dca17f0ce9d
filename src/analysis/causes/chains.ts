import { getOrAdd } from "../../model/collections";
import { type Clue, distanceFromSource, inOrderOfTime, isEarlier, kindOf } from "../clues/clue";
import { leadsTo, shareSubject } from "../clues/edges";
import { INFERRED } from "../clues/inferred";
import type { Anchor, Relevance } from "./relevance";

/** A root, and the clues that bear on the failure and follow from it. */
export interface Chain {
  root: Clue;
  /** From the root to the clue that touches the failure most directly. */
  path: Clue[];
  anchor: Anchor;
  /** Everything else that the root accounts for, or that says the same in another log. */
  others: Clue[];
  score: number;
}

const MAX_ANCHORS = 80;
const MIN_WEIGHT = 0.2;
const MAX_TRACED = 320;
/** A chain scores its anchor's weight, raised or lowered by these shares of it. */
const BONUS = { causeAsRoot: 0.25, unknownRoot: -0.05, perFurtherKind: 0.05, perStepFromSource: -0.02 };
const FURTHER_KINDS_COUNTED = 8;
/** Clues that begin this close together may tell of one event. */
const ONE_EVENT_MS = 30_000;
/** An unknown error this shortly before a known symptom of the same pod is likely its reason. */
const UNKNOWN_LEAD_MS = 2000;

/** Follows the signatures' edges back from the clues that touch a failure, and ranks the roots, best first. */
export function findChains(clues: readonly Clue[], relevance: Relevance): Chain[] {
  const anchors = new Map(
    clues
      .flatMap((clue): [Clue, Anchor][] => {
        const anchor = relevance.anchorOf(clue);
        return anchor && anchor.weight >= MIN_WEIGHT ? [[clue, anchor]] : [];
      })
      .sort(([, a], [, b]) => b.weight - a.weight)
      .slice(0, MAX_ANCHORS),
  );
  const effectsOf = traceBack([...anchors.keys()], clues, relevance);
  const explained = new Set([...effectsOf.values()].flat());
  const chains = [...effectsOf.keys()].flatMap((clue) =>
    explained.has(clue) ? [] : (chainFrom(clue, effectsOf, anchors) ?? []),
  );
  return foldAlike(
    chains.sort((a, b) => b.score - a.score || inOrderOfTime(a.root, b.root)),
    relevance,
  );
}

export function cluesOf({ path, others }: Chain): Clue[] {
  return [...path, ...others];
}

/** Maps each clue that was reached to those that it leads to. The graph has no cycles, so it always has roots. */
function traceBack(anchors: Clue[], clues: readonly Clue[], relevance: Relevance): Map<Clue, Clue[]> {
  const possible = clues.filter((clue) => clue.signature && relevance.isCandidate(clue));
  const effectsOf = new Map(anchors.map((clue): [Clue, Clue[]] => [clue, []]));
  for (const effect of effectsOf.keys()) {
    for (const cause of possible) {
      if (!follows(cause, effect) || (relevance.isBackground(cause) && !relevance.isBackground(effect))) continue;
      if (!effectsOf.has(cause) && effectsOf.size >= MAX_TRACED) continue;
      if (pathsFrom(effect, effectsOf).has(cause)) continue;
      getOrAdd(effectsOf, cause, () => []).push(effect);
    }
  }
  return effectsOf;
}

function follows(cause: Clue, effect: Clue): boolean {
  // An event repeats a log's words, so it stands before a log's line only when it alone names a fault.
  if (cause.origin === "copy" && effect.origin !== "copy" && (cause.role !== "cause" || effect.role === "cause"))
    return false;
  // A step that ends in an error which names the fault is told better by that error.
  if (isEndedStall(cause) && effect.role === "cause" && !isDeadline(effect)) return false;
  return leadsTo(cause, effect);
}

/** The shortest way from a clue to each clue that it leads to. */
function pathsFrom(root: Clue, effectsOf: ReadonlyMap<Clue, Clue[]>): Map<Clue, Clue[]> {
  const paths = new Map([[root, [root]]]);
  for (const [clue, path] of paths) {
    for (const effect of effectsOf.get(clue) ?? []) if (!paths.has(effect)) paths.set(effect, [...path, effect]);
  }
  return paths;
}

function chainFrom(
  root: Clue,
  effectsOf: ReadonlyMap<Clue, Clue[]>,
  anchors: ReadonlyMap<Clue, Anchor>,
): Chain | undefined {
  const paths = pathsFrom(root, effectsOf);
  const [best] = [...paths]
    .flatMap(([clue, path]) => {
      const anchor = anchors.get(clue);
      return anchor ? [{ clue, path, anchor }] : [];
    })
    .sort(
      (a, b) =>
        b.anchor.weight - a.anchor.weight ||
        Number(a.clue.origin === "copy") - Number(b.clue.origin === "copy") ||
        inOrderOfTime(a.clue, b.clue),
    );
  if (!best) return undefined;
  return {
    root,
    path: best.path,
    anchor: best.anchor,
    others: [...paths.keys()].filter((clue) => !best.path.includes(clue)),
    score: best.anchor.weight * strengthOf(root, [...paths.keys()]),
  };
}

function strengthOf(root: Clue, reached: readonly Clue[]): number {
  const furtherKinds = Math.min(new Set(reached.map(kindOf)).size - 1, FURTHER_KINDS_COUNTED);
  return (
    1 +
    (root.role === "cause" ? BONUS.causeAsRoot : 0) +
    (root.role === null ? BONUS.unknownRoot : 0) +
    BONUS.perFurtherKind * furtherKinds +
    BONUS.perStepFromSource * distanceFromSource(root)
  );
}

/** Roots that tell of one event, or that account for the same clues, are one finding, led by the best of them. */
function foldAlike(ranked: Chain[], relevance: Relevance): Chain[] {
  const kept: Chain[] = [];
  for (const chain of ranked) {
    const leader = kept.find((other) => tellTheSame(other, chain));
    if (!leader) {
      kept.push(chain);
    } else if (isReasonFor(chain.root, leader) && !relevance.isBackground(chain.root)) {
      leader.root = chain.root;
      leader.path = [chain.root, ...leader.path];
    } else {
      const told = new Set(cluesOf(leader));
      leader.others.push(...cluesOf(chain).filter((clue) => !told.has(clue)));
    }
  }
  return kept;
}

function tellTheSame(leader: Chain, chain: Chain): boolean {
  const told = cluesOf(leader);
  if (told.includes(chain.path.at(-1) ?? chain.root) && chain.root.role !== "cause") return true;
  const { root } = chain;
  // What a symptom cannot have caused, since it came first, stays a finding of its own.
  if (!root.signature && root.pods.length === 0 && leader.root.role === "symptom" && isEarlier(root, leader.root))
    return false;
  return told.some((clue) => {
    const together = Math.abs((clue.mark.time ?? 0) - (root.mark.time ?? 0)) < ONE_EVENT_MS;
    if (root.reach === "pod" && clue.reach === "pod")
      return shareSubject(clue, root) && (root.role !== "cause" || root.shows === clue.shows || !root.shows);
    if (clue.node !== root.node && root.reach !== "cluster") return false;
    return root.signature
      ? root.shows === clue.shows && (together || root.role !== "cause")
      : together && clue.mark.file === root.mark.file;
  });
}

function isReasonFor(unknown: Clue, { root }: Chain): boolean {
  const lead = (root.mark.time ?? NaN) - (unknown.mark.time ?? NaN);
  const isJustBefore =
    unknown.origin === "log" && root.origin === "log" && isEarlier(unknown, root) && lead <= UNKNOWN_LEAD_MS;
  return (
    unknown.signature === null &&
    isJustBefore &&
    (root.role === null || (root.role === "symptom" && unknown.pods.length > 0))
  );
}

function isEndedStall({ signature, support }: Clue): boolean {
  return (signature?.id === INFERRED.slowStep || signature?.id === INFERRED.hungRequest) && support?.length !== 0;
}

function isDeadline({ signature }: Clue): boolean {
  return signature?.id.endsWith("-deadline") ?? false;
}
