import { uniqBy } from "es-toolkit";
import type { Evidence } from "../../model/answers";
import type { Chain } from "../../model/chain";
import type { LineRef } from "../../model/entry";
import { isSamePlace, keyOfPlace } from "../../model/places";
import type { Action } from "../shell/messages";
import { keyOfCause } from "./wording";

/** A line of evidence in its chain. */
export interface Step {
  chain: Chain;
  evidence: Evidence;
  /** Such as "Step 1 of 4". */
  label: string;
  /** The line is the failure itself, whose own lens names the cause. */
  isFailure: boolean;
}

/** A line that several chains share is a step of the first. */
export function stepsOf(chains: Chain[]): Step[] {
  const steps = chains.flatMap((chain) =>
    chain.cause.evidence.map((evidence, position, all) => ({
      chain,
      evidence,
      label: `Step ${position + 1} of ${all.length}`,
      isFailure: states(chain, evidence),
    })),
  );
  return uniqBy(steps, ({ evidence }) => keyOfPlace(evidence));
}

export function states({ failures }: Chain, line: LineRef): boolean {
  return failures.some(({ attempts }) => attempts.some((attempt) => isSamePlace(attempt, line)));
}

/** Where a step leads: on and back along its chain, to its failure, and to all of it. */
export function waysFrom(root: string, { chain, evidence, isFailure }: Step): Action[] {
  const all = chain.cause.evidence;
  const position = all.indexOf(evidence);
  const to = (title: string, place: LineRef | null | undefined): Action[] =>
    place ? [{ title, command: "prowlens.goToStep", arguments: [{ root, file: place.file, line: place.line }] }] : [];
  return [
    ...to("Next step", all[position + 1]),
    ...to("Previous", all[position - 1]),
    ...to("Back to the failure", isFailure ? null : chain.failures[0]?.at),
    wholeCause(root, chain),
  ];
}

export function wholeCause(root: string, { cause }: Chain): Action {
  return { title: "Whole cause", command: "prowlens.showWholeCause", arguments: [{ root, cause: keyOfCause(cause) }] };
}
