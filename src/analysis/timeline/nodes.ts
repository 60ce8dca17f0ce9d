import { sum } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { addHistogram, emptyHistogram } from "../../indexing/scan/histogram";
import type { Cause } from "../../model/answers";
import { compareText, distinct } from "../../model/collections";
import { formatCount } from "../../model/format";
import { memoize } from "../../model/memo";
import type { Lane } from "../../model/timeline";
import { controlPlaneNodes, streamsOn } from "../runFiles";
import { isNodeState } from "./nodeStates";
import type { Scene } from "./scene";

/** The nodes outside the control plane: those that a cause names, then those that went down, then by their errors. */
export function rankedNodes(index: RunIndex, { involved, reports }: Scene, causes: readonly Cause[]): string[] {
  const controlPlane = controlPlaneNodes(index);
  return distinct([...involved, ...causes.map(({ node }) => node), ...byTrouble(index, reports)]).filter(
    (node) => !controlPlane.includes(node),
  );
}

/** One row for all the nodes that have no lane, so that a burst of errors among them still shows. */
export function foldedLane(index: RunIndex, nodes: readonly string[]): Lane[] {
  if (nodes.length === 0) return [];
  const total = emptyHistogram();
  for (const { activity } of nodes.flatMap((node) => streamsOn(index, node))) {
    addHistogram(total, { ...activity, firstBucket: activity.from / activity.bucketMs });
  }
  const { firstBucket, bucketMs, entries, errors } = total;
  const activity = [{ from: firstBucket * bucketMs, bucketMs, entries, errors }];
  const rows = [{ label: "all their logs", files: [], activity, items: [] }];
  return [{ kind: "folded", label: formatCount(nodes.length, "more node"), implicated: false, rows }];
}

/** It reads no node's own episodes, which with thousands of nodes would take seconds. */
const byTrouble = memoize((index: RunIndex, reports: Scene["reports"]): string[] => {
  const down = new Set([...reports].flatMap(([node, clues]) => (clues.some(isNodeState) ? [node] : [])));
  const names = [...index.identity.nodes().map(({ name }) => name), ...index.streams.map(({ node }) => node), ...down];
  return distinct(names)
    .map((name) => ({ name, isDown: Number(down.has(name)), errors: errorsOn(index, name) }))
    .sort((a, b) => b.isDown - a.isDown || b.errors - a.errors || compareText(a.name, b.name))
    .map(({ name }) => name);
});

function errorsOn(index: RunIndex, node: string): number {
  return sum(streamsOn(index, node).map(({ activity }) => sum(activity.errors)));
}
