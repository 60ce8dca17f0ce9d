import type { RunIndex } from "../indexing/runIndex";
import type { LogStream } from "../model/episode";
import { memoize } from "./memo";

/** The logs that hold a node's lines. With null: objects, the build log and the other files of no node. */
export function filesOfNode(index: RunIndex, node: string | null): string[] {
  if (node !== null) return filesOf(streamsOn(index, node));
  const ofNodes = new Set(index.streams.flatMap((stream) => (stream.node === null ? [] : stream.files)));
  return index.files
    .filter(({ path, node, content }) => content === "objects" || (content === "log" && !node && !ofNodes.has(path)))
    .map(({ path }) => path);
}

export function filesOfComponent(index: RunIndex, component: string): string[] {
  return filesOf(index.streams.filter((stream) => stream.component === component));
}

export function streamsOn(index: RunIndex, node: string | null): readonly LogStream[] {
  return streamsByNode(index).get(node) ?? [];
}

export const controlPlaneNodes = memoize((index: RunIndex): string[] =>
  index.identity.nodes().flatMap((node) => (node.controlPlane ? [node.name] : [])),
);

const streamsByNode = memoize((index: RunIndex): Map<string | null, LogStream[]> => {
  const byNode = new Map<string | null, LogStream[]>();
  for (const stream of index.streams) byNode.set(stream.node, [...(byNode.get(stream.node) ?? []), stream]);
  return byNode;
});

function filesOf(streams: readonly LogStream[]): string[] {
  return [...new Set(streams.flatMap((stream) => stream.files))];
}
