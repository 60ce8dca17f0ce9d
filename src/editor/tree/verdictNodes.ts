import { formatCount } from "../../model/format";
import type { Overview } from "../../model/navigation";
import { icon, sentenceNode, type TreeNode } from "./node";

/** What to say of a run that states no failure. Green needs a result that was read, and that says it passed. */
export function withoutFailureNode({ info, tally, files }: Overview): TreeNode {
  const passed = tally.passed > 0 ? `${formatCount(tally.passed, "test")} passed` : undefined;
  if (info.result === "SUCCESS" || (info.result === null && passed)) {
    return { ...sentenceNode("No failures"), icon: icon("pass", "testing.iconPassed"), description: passed };
  }
  const unsure = (label: string, description: string): TreeNode => ({
    ...sentenceNode(label, "question"),
    description,
  });
  if (info.result === "PENDING") return unsure("No result yet", "Prow uploads a run's logs when it ends");
  if (info.result !== null) return unsure("No failure found", `though the job's result is ${info.result}`);
  return files.some(({ content }) => content !== "other")
    ? unsure("No result was read", "these files hold no test results and no job status")
    : unsure("No log was read", "none of these files is a log or a test report");
}
