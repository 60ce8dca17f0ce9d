// A pod that no scheduler looks at is in no log. What a failed test prints of its pods is then all that shows it.
import type { RunIndex } from "../../indexing/runIndex";
import { objectInAssertion } from "../../log/objects/find";
import { field, textAt } from "../../log/objects/value";
import type { Attempt } from "../../model/failure";
import { memoize } from "../../model/memo";
import type { Focus } from "../ranking/focus";
import type { Clue } from "./clue";
import { inferredClue } from "./inferred";
import { endOfOutput } from "./ownEvents";
import { linesWithObject } from "./printedObject";

interface Untouched {
  name: string;
  line: number;
  created?: number | null;
}

const CREATED = /\} SuccessfulCreate: (?:Created pod:|[Cc]reate Pod) (\S+)/;
/** A row of the e2e framework's table of pods, with no node and no conditions. */
const BARE_ROW = /(?:\] |INFO: )(\S+) {2,}Pending +\[\]$/;
/** A pod that is younger than this may just not have had its turn. */
const LEAST_AGE_MS = 10_000;

/** One of the test's pods that had neither a node nor the scheduler's refusal when it failed. */
export const unconsideredPod = memoize((attempt: Attempt, index: RunIndex): Untouched | undefined => {
  const { fromLine, lines } = endOfOutput(attempt, index);
  const named = (pattern: RegExp): Untouched[] =>
    lines.flatMap(
      (text, offset) =>
        pattern
          .exec(text)
          ?.slice(1, 2)
          .map((name) => ({ name, line: fromLine + offset })) ?? [],
    );
  // A test may delete its workload before the dump, which then has only the controller's events.
  const made = named(CREATED).map((pod) => ({ ...pod, created: index.entryAt(attempt.at.file, pod.line)?.time }));
  const hasEvent = ({ name }: Untouched): boolean => lines.some((text) => text.includes(`event for ${name}: `));
  const pods = [...made, ...printedPod(index, attempt), ...named(BARE_ROW)];
  const isYoung = ({ name }: Untouched): boolean =>
    pods.some((one) => one.name === name && (one.created ?? 0) > (attempt.at.time ?? Infinity) - LEAST_AGE_MS);
  return pods.find((pod) => !isYoung(pod) && !hasEvent(pod));
});

export function unconsidered(index: RunIndex, { attempt, window, namespaces: [namespace] }: Focus): Clue[] {
  const pod = attempt && unconsideredPod(attempt, index);
  if (!pod || namespace === undefined) return [];
  return inferredClue(index, "pod-never-considered", {
    mark: { file: attempt.at.file, line: pod.line, time: pod.created ?? window.to },
    from: pod.created ?? window.from,
    until: window.to,
    node: null,
    component: null,
    entities: [{ kind: "pod", value: `${namespace}/${pod.name}` }],
  });
}

function printedPod(index: RunIndex, attempt: Attempt): Untouched[] {
  const lines = /\bPending\b/.test(attempt.reason) ? linesWithObject(index, attempt) : [];
  const pod = objectInAssertion(lines, { kind: "pod", namespace: "", name: "" })?.value;
  const status = field(pod, "status");
  if (!status || field(status, "conditions") || textAt(pod, "spec", "nodeName")) return [];
  const created = Date.parse(textAt(pod, "metadata", "creationTimestamp") ?? "") || null;
  return [{ name: textAt(pod, "metadata", "name") ?? "", line: attempt.at.line + status.line - 1, created }];
}
