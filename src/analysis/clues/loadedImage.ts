import type { RunIndex } from "../../indexing/runIndex";
import { valuesOf } from "../entities";
import { streamsOn } from "../runFiles";
import type { Clue } from "./clue";
import { isRuntime } from "./components";
import { inferredClue } from "./inferred";

const REFUSALS = new Set(["image-not-found", "image-unauthorised"]);
const CHANGE = /^Image(Create|Delete) event/;

/**
 * What last became of an image on the node before a pod failed for want of it. One that was loaded is in no registry, so
 * it must be neither removed nor pulled.
 */
export async function imageOnNode(index: RunIndex, failed: Clue): Promise<Clue[]> {
  const { signature, mark, node, from, until, component, pods, entities } = failed;
  const [image] = valuesOf(entities, "image");
  if (image === undefined || node === null) return [];
  const files = streamsOn(index, node).flatMap((stream) => (isRuntime(stream.component) ? stream.files : []));
  const { entries } = await index.readEntries({ needles: [image], files });
  const last = entries.findLast(
    ({ message, time }) =>
      CHANGE.test(message) && message.split(/Name:|[",}]/).includes(image) && (time ?? 0) < (mark.time ?? 0),
  );
  if (!last) return [];
  const facts = { until, node, component, pods, entities, fields: { image } };
  // The episode of a sweep names only its first image, and may lie long before the test.
  if (last.message.startsWith("ImageDelete")) return inferredClue(index, "image-removed", { ...facts, mark: last });
  const wasPulled = entries.some(({ message }) => message.startsWith(`PullImage "${image}" returns`));
  if (wasPulled || !REFUSALS.has(signature?.id ?? "")) return [];
  const support = [{ mark: last, why: "The node gets the image" }];
  return inferredClue(index, "loaded-image-pulled", { ...facts, mark, from, support, reason: image });
}
