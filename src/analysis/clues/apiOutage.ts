import type { RunIndex } from "../../indexing/runIndex";
import { formatCount } from "../../model/format";
import { controlPlaneNodes } from "../runFiles";
import { type Clue, clueOf, inOrderOfTime, isTrouble } from "./clue";
import { inferredClue } from "./inferred";

const TOGETHER_MS = 30_000;
const NODES_ASKED = 4;

/** One node that cannot reach the API server is cut off. When most nodes lose it together, the server is at fault. */
export function apiOutage(index: RunIndex, clues: readonly Clue[]): Clue[] {
  const losses = clues.filter(losesServer).sort(inOrderOfTime);
  const [first] = losses;
  if (!first) return [];
  const kubelets = index.streams
    .filter(({ component }) => component === "kubelet")
    .sort((a, b) => a.entries - b.entries);
  const witnesses = kubelets.flatMap(({ node }) => node ?? []).slice(0, NODES_ASKED);
  const affected = witnesses.filter((node) =>
    index
      .episodesOn(node)
      .some(
        (episode) =>
          Math.abs((episode.first.time ?? 0) - (first.mark.time ?? 0)) < TOGETHER_MS &&
          losesServer(clueOf(episode, index)),
      ),
  );
  if (affected.length < 2 || affected.length <= witnesses.length / 2) return [];
  const [host, anotherHost] = controlPlaneNodes(index);
  return [
    inferredClue({
      mark: first.mark,
      until: Math.max(...losses.map(({ until }) => until ?? 0)),
      node: anotherHost ? null : (host ?? null),
      component: "kube-apiserver",
      fields: {},
      support: [],
      signature: {
        id: "api-server-lost-by-all",
        title: `${formatCount(affected.length, "node")} of ${witnesses.length} looked at lose the API server together`,
        finding: "The API server stopped answering: several nodes lost it at once",
        role: "symptom",
        reach: "cluster",
        shows: "api-unreachable",
        explains: ["api-unreachable", "leader-lost"],
        withinSeconds: 30,
        owner: "infrastructure",
        next: "Read kube-apiserver.log and etcd.log at this time, and the control-plane node's kernel log.",
      },
    }),
  ];
}

function losesServer(clue: Clue): boolean {
  return clue.shows === "api-unreachable" && clue.origin === "log" && isTrouble(clue);
}
