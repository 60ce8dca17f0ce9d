import type { RunIndex } from "../../indexing/runIndex";
import type { Owner } from "../../model/signature";
import type { Clue } from "../clues/clue";
import { isSystemNamespace } from "../entities";

/** Without a pull request under test, there is no change to blame. */
export function ownerInRun(index: RunIndex, owner: Owner | undefined): Owner | null {
  const { type, repos } = index.info;
  const isNoPresubmit =
    type === "periodic" ||
    type === "postsubmit" ||
    (type === null && index.info.result !== null && !repos.some(({ pulls }) => pulls.length > 0));
  return owner === "change" && isNoPresubmit ? "product" : (owner ?? null);
}

/** Whoever defines a pod has the first look at a fault that struck it alone. */
export function ownerOfPod({ role, reach, pods: [pod] }: Clue): Owner | undefined {
  if (role !== "cause" || reach !== "pod" || !pod) return undefined;
  return isSystemNamespace(pod.namespace) ? "infrastructure" : "test";
}
