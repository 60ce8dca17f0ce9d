import type { RunIndex } from "../../indexing/runIndex";
import { field, textAt } from "../../log/objects/value";
import { type Clue, isState, type Support } from "../clues/clue";
import { dumpedIn } from "../clues/dumped";

/** What the dumps add to a scheduler's refusal, which only counts the nodes for each of its reasons. */
export interface Refusal {
  node: string | null;
  /** The labels that the pod asks of a node, if no node has them. */
  selector?: string;
  support: Support[];
}

/** Beside another reason, the selector only picks out the nodes for which that one matters. */
export const ONLY_SELECTOR = /available: \S+ node\(s\) didn't match Pod's node affinity\/selector\./;

export async function refusalBehind(index: RunIndex, root: Clue, clues: readonly Clue[]): Promise<Refusal> {
  if (root.shows !== "pod-unscheduled") return { node: null, support: [] };
  const taints = clues.filter((clue) => isState(clue) && clue.template.startsWith("Tainted"));
  const isOnlyTaint = /taint|unschedulable/.test(root.template) && taints.every(({ node }) => node === taints[0]?.node);
  const taint = isOnlyTaint ? taints[0] : undefined;
  const { selector, support } = await selectorOf(index, root);
  if (taint) support.unshift({ mark: taint.mark, why: `The taint, on ${taint.node}` });
  return { node: taint?.node ?? null, selector, support };
}

async function selectorOf(index: RunIndex, { template, pods: [pod] }: Clue): Promise<Omit<Refusal, "node">> {
  const dumped = pod?.namespace && ONLY_SELECTOR.test(template) ? await dumpedIn(index, "pod", [pod.namespace]) : [];
  const own = dumped.find(({ value }) => textAt(value, "metadata", "name") === pod?.name);
  const selector = field(own?.value, "spec", "nodeSelector");
  // With an affinity as well, either may be what no node meets.
  if (!own || !selector?.fields?.size || field(own.value, "spec", "affinity", "nodeAffinity")) return { support: [] };
  return {
    selector: [...selector.fields].map(([key, { text }]) => `${key}=${text ?? ""}`).join(","),
    support: [{ mark: { file: own.file, line: selector.line, time: null }, why: "The selector that no node matches" }],
  };
}
