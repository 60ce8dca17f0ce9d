import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entity, LineRef, TimeWindow } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Attempt } from "../../model/failure";
import type { Setting } from "../ranking/focus";

/**
 * The e2e framework ends a failed test by printing the events of its namespace. These are the cluster's words and not
 * the test's, and often all that a run has of them.
 */
export function isOwnEvent(index: RunIndex, { at, block }: Attempt, { file, line }: LineRef): boolean {
  if (file !== at.file || line < block.fromLine || line > block.toLine) return false;
  const entry = index.entryAt(file, line);
  return (
    entry?.about !== undefined && index.lines(file, entry.startLine, entry.startLine).join().includes("event for ")
  );
}

/** Those of the tests whose pods no line places. A kubelet's event is filed under its node, which is then not read. */
export async function ownEventsOf(index: RunIndex, foci: readonly Setting[], window: TimeWindow): Promise<Episode[]> {
  const attempts = foci.flatMap(({ attempt, nodes, namespaces }) =>
    attempt && nodes.size === 0 && namespaces.length > 0 ? attempt : [],
  );
  if (attempts.length === 0) return [];
  const episodes = await index.readEpisodes({ files: distinct(attempts.map(({ at }) => at.file)), window });
  return episodes.filter(({ first }) => attempts.some((attempt) => isOwnEvent(index, attempt, first)));
}

/** Such an event leaves out its namespace, which is what ties it to its test. */
export function inOwnNamespace(index: RunIndex, foci: readonly Setting[], episode: Episode): Episode {
  const [namespace] =
    foci.find(({ attempt }) => attempt && isOwnEvent(index, attempt, episode.first))?.namespaces ?? [];
  if (namespace === undefined) return episode;
  const entities = episode.entities.map(({ kind, value }): Entity => ({
    kind,
    value: kind === "object" ? value.replace("//", `/${namespace}/`) : value,
  }));
  return { ...episode, entities: [...entities, { kind: "namespace", value: namespace }] };
}
