import { distinct } from "../../model/collections";
import { windowAround } from "../../model/windows";
import type { PlacedTie } from "../identity/holders";
import type { TieSource } from "../identity/runIdentity";
import { TokenFilter } from "../identity/tokens";
import { markOf, type Part, type ScannedFile } from "../scannedFile";
import type { NodeNames } from "./nodeNames";

/** Where the ties of a run are: in the paths of containers' logs, and in the parts of its files. */
export function tieSourcesOf(files: readonly ScannedFile[], names: NodeNames): TieSource[] {
  const fromPaths = files.flatMap((file) => pathTie(file, names));
  const fromParts = files.flatMap((file) =>
    file.parts.filter(({ summary }) => summary.tieTokens !== "").map((part) => partSource(file, part, names)),
  );
  return [{ tokens: null, nodes: [], read: () => fromPaths }, ...fromParts];
}

function pathTie(file: ScannedFile, names: NodeNames): PlacedTie[] {
  const { pod, path } = file.file;
  if (!pod) return [];
  const window = windowAround(file.parts.flatMap(({ summary }) => [summary.window?.from, summary.window?.to]));
  const tie: PlacedTie = {
    name: pod.name,
    namespace: pod.namespace ?? undefined,
    uid: pod.uid ?? undefined,
    container: pod.containerId ?? undefined,
    node: names.writerOf(file, null) ?? undefined,
    first: { file: path, line: 1, time: window?.from ?? null },
    lastTime: window?.to ?? null,
  };
  return [tie];
}

function partSource(file: ScannedFile, part: Part, names: NodeNames): TieSource {
  return {
    tokens: part.summary.tieTokens === null ? null : new TokenFilter(part.summary.tieTokens),
    nodes: distinct(part.summary.streams.map(({ host }) => names.writerOf(file, host))),
    read: () =>
      part.read("ties").map(({ tie, localTo, first, lastTime }) => {
        const stated = tie.node === undefined ? undefined : (names.find(tie.node)?.name ?? tie.node);
        const node = stated ?? (localTo && names.writerOf(file, localTo.host)) ?? undefined;
        // A table of pods does not say which of them share their node's address.
        const hostNetwork = tie.hostNetwork ?? (tie.address !== undefined && names.find(tie.address) !== undefined);
        return { ...tie, node, hostNetwork, first: markOf(file, part, first), lastTime };
      }),
  };
}
