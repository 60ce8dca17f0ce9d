// A pod that no scheduler or kubelet looks at is in no log. What a failed test prints of its pods is then all that shows it.
import { POD_ROW } from "../../failures/mentions";
import type { RunIndex } from "../../indexing/runIndex";
import { field, textAt } from "../../log/objects/value";
import type { Attempt } from "../../model/failure";
import { memoize } from "../../model/memo";
import { baseName } from "../../model/places";
import { valuesOf } from "../entities";
import { lifeEntries } from "../lifecycle/podEntries";
import type { Focus } from "../ranking/focus";
import type { Clue } from "./clue";
import { isNodeDaemon } from "./components";
import { INFERRED, inferredClue } from "./inferred";
import { linesNaming } from "./ownEvents";
import { printedObject } from "./printedObject";

interface Untouched {
  name: string;
  line: number;
  created: number | null;
}

const CREATED = /\} SuccessfulCreate: (?:\(combined [^)]*\): )?(?:Created pod:|[Cc]reate Pod) (\S+)/;
const DELETED = /\} SuccessfulDelete: (?:\(combined [^)]*\): )?(?:Deleted pod:|[Dd]elete Pod) (\S+)/;
const SUBJECT = / - event for (\S+): /;
const KUBELETS_EVENT = / - event for (\S+): \{kubelet /;
const BARE_ROW = /(?:\] |INFO: )(\S+) {2,}Pending +\[\]$/;
const ONLY_BOUND_ROW =
  /(?:\] |INFO: )(\S+) {2,}(\S+) {2,}Pending\b[^[]{0,40}\[\{PodScheduled (?:\d+ )?True .{29} (\S+ \S+) \+0000 UTC +\}\]$/;
/** A pod that lived for less than this may just not have had its turn. */
const LEAST_AGE_MS = 10_000;

/** One of the test's pods that had neither a node nor the scheduler's refusal when it failed. */
export const unconsideredPod = memoize((attempt: Attempt, index: RunIndex): Untouched | undefined => {
  const naming = (pattern: RegExp): Map<string, number> => linesNaming(index, attempt, pattern);
  const timeAt = (line: number | undefined): number | null =>
    line === undefined ? null : (index.entryAt(attempt.at.file, line)?.time ?? null);
  const [made, deleted, subjects] = [naming(CREATED), naming(DELETED), naming(SUBJECT)];
  const [listed, bare] = [naming(POD_ROW), naming(BARE_ROW)];
  // A test may delete its workload before the dump, which then has only the controller's events.
  const shown = [...new Map([...bare, ...made])].filter(
    ([name]) => !subjects.has(name) && (bare.has(name) || !listed.has(name)),
  );
  const pods = [
    ...printedPod(index, attempt).filter(({ name }) => !subjects.has(name)),
    ...shown.map(([name, line]) => ({ name, line, created: timeAt(made.get(name)) })),
  ];
  return pods.find(({ name, created }) => {
    const end = Math.min(attempt.at.time ?? Infinity, timeAt(deleted.get(name)) ?? Infinity);
    return end - (created ?? 0) >= LEAST_AGE_MS;
  });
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

/** A pod that has long had a node, but neither a condition, an event nor a line from its kubelet. */
export function unreported(index: RunIndex, focus: Focus): Clue[] {
  const { attempt, window, namespaces, entities } = focus;
  if (!attempt) return [];
  const { file } = attempt.at;
  const awaited = valuesOf(entities, "pod").map(baseName);
  const reported = linesNaming(index, attempt, KUBELETS_EVENT);
  const clues = [...linesNaming(index, attempt, ONLY_BOUND_ROW)].flatMap(([name, line]) => {
    const [, , node = null, bound] = ONLY_BOUND_ROW.exec(index.lines(file, line, line).join()) ?? [];
    const time = Date.parse(`${bound}Z`);
    const pods = [...focus.pods.keys()].filter((pod) => pod.name === name);
    const isSeen = reported.has(name) || pods.flatMap(lifeEntries).some(({ component }) => isNodeDaemon(component));
    if (isSeen || (awaited.length > 0 && !awaited.includes(name)) || !(window.to - time >= LEAST_AGE_MS)) return [];
    return inferredClue(index, INFERRED.ignoredPod, {
      mark: { file, line, time },
      until: window.to,
      node,
      component: "kubelet",
      pods,
      entities: [{ kind: "pod", value: `${namespaces[0] ?? ""}/${name}` }],
      // A status that stays empty proves more than a log that lacks a name.
      role: "cause",
    });
  });
  return clues.slice(0, 1);
}

function printedPod(index: RunIndex, attempt: Attempt): Untouched[] {
  const printed = /\bPending\b/.test(attempt.reason) ? printedObject(attempt, index) : undefined;
  const pod = printed?.kind === "Pod" ? printed.value : undefined;
  const status = field(pod, "status");
  if (!status || field(status, "conditions") || textAt(pod, "spec", "nodeName")) return [];
  const created = Date.parse(textAt(pod, "metadata", "creationTimestamp") ?? "") || null;
  return [{ name: textAt(pod, "metadata", "name") ?? "", line: attempt.at.line + status.line - 1, created }];
}
