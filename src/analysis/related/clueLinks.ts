import { type Clue, describeClue, isRoutine, isTrouble, kindOf } from "../clues/clue";
import { traceBack } from "../ranking/chains";
import { edgeBetween, type EdgeName, sharedEntity } from "../ranking/edges";
import { WEIGHTS } from "../ranking/weights";
import { type Link, SURE_LINK } from "./link";
import type { Subject } from "./subject";

const NEAR_MS = 60_000;
const BY_EDGE: Record<EdgeName, string> = {
  known: "a known cause of this",
  sameWords: "the same error",
  sameSubject: "same pod",
  serves: "the pod that it needs",
  kernelSaysWhy: "what the kernel said of the same call",
  lastWords: "what it logged last",
};

/** What explains a line, follows from it, or is tied to it, scored as the causes of a failure are. */
export function clueLinks({ scores, own, clues, entities }: Subject): Link[] {
  const isTelling = (clue: Clue): boolean => clue.role !== "noise" && (clue.role !== null || !isRoutine(clue));
  const candidates = clues.filter(isTelling);
  const link = (clue: Clue, reason: string, nearness: number): Link => ({
    mark: clue.mark,
    signature: clue.signature?.id ?? null,
    what: describeClue(clue),
    reason,
    // An event, a status or a dump says what a component's own log says better.
    score: nearness * Math.sqrt(scores.worthOf(clue)) * (clue.origin === "copy" ? WEIGHTS.discount.vague : 1),
    episode: clue.origin === "log" ? clue.episode : undefined,
    sort: `${kindOf(clue)} ${clue.mark.file}`,
  });
  const anchors = own.map((clue) => ({ clue, tie: "named" as const, nearness: WEIGHTS.tie.named }));
  const { leads, effects: explained } = traceBack(scores, anchors, {
    inferred: clues.slice(scores.clues.length),
    admits: (clue) => isTelling(clue) && isTrouble(clue),
  });
  const steps = new Set([...explained.values()].flat());
  const causes = [...leads.values()].flatMap(({ clue, next, nearness }) => {
    const reason = next && BY_EDGE[own.includes(next.lead.clue) ? next.edge : "known"];
    // A root goes before the steps that lead to it.
    return reason ? [link(clue, reason, nearness * (steps.has(clue) ? SURE_LINK : 1))] : [];
  });
  const effects = candidates.flatMap((clue) => {
    const edge = own.map((cause) => edgeBetween(scores.index, cause, clue)).find(Boolean);
    return edge ? [link(clue, edge === "sameWords" ? BY_EDGE[edge] : "can follow from this", SURE_LINK)] : [];
  });

  const time = own[0]?.from ?? scores.focus.at.time ?? 0;
  const tied = candidates.flatMap((clue) => {
    const tie = scores.tieOf(clue);
    const isByPlace = clue.reach !== "pod" && tie !== "named" && tie !== "own";
    const isNear = Math.max((clue.from ?? 0) - time, time - (clue.until ?? 0)) < NEAR_MS;
    if (!tie || (isByPlace && !(isNear && isTrouble(clue)))) return [];
    const nearness = WEIGHTS.tie[tie] * (scores.contrastOf(clue).isUsual ? WEIGHTS.discount.usual : 1);
    return [link(clue, describeTie(clue, isByPlace), nearness * (isNear ? SURE_LINK : WEIGHTS.tie.own))];
  });
  return [...causes, ...effects, ...tied];

  function describeTie(clue: Clue, isByPlace: boolean): string {
    if (isByPlace) return clue.reach === "node" ? "same node" : "near in time only";
    if (clue.pods.length > 0) return "same pod";
    return `same ${sharedEntity(clue.entities, entities)?.kind ?? "namespace"}`;
  }
}
