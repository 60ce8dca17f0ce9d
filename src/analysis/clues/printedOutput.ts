import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Attempt } from "../../model/failure";
import type { Pod } from "../../model/identity";
import type { Clue } from "./clue";
import { workloadsEnd } from "./lastWords";
import { outputOf } from "./ownOutput";

const OUTPUT_OF_POD = /^Output of node "[^"]*" pod "([^"]+)" container "[^"]*": (.*)/;

/** What a dead container complained of, where only the test prints that. Its own log goes with its namespace. */
export function printedLastWords(index: RunIndex, attempt: Attempt, pod: Pod, deaths: readonly Clue[]): Clue[] {
  const death = deaths.find(({ pods }) => pods.includes(pod));
  if (!death) return [];
  const printed: Entry[] = [];
  let isOfPod = false;
  for (const entry of outputOf(index, attempt)) {
    const [, name, message = entry.message] = OUTPUT_OF_POD.exec(entry.message) ?? [];
    if (entry.time !== null || entry.text.startsWith("• ")) isOfPod = name === pod.name;
    if (isOfPod) printed.push({ ...entry, message });
  }
  // It was said by the time of the exit, and only printed later.
  const said = { origin: "copy", component: null, node: pod.node, from: death.from, until: death.until } as const;
  return workloadsEnd(index, pod, printed).map((clue) => ({
    ...clue,
    ...said,
    episode: clue.episode && { ...clue.episode, message: printed.find(({ line }) => line === clue.mark.line)?.message },
  }));
}
