import type { RunIndex } from "../../indexing/runIndex";
import type { Owner } from "../../model/signature";

/** Without a pull request under test, there is no change to blame. */
export function ownerInRun(index: RunIndex, owner: Owner | undefined): Owner | null {
  const { type, repos } = index.info;
  const isNoPresubmit =
    type === "periodic" ||
    type === "postsubmit" ||
    (type === null && index.info.result !== null && !repos.some(({ pulls }) => pulls.length > 0));
  return owner === "change" && isNoPresubmit ? "product" : (owner ?? null);
}
