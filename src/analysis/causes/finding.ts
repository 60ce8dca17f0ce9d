import type { RunIndex } from "../../indexing/runIndex";
import type { Cause, Confidence } from "../../model/answers";
import type { TimeWindow } from "../../model/entry";
import type { Owner, Reach } from "../../model/signature";
import { type Clue, isInProwsPod } from "../clues/clue";
import { keyOfPlace } from "../place";
import { podName } from "../wording";
import type { Chain } from "./chains";
import { evidenceOf } from "./evidence";
import { ownerInRun } from "./ownWords";
import type { Scope } from "./scope";
import { titleOf } from "./title";

/** A cause of one failure. Findings of several failures that share a `key` are one cause. */
export interface Finding {
  cause: Omit<Cause, "explains">;
  key: string;
  score: number;
  /** Its root shows what went wrong, but not why. */
  isSymptom?: boolean;
  /** Where and when it held, if it struck more than a pod. */
  outage?: TimeWindow & { reach: Reach };
}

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
  const node = root.node ?? pod?.node ?? [...scope.nodeWeights.keys()][0] ?? null;
  const struckPod = root.pods[0] ?? pod;
  const message = root.signature ? "" : (index.entryAt(root.mark.file, root.mark.line)?.message ?? root.template);
  const inProwsPod = isInProwsPod(root);
  // The request log does not say what an edit changed, so what followed from it gives the title.
  const told = root.role === "context" && root.origin === "absence" ? (path[1] ?? root) : root;
  // Another log's wording of the same fault may give a name that the root's does not.
  const twins = [...path, ...chain.others]
    .filter(({ signature }) => signature === told.signature)
    .map(({ fields }) => fields);
  const stated = scope.own?.signature === told.signature ? scope.own.fields : {};
  const fields = [stated, ...twins, told.fields].reduce((all, more) => ({ ...all, ...more }));
  const title = titleOf(
    { ...told, fields },
    message,
    root.reach === "cluster" ? root.node : inProwsPod && root.reach === "pod" ? null : node,
    struckPod ? podName(struckPod) : null,
    inProwsPod ? leadInProwsPod(root, scope) : "",
  );
  return {
    cause: {
      title,
      signature: root.signature?.id ?? null,
      confidence: confidenceOf(chain, scope),
      node,
      pod: pod ? podName(pod) : (scope.attempt.named.find(({ kind }) => kind === "pod")?.value ?? null),
      owner: inProwsPod ? "infrastructure" : ownerInRun(index, root.signature?.owner ?? ownerOfPod(root)),
      evidence: evidenceOf(index, chain, scope),
      next: inProwsPod ? RERUN : (root.signature?.next ?? null),
    },
    key: keyOf(chain, title),
    score: chain.score,
    isSymptom: root.role === "symptom",
    outage:
      root.reach === "pod"
        ? undefined
        : {
            reach: root.reach,
            from: root.mark.time ?? Infinity,
            to: Math.max(...[...path, ...chain.others].map(({ until }) => until ?? 0)),
          },
  };
}

function leadInProwsPod({ shows, reach }: Clue, { attempt }: Scope): string {
  const inInit = /Init container/.test(attempt.message) && reach === "pod" && shows !== "sandbox-failed";
  return inInit ? "Prow's pod is stuck at init:  " : "Prow's own pod: ";
}

/** Whoever defines a pod has the first look at a fault that struck it alone. */
function ownerOfPod({ role, reach, pods: [pod] }: Clue): Owner | undefined {
  if (role !== "cause" || reach !== "pod" || !pod) return undefined;
  return /^(kube-|openshift-)/.test(pod.namespace ?? "") ? "infrastructure" : "test";
}

/** One missing image, one dead webhook or one slow node is one root, however many pods meet it. */
function keyOf({ root, anchor }: Chain, title: string): string {
  if (root.signature?.id === "step-was-slow") return `${root.signature.finding} ${root.node}`;
  const isShared =
    root.reach !== "pod" ||
    root.shows === "image-failed" ||
    root.shows === "webhook-failed" ||
    anchor.bond === "output";
  return isShared ? title : keyOfPlace(root.mark);
}

/** High needs a root that is itself a fault, and a tie to the failure that is more than the time. */
function confidenceOf({ root, anchor, path, others }: Chain, { conditions }: Scope): Confidence {
  if (root.signature === null || anchor.bond === "time" || anchor.weight < 0.4) return "low";
  // Tests make some of their pods fail on purpose, so a bare symptom of a pod that the test does not name is only a lead.
  if (root.role !== "cause" && root.reach === "pod" && anchor.weight < 0.75) return "low";
  const kinds = new Set([...path, ...others].map(({ signature }) => signature?.id)).size;
  // Another log's copy of the failure's own words adds nothing, unless it comes from the node that ran the pod.
  const restatesFailure = conditions.has(root.signature.id) && path.every(({ pods }) => pods.length === 0);
  const isTied =
    anchor.bond === "subject" ? anchor.weight >= 0.7 : anchor.weight >= 0.6 && (kinds >= 2 || anchor.bond === "output");
  return root.role === "cause" && isTied && !restatesFailure ? "high" : "medium";
}
