import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { ShapeId } from "../../model/entry";
import { formatCount } from "../../model/format";
import { memoizeByPair } from "../../model/memo";
import { controlPlaneNodes } from "../runFiles";
import { type Clue, inOrderOfTime, isTrouble } from "./clue";
import { inferredClue } from "./inferred";

const TOGETHER_MS = 30_000;

/** One node that cannot reach the API server is cut off. When most nodes lose it together, the server is at fault. */
export function apiOutage(index: RunIndex, clues: readonly Clue[]): Clue[] {
  const losses = clues
    .filter((clue) => clue.shows === "api-unreachable" && clue.origin === "log" && isTrouble(clue))
    .sort(inOrderOfTime);
  const [first] = losses;
  if (!first?.episode || first.from === null) return [];
  const [since, shapes] = [first.from - TOGETHER_MS, distinct(losses.map(({ episode }) => episode?.shape))];
  const kubelets = index.streams.filter(({ component }) => component === "kubelet").length;
  const affected = distinct(
    shapes
      .flatMap((shape) => countsOf(index, shape))
      .filter(({ component, last }) => component === "kubelet" && (last.time ?? 0) > since)
      .map(({ node }) => node),
  );
  if (affected.length < 2 || affected.length <= kubelets / 2) return [];
  const [host = null, anotherHost] = controlPlaneNodes(index);
  return inferredClue(index, "api-server-lost-by-all", {
    mark: first.mark,
    until: Math.max(...losses.map(({ until }) => until ?? 0)),
    node: anotherHost ? null : host,
    component: "kube-apiserver",
    fields: { affected: String(affected.length), witnesses: formatCount(kubelets, "node") },
  });
}

const countsOf = memoizeByPair((index: RunIndex, shape: ShapeId) => [...index.countsOf(shape)]);
