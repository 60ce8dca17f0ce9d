import type { RunIndex } from "../../indexing/runIndex";
import type { Pod } from "../../model/identity";
import type { Condition } from "../../model/signature";
import type { Clue } from "../clues/clue";
import { deletionOf } from "../lifecycle/podEntries";
import type { StepName } from "../lifecycle/stepRules";
import { podSteps } from "../lifecycle/steps";
import type { Scope } from "./scope";
import { AFTERMATH_MS, SHARE } from "./weights";

const MAX_PODS_ASKED = 6;
/** The step whose success shows that a pod got over a condition. */
const OVERCOME_BY: Partial<Record<Condition, StepName[]>> = {
  "pod-unscheduled": ["scheduled"],
  "volume-failed": ["sandbox", "start"],
  "object-missing": ["start"],
  "sandbox-failed": ["sandbox", "start"],
  "network-not-ready": ["sandbox", "start"],
  "image-failed": ["start"],
  "container-not-started": ["start"],
  "pod-not-ready": ["ready"],
};

/** How much a clue about the test's own pod counts, from 0 to 1, given how that pod's life went on. */
export function shareForPod(index: RunIndex, { window, podWeights, conditions }: Scope, clue: Clue): number {
  const [from, until] = [clue.mark.time, clue.until];
  if (from === null || until === null) return 1;
  const pods = clue.pods.filter((pod) => podWeights.has(pod));
  // Probes and containers fail while a pod is taken down, as they should.
  const isTeardown = pods.some((pod) => (deletionOf(index, pod)?.time ?? Infinity) <= from);
  const matters =
    clue.role === "cause" ||
    clue.shows === "pod-not-stopping" ||
    clue.shows === "pod-removed" ||
    conditions.has(clue.shows ?? "");
  if (isTeardown && !matters) return SHARE.duringTeardown;
  const overcome = pods
    .flatMap((pod) => timesOvercome(index, pod, clue))
    .find((time) => time >= until && time < window.to);
  if (overcome === undefined) return until < window.from - AFTERMATH_MS ? SHARE.longBeforeTest : 1;
  const lost = overcome - Math.max(from, window.from);
  const { least, byTimeLost } = SHARE.overcome;
  return Math.min(1, Math.max(least, (byTimeLost * lost) / Math.max(1, window.to - window.from)));
}

/** A node that cannot start pods has not failed the pods that it started in good time. */
export function shareForNode(index: RunIndex, { window, pods }: Scope, clue: Clue): number {
  if (clue.shows !== "sandbox-failed" && clue.shows !== "image-failed" && clue.shows !== "volume-failed") return 1;
  const onNode = pods.filter(({ node }) => node === clue.node).slice(0, MAX_PODS_ASKED);
  const midway = (window.from + window.to) / 2;
  return onNode.length > 0 && onNode.every((pod) => timesOvercome(index, pod, clue).some((time) => time < midway))
    ? SHARE.podsStartedAnyway
    : 1;
}

function timesOvercome(index: RunIndex, pod: Pod, { shows }: Clue): number[] {
  const proofs = shows && OVERCOME_BY[shows];
  if (!proofs) return [];
  return podSteps(index, pod).flatMap(({ name, start, end, failed }) =>
    proofs.includes(name) && !failed ? ((name === "scheduled" ? start : end)?.time ?? []) : [],
  );
}
