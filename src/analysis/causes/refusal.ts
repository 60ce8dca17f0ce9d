import type { RunIndex } from "../../indexing/runIndex";
import { field, textAt } from "../../log/objects/value";
import { distinct } from "../../model/collections";
import { type Clue, isState, type Support } from "../clues/clue";
import { dumpedIn } from "../clues/dumped";

/** What the dumps add to a scheduler's refusal, which only counts the nodes for each of its reasons. */
export interface Refusal {
  node: string | null;
  /** What the scheduler does not name: the labels that no node has, or the one taint that the nodes have. */
  unnamed?: string;
  support: Support[];
}

/** Beside another reason, the selector only picks out the nodes for which that one matters. */
export const ONLY_SELECTOR = /available: \S+ node\(s\) didn't match Pod's node affinity\/selector\./;

export async function refusalBehind(index: RunIndex, root: Clue, clues: readonly Clue[]): Promise<Refusal> {
  if (root.shows !== "pod-unscheduled") return { node: null, support: [] };
  const taints = clues.filter((clue) => isState(clue) && clue.template.startsWith("Tainted"));
  const [taint] = /taint|unschedulable/.test(root.template) ? taints : [];
  if (!taint) return { node: null, ...(await selectorOf(index, root)) };
  const isOfOneNode = taints.every(({ node }) => node === taint.node);
  const [key, ...others] = distinct(taints.map((one) => keyOf(index, one)));
  return {
    node: isOfOneNode ? taint.node : null,
    unnamed: root.signature?.id === "unschedulable-unnamed-taint" && others.length === 0 ? key : undefined,
    support: isOfOneNode || others.length === 0 ? [{ mark: taint.mark, why: `The taint, on ${taint.node}` }] : [],
  };
}

function keyOf(index: RunIndex, { episode, mark }: Clue): string {
  return (episode?.message ?? index.entryAt(mark.file, mark.line)?.message ?? "").replace(/.* /, "");
}

async function selectorOf(index: RunIndex, { template, pods: [pod] }: Clue): Promise<Omit<Refusal, "node">> {
  const dumped = pod?.namespace && ONLY_SELECTOR.test(template) ? await dumpedIn(index, "pod", [pod.namespace]) : [];
  const own = dumped.find(({ value }) => textAt(value, "metadata", "name") === pod?.name);
  const selector = field(own?.value, "spec", "nodeSelector");
  // With an affinity as well, either may be what no node meets.
  if (!own || !selector?.fields?.size || field(own.value, "spec", "affinity", "nodeAffinity")) return { support: [] };
  return {
    unnamed: [...selector.fields].map(([key, { text }]) => `${key}=${text ?? ""}`).join(","),
    support: [{ mark: { file: own.file, line: selector.line, time: null }, why: "The selector that no node matches" }],
  };
}
