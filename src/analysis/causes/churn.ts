import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import { formatCount } from "../../model/format";
import type { Clue } from "../clues/clue";
import { isEarlier } from "../clues/edges";
import { evidenceAt } from "../place";
import { timeApart } from "../wording";
import { failureEvidence, MAX_EVIDENCE, withoutRepeats } from "./evidence";
import { isOfProwsPod, type Scope } from "./scope";
import { wordingsOf } from "../clues/wordings";

const AROUND_MS = 600_000;
const AUTOSCALERS = /karpenter|autoscaler/;

/**
 * Nodes that an autoscaler took away in the minutes around a failure that names no node. None need fall inside the
 * test, and nothing ties them to it but the time, so this is a lead and never a verdict.
 */
export function churnCause(index: RunIndex, scope: Scope, clues: readonly Clue[]): Omit<Cause, "explains"> | undefined {
  const { window, pods, attempt, failure } = scope;
  if (pods.some(({ node }) => node !== null) || isOfProwsPod(scope) || failure.kind === "build") return undefined;
  const removals = clues
    .filter(
      ({ shows, mark: { time }, role }) =>
        shows === "node-removed" &&
        role !== "noise" &&
        time !== null &&
        time > window.from - AROUND_MS &&
        time < window.to + AROUND_MS,
    )
    .sort((a, b) => (isEarlier(a, b) ? -1 : 1));
  const scaler = removals.find(({ episode, mark }) => AUTOSCALERS.test(`${episode?.component} ${mark.file}`));
  const nodes = new Set(removals.flatMap(({ node }) => node ?? []));
  // Every node goes away when the cluster is torn down after the tests.
  if (!removals.some(({ mark }) => (mark.time ?? 0) < window.to) || (!scaler && nodes.size < 2)) return undefined;
  const who = scaler
    ? /karpenter/.test(`${scaler.episode?.component} ${scaler.mark.file}`)
      ? "Karpenter"
      : "the autoscaler"
    : null;
  const removed = nodes.size > 0 ? formatCount(nodes.size, "node") : "nodes";
  const distance = ({ mark }: Clue): number =>
    Math.max(0, window.from - (mark.time ?? 0), 2 * ((mark.time ?? 0) - window.to));
  const nearest = removals.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_EVIDENCE - 1);
  // The nearest removal is shown step by step, as far as the other nodes leave room.
  const room = MAX_EVIDENCE - nearest.length;
  const evidence = removals
    .filter((clue) => nearest.includes(clue))
    .flatMap((clue) => {
      const steps = clue === nearest[0] && clue.episode ? wordingsOf(clue.episode, index).slice(0, room) : [];
      const what = `${clue.signature?.title}${clue.node ? `: ${clue.node}` : ""}`;
      return (steps.length > 0 ? steps : [clue.mark]).map((mark) =>
        evidenceAt(
          index,
          mark,
          clue.signature?.id ?? null,
          [what, timeApart(mark.time, attempt.at.time)].filter(Boolean).join("; "),
        ),
      );
    });
  return {
    title: `Node churn: ${who ? `${who} removed ${removed}` : `${removed} went away`} in the minutes around the failure`,
    signature: evidence[0]?.signature ?? null,
    confidence: removals.some((clue) => distance(clue) === 0) && nodes.size > 1 ? "medium" : "low",
    node: nodes.size === 1 ? ([...nodes][0] ?? null) : null,
    pod: null,
    owner: "infrastructure",
    evidence: withoutRepeats([...evidence, failureEvidence(index, scope, attempt.at)]),
    next: "Find the node of the test's pod. If it was among these, turn consolidation off for the job or protect its pods.",
  };
}
