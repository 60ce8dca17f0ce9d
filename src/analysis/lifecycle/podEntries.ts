import type { RunIndex } from "../../indexing/runIndex";
import { entitiesIn } from "../../log/entities";
import type { Entity, Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { memoize } from "../memo";
import { filesOfComponent, filesOfNode } from "../runFiles";

/** A pod in a hot loop must not fill the memory. Its first entries hold its steps. */
const MAX_ENTRIES = 20_000;
const POD_ID_KINDS = new Set(["pod", "uid", "sandbox", "container"]);

/** What the scheduler, the pod's own node and the run's objects say of a pod, in time order. */
export const lifeEntries = memoize((pod: Pod, index: RunIndex): Entry[] => {
  const files = new Set([
    ...filesOfComponent(index, "kube-scheduler"),
    ...filesOfNode(index, pod.node),
    ...filesOfNode(index, null),
  ]);
  const entries: Entry[] = [];
  for (const entry of index.find({ needles: needlesOf(pod), files: [...files] })) {
    if (entry.time !== null && podsNamed(index, entitiesOf(entry), entry.time).includes(pod)) entries.push(entry);
    if (entries.length === MAX_ENTRIES) break;
  }
  return entries.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
});

/** The line at which kubelet learns that the pod is to be deleted. */
export function deletionOf(index: RunIndex, pod: Pod): Entry | undefined {
  return lifeEntries(pod, index).find(({ message }) => /SyncLoop \(?DELETE/.test(message));
}

export const entitiesOf = memoize((entry: Entry): Entity[] => [...(entry.about ?? []), ...entitiesIn(entry.message)]);

/** The pods that these entities stand for. An id settles which holder of a name is meant. */
export function podsNamed(index: RunIndex, entities: readonly Entity[], time: number | null): Pod[] {
  const ids = entities.filter(({ kind }) => POD_ID_KINDS.has(kind));
  const byId = ids.filter(({ kind }) => kind !== "pod").flatMap((id) => index.identity.podsOf(id, time));
  const byName = ids
    .filter(({ kind }) => kind === "pod")
    .flatMap((name) => index.identity.podsOf(name, time))
    .filter((pod) => !byId.some((other) => other.name === pod.name));
  return [...new Set([...byId, ...byName])];
}

function needlesOf(pod: Pod): string[] {
  const uids = pod.uids.flatMap((uid) => [uid, uid.replaceAll("-", "_")]);
  return [...new Set([...(pod.name ? [pod.name] : []), ...uids, ...pod.sandboxes, ...pod.containers])];
}
