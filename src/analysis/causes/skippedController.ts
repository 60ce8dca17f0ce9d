import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import { memoize } from "../../model/memo";
import { CONTROLLERS } from "../clues/components";
import { flagsAt } from "../clues/flags";
import { evidenceAt } from "../place";
import { namesFeature } from "../ranking/topic";
import { filesOfComponent } from "../runFiles";
import { placeOfFailure } from "./failurePlace";
import type { UnassignedCause } from "./finding";
import type { Scope } from "./scope";
import { fillFinding } from "./title";

const OF_CLOUD = "Skipping a cloud provider controller";
const NEEDLES = [OF_CLOUD, "Warning: skipping controller", "ontroller is disabled", " controller because "];
/** The older, short names, such as `service`, are words that any test may use. */
const SKIPPED =
  /^"Skipping (?<name>.+? controller) because (?<why>[^"]+)"|^"(?<words>[^"]+)" controller="(?<id>[^"]+-controller)"/;

/**
 * A controller that the manager did not start, where both the test's title and its wait name what that works on. Every
 * cluster runs without some, and another program may do their work, so this is a lead and never a verdict.
 */
export async function skippedControllerCause(index: RunIndex, scope: Scope): Promise<UnassignedCause | undefined> {
  if (!scope.conditions.has("not-reconciled")) return undefined;
  for (const entry of await skipLines(index)) {
    const { id, name = id, words, why } = SKIPPED.exec(entry.message)?.groups ?? {};
    if (!name || !namesFeature(scope.title, name) || !namesFeature(scope.words, name)) continue;
    const flags = await flagsAt(index, entry.file, scope.window.to);
    const isOfLastStart = (entry.time ?? 0) < scope.window.to && flags.every((flag) => flag.entry.line < entry.line);
    // With a cloud provider, its own manager runs these.
    const hasNoCloud = flags.some(({ name, value }) => name === "--cloud-provider" && value === "");
    if (!isOfLastStart || (words === OF_CLOUD && !hasNoCloud)) continue;
    return {
      title: fillFinding("kube-controller-manager runs without its {name}[: {why}]", {
        name,
        why: words === OF_CLOUD ? "no cloud provider is set" : why,
      }),
      signature: null,
      confidence: "low",
      node: entry.node,
      pod: null,
      owner: null,
      evidence: [
        evidenceAt(index, entry, null, "The controller is not started, and the test waits for what it works on"),
        placeOfFailure(index, scope),
      ],
      next: "Unless another program does this controller's work, set it up in the job, or leave out the tests that need it.",
    };
  }
  return undefined;
}

const skipLines = memoize(async (index: RunIndex): Promise<Entry[]> => {
  const files = filesOfComponent(index, CONTROLLERS);
  return (await index.readEntries({ needles: NEEDLES, files })).entries;
});
