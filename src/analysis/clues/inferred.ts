import type { Signature } from "../../model/signature";
import type { Clue } from "./clue";

/** The ids of the inferred clues that other code tells apart. */
export const INFERRED = {
  silence: "log-fell-silent",
  hungRequest: "request-never-returned",
  slowStep: "step-was-slow",
  ignoredPod: "pod-never-picked-up",
} as const;

type Inference = Pick<Clue, "mark" | "until" | "node" | "component" | "fields" | "support"> &
  Partial<Pick<Clue, "pods" | "entities">> & {
    signature: Pick<Signature, "id" | "title" | "finding" | "reach" | "explains" | "next" | "owner" | "shows"> &
      Partial<Pick<Signature, "role" | "withinSeconds">>;
  };

/** A clue that the analysis works out itself, since no single line states it. */
export function inferredClue({ signature: stated, ...facts }: Inference): Clue {
  const signature: Signature = {
    role: "cause",
    withinSeconds: 300,
    ...stated,
    patterns: [],
    unless: [],
    components: [],
    priority: 0,
    meaning: stated.title,
    source: "",
    endedBy: [],
    harmlessAtStartup: false,
  };
  const { role, reach, explains, shows = null } = signature;
  return {
    pods: [],
    entities: [],
    ...facts,
    count: 1,
    signature,
    template: signature.id,
    level: null,
    role,
    reach,
    shows,
    explains,
    origin: "absence",
  };
}
