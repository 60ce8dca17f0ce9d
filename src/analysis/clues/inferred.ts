import type { RunIndex } from "../../indexing/runIndex";
import type { Clue } from "./clue";
import { dutiesOf } from "./components";

/** The ids in `catalogue/inferred.yaml` that other code tells apart. */
export const INFERRED = {
  silence: "log-fell-silent",
  hungRequest: "request-never-returned",
  slowStep: "step-was-slow",
  ignoredPod: "pod-never-picked-up",
} as const;

type Inference = Pick<Clue, "mark" | "until" | "node" | "component"> & Partial<Clue>;

/** A clue that the analysis works out itself, since no single line states it. None if its signature is muted. */
export function inferredClue(index: RunIndex, id: string, facts: Inference): Clue[] {
  const signature = index.catalogue.get(id);
  if (!signature) return [];
  const duties = signature.shows === "component-down" ? dutiesOf(index, facts.component) : undefined;
  return [
    {
      from: facts.mark.time,
      count: 1,
      signature,
      fields: {},
      template: id,
      level: null,
      role: signature.role,
      reach: (duties ?? signature).reach,
      shows: signature.shows ?? null,
      explains: (duties ?? signature).explains,
      duties: [],
      pods: [],
      entities: [],
      origin: "absence",
      reason: null,
      ...facts,
    },
  ];
}
