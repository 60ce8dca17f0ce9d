import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { entitiesOf, valuesOf } from "../entities";
import { lifeEntries } from "../lifecycle/podEntries";
import type { StepName } from "../lifecycle/stepRules";
import { podSteps } from "../lifecycle/steps";
import { WEIGHTS } from "../ranking/weights";
import { isComponentLog } from "../runFiles";
import { type Link, SURE_LINK } from "./link";
import type { Subject } from "./subject";

/** What a step's last line is, where it gives out an id or ends the pod's story. */
const ENDINGS: Partial<Record<StepName, string>> = {
  scheduled: "kubelet receives the pod",
  sandbox: "The sandbox gets its id",
  create: "The container gets its id",
  exit: "kubelet sees the container's exit",
};
const MAX_PODS = 3;

/** The lines that place a pod and give out its ids, whatever their level. */
export function identityLinks({ scores: { index, focus }, entities }: Subject): Link[] {
  return [...focus.pods].slice(0, MAX_PODS).flatMap(([pod, tie]) =>
    [...stepLinks(index, entities, pod), ...listenerLinks(entities, pod)].map((link) => {
      const isCopy = link.sort !== "port" && !isComponentLog(index, link.mark.file);
      return { ...link, score: link.score * WEIGHTS.tie[tie] * (isCopy ? WEIGHTS.discount.vague : 1) };
    }),
  );
}

function stepLinks(index: RunIndex, entities: readonly Entity[], pod: Pod): Link[] {
  const ids = valuesOf(entities, "container", "sandbox");
  return podSteps(index, pod).flatMap(({ name, rule, start, end, failed }) => {
    // A refused connection is answered by when its listener was stopped.
    const isTelling = name === "scheduled" || name === "sandbox" || (name === "stop" && entities.some(isPort));
    const score = isTelling ? WEIGHTS.tie.own : WEIGHTS.tie.bystander;
    const opening = podLink(start, rule.opening, score, name);
    const ending = failed ? undefined : ENDINGS[name];
    if (!end || !ending) return [opening];
    const closing = podLink(end, ending, score, name);
    const namesTheId = entitiesOf(end).some(({ value }) => ids.includes(value));
    return [opening, namesTheId ? { ...closing, reason: "same id", score: SURE_LINK } : closing];
  });
}

function listenerLinks(entities: readonly Entity[], pod: Pod): Link[] {
  const addresses = entities.filter(isPort).map(({ value }) => value);
  const port = lifeEntries(pod).find(({ about }) => about?.some(({ value }) => addresses.includes(value)));
  if (!port) return [];
  return [{ ...podLink(port, "The pod that listens on this port", WEIGHTS.tie.named, "port"), reason: "same address" }];
}

function podLink(mark: Entry, what: string, score: number, sort: string): Link {
  return { mark, signature: null, what, reason: "same pod", score, sort };
}

function isPort({ kind, value }: Entity): boolean {
  return kind === "address" && /(^[\d.]+|\]):\d+$/.test(value);
}
