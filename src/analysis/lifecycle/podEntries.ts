import type { RunIndex } from "../../indexing/runIndex";
import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { entitiesOf, podsNamed } from "../entities";
import { byTime } from "../place";
import { filesOfComponent, filesOfNode } from "../runFiles";

/** A pod in a hot loop must not fill the memory. Its first entries hold its steps. */
const MAX_ENTRIES = 20_000;

const lives = new WeakMap<Pod, Entry[]>();

/** What the scheduler, the pod's own node and the run's objects say of a pod, in time order. */
export function lifeEntries(pod: Pod, index: RunIndex): Entry[] {
  const reading = readLife(pod, index);
  for (;;) {
    const step = reading.next();
    if (step.done) return step.value;
  }
}

/** Finds `lifeEntries` a hit at a time, for a caller that lets other work in between. */
export function* readLife(pod: Pod, index: RunIndex): Generator<void, Entry[]> {
  const known = lives.get(pod);
  if (known) return known;
  const files = new Set([
    ...filesOfComponent(index, "kube-scheduler"),
    ...filesOfNode(index, pod.node),
    ...filesOfNode(index, null),
  ]);
  const entries: Entry[] = [];
  for (const entry of index.find({ needles: needlesOf(pod), files: [...files] })) {
    if (entry.time !== null && podsNamed(index, entitiesOf(entry), entry.time).includes(pod)) entries.push(entry);
    if (entries.length === MAX_ENTRIES) break;
    yield;
    const foundMeanwhile = lives.get(pod);
    if (foundMeanwhile) return foundMeanwhile;
  }
  lives.set(pod, entries.sort(byTime));
  return entries;
}

/** The line at which kubelet learns that the pod is to be deleted. */
export function deletionOf(index: RunIndex, pod: Pod): Entry | undefined {
  return lifeEntries(pod, index).find(({ message }) => /SyncLoop \(?DELETE/.test(message));
}

function needlesOf(pod: Pod): string[] {
  const uids = pod.uids.flatMap((uid) => [uid, uid.replaceAll("-", "_")]);
  return [...new Set([...(pod.name ? [pod.name] : []), ...uids, ...pod.sandboxes, ...pod.containers])];
}
