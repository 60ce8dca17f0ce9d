import type { RunIndex } from "../../indexing/runIndex";
import { field, textAt } from "../../log/objects/value";
import { distinct } from "../../model/collections";
import { type Clue, isState, messageOf, type Support } from "../clues/clue";
import { dumpedIn } from "../clues/dumped";
import { controlPlaneNodes } from "../runFiles";

/** What the dumps add to a scheduler's refusal, which only counts the nodes for each of its reasons. */
export interface Refusal {
  node: string | null;
  /** What the scheduler does not name: the labels that no node has, or the one taint that the nodes have. */
  unnamed?: string;
  support: Support[];
}

/** Beside another reason, the selector only picks out the nodes for which that one matters. */
export const ONLY_SELECTOR = /available: \S+ node\(s\) didn't match Pod's node affinity\/selector\./;

const UNNAMED = "unschedulable-unnamed-taint";
const FOR_TAINTS = [UNNAMED, "unschedulable-taint", "unschedulable-node-unhealthy"];
const UNNAMED_COUNT = /\b(\d+) node\(s\) had (?:untolerated taint|taints)/;

export async function refusalBehind(index: RunIndex, root: Clue, clues: readonly Clue[]): Promise<Refusal> {
  if (root.shows !== "pod-unscheduled") return { node: null, support: [] };
  const taints = taintsMeant(index, root, clues);
  const [taint] = taints;
  if (!taint) return { node: null, ...(await selectorOf(index, root)) };
  const isOfOneNode = taints.every(({ node }) => node === taint.node);
  const [key, ...others] = distinct(taints.map((one) => taintIn(index, one)));
  return {
    node: isOfOneNode ? taint.node : null,
    unnamed: root.signature?.id === UNNAMED && others.length === 0 ? key : undefined,
    support: isOfOneNode || others.length === 0 ? [{ mark: taint.mark, why: `The taint, on ${taint.node}` }] : [],
  };
}

/** The nodes' taints that a refusal names, or else all of them, if they make up its count with the control plane's. */
function taintsMeant(index: RunIndex, root: Clue, clues: readonly Clue[]): Clue[] {
  if (!FOR_TAINTS.includes(root.signature?.id ?? "")) return [];
  const taints = clues.filter((clue) => isState(clue) && clue.template.startsWith("Tainted"));
  const refusal = messageOf(index, root) ?? "";
  if (root.signature?.id !== UNNAMED) {
    const named = refusal.replace("were unschedulable", "node.kubernetes.io/unschedulable");
    return taints.filter((one) => named.includes(taintIn(index, one).replace(/:\w+$/, "")));
  }
  const known = distinct(taints.map(({ node }) => node)).length + controlPlaneNodes(index).length;
  return Number(UNNAMED_COUNT.exec(refusal)?.[1] ?? 0) <= known ? taints : [];
}

/** As `key:effect`. */
function taintIn(index: RunIndex, state: Clue): string {
  return messageOf(index, state)?.split(" ").at(-1) ?? "";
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
