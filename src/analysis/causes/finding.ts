import type { RunIndex } from "../../indexing/runIndex";
import type { Cause, Confidence } from "../../model/answers";
import type { TimeWindow } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { keyOfPlace } from "../../model/places";
import type { Reach } from "../../model/signature";
import { type Clue, isInProwsPod } from "../clues/clue";
import { INFERRED } from "../clues/inferred";
import { valuesOf } from "../entities";
import { podName } from "../wording";
import { type Chain, cluesOf } from "./chains";
import { evidenceOf } from "./evidence";
import { ownerInRun, ownerOfPod } from "./owner";
import { likeliestNode, type Scope } from "./scope";
import { titleOf } from "./title";

/** A cause before it is known which failures it explains. */
export type UnassignedCause = Omit<Cause, "explains">;

/** A cause of one failure. Findings of several failures that share a `key` are one cause. */
export interface Finding {
  cause: UnassignedCause;
  key: string;
  score: number;
  /** Its root shows what went wrong, but not why. */
  isSymptom?: boolean;
  /** Where and when it held, if it struck more than a pod. */
  outage?: TimeWindow & { reach: Reach };
}

/** The least weight of a chain's anchor for each confidence. */
const LEAST_WEIGHT = { medium: 0.4, mediumForPodsSymptom: 0.75, highBySubject: 0.7, highByOtherBond: 0.6 };
const RERUN =
  "This befell the pod that runs the job, not the code under test. Rerun it, and tell the build cluster's owners if it recurs.";

/** Puts a chain in words: its title, place, owner and confidence. */
export function findingOf(index: RunIndex, scope: Scope, chain: Chain): Finding {
  const { root, path } = chain;
  const pod = [
    ...path.flatMap(({ pods }) => pods).filter((one) => scope.podWeights.has(one)),
    ...(root.reach === "pod" ? root.pods : []),
    ...scope.pods,
  ][0];
  const node = root.node ?? pod?.node ?? likeliestNode(scope);
  const title = titleOfChain(index, scope, chain, node, root.pods[0] ?? pod);
  const inProwsPod = isInProwsPod(root);
  return {
    cause: {
      title,
      signature: root.signature?.id ?? null,
      confidence: confidenceOf(chain, scope),
      node,
      pod: pod ? podName(pod) : (valuesOf(scope.attempt.named, "pod")[0] ?? null),
      owner: inProwsPod ? "infrastructure" : ownerInRun(index, root.signature?.owner ?? ownerOfPod(root)),
      evidence: evidenceOf(index, chain, scope),
      next: inProwsPod ? RERUN : (root.signature?.next ?? null),
    },
    key: keyOf(chain, title),
    score: chain.score,
    isSymptom: root.role === "symptom",
    outage: outageOf(chain),
  };
}

function titleOfChain(index: RunIndex, scope: Scope, chain: Chain, node: string | null, pod: Pod | undefined): string {
  const { root, path } = chain;
  // The request log does not say what an edit changed, so what followed from it gives the title.
  const told = root.role === "context" && root.origin === "absence" ? (path[1] ?? root) : root;
  // Another log's wording of the same fault may give a name that the root's does not.
  const twins = cluesOf(chain).flatMap(({ signature, fields }) => (signature === told.signature ? [fields] : []));
  const stated = scope.own?.signature === told.signature ? scope.own.fields : {};
  const fields = [stated, ...twins, told.fields].reduce((all, more) => ({ ...all, ...more }));
  const message = root.signature ? "" : (index.entryAt(root.mark.file, root.mark.line)?.message ?? root.template);
  const lead = isInProwsPod(root) ? leadInProwsPod(root, scope) : "";
  return titleOf({ ...told, fields }, message, nodeInTitle(root, node), pod ? podName(pod) : null, lead);
}

/** A fault of the whole cluster, or of Prow's pod alone, is not one of the failing pod's node. */
function nodeInTitle(root: Clue, node: string | null): string | null {
  if (root.reach === "cluster") return root.node;
  return isInProwsPod(root) && root.reach === "pod" ? null : node;
}

function outageOf(chain: Chain): Finding["outage"] {
  const { reach, mark } = chain.root;
  if (reach === "pod") return undefined;
  return { reach, from: mark.time ?? Infinity, to: Math.max(...cluesOf(chain).map(({ until }) => until ?? 0)) };
}

function leadInProwsPod({ shows, reach }: Clue, { attempt }: Scope): string {
  const inInit = /Init container/.test(attempt.message) && reach === "pod" && shows !== "sandbox-failed";
  return inInit ? "Prow's pod is stuck at init: " : "Prow's own pod: ";
}

/** One missing image, one dead webhook or one slow node is one root, however many pods meet it. */
function keyOf({ root, anchor }: Chain, title: string): string {
  if (root.signature?.id === INFERRED.slowStep) return `${root.signature.finding} ${root.node}`;
  const isShared =
    root.reach !== "pod" ||
    root.shows === "image-failed" ||
    root.shows === "webhook-failed" ||
    anchor.bond === "output";
  return isShared ? title : keyOfPlace(root.mark);
}

/** High needs a root that is itself a fault, and a tie to the failure that is more than the time. */
function confidenceOf({ root, anchor, path, others }: Chain, { conditions }: Scope): Confidence {
  if (root.signature === null || anchor.bond === "time" || anchor.weight < LEAST_WEIGHT.medium) return "low";
  // Tests make some of their pods fail on purpose, so a bare symptom of a pod that the test does not name is only a
  // lead.
  if (root.role !== "cause" && root.reach === "pod" && anchor.weight < LEAST_WEIGHT.mediumForPodsSymptom) return "low";
  const kinds = new Set([...path, ...others].map(({ signature }) => signature?.id)).size;
  // Another log's copy of the failure's own words adds nothing, unless it comes from the node that ran the pod.
  const restatesFailure = conditions.has(root.signature.id) && path.every(({ pods }) => pods.length === 0);
  const isTied =
    anchor.bond === "subject"
      ? anchor.weight >= LEAST_WEIGHT.highBySubject
      : anchor.weight >= LEAST_WEIGHT.highByOtherBond && (kinds >= 2 || anchor.bond === "output");
  return root.role === "cause" && isTied && !restatesFailure ? "high" : "medium";
}
