import type { RunIndex } from "../../indexing/runIndex";
import type { Attempt } from "../../model/failure";
import type { Pod } from "../../model/identity";
import { episodeOfEntry } from "../episodes";
import type { Clue } from "./clue";
import { clueOf } from "./loggedClue";
import { outputOf } from "./ownOutput";
import { hasFaultWords, reasonIn } from "./reason";

const OUTPUT_OF_POD = /^Output of node "[^"]*" pod "([^"]+)" container "[^"]*": (.*)/;

/** What a dead container complained of, where only the test prints that. Its own log goes with its namespace. */
export function printedLastWords(index: RunIndex, attempt: Attempt, pod: Pod, deaths: readonly Clue[]): Clue[] {
  const death = deaths.find(({ pods }) => pods.includes(pod));
  if (!death || index.file(attempt.at.file)?.content !== "log") return [];
  let isOfPod = false;
  for (const entry of outputOf(index, attempt)) {
    const [, name, opening] = OUTPUT_OF_POD.exec(entry.message) ?? [];
    if (entry.time !== null) isOfPod = name === pod.name;
    const message = opening ?? entry.message;
    if (!isOfPod || !hasFaultWords(message)) continue;
    const clue = clueOf({ ...episodeOfEntry(index, entry), message }, index, []);
    const facts = { origin: "copy", level: "fatal", reach: "pod", component: null, node: pod.node } as const;
    // It was said by the time of the exit, and only printed later.
    const said = { from: death.from, until: death.until };
    return clue.signature
      ? []
      : [{ ...clue, ...facts, ...said, pods: [pod], explains: ["container-died"], reason: reasonIn(message) }];
  }
  return [];
}
