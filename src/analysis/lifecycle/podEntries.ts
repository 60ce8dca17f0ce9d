import type { RunIndex } from "../../indexing/runIndex";
import { isUndatedEvent } from "../../log/formats/events";
import { distinct } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { memoize } from "../../model/memo";
import { entitiesOf, podsNamed } from "../entities";
import { byTime } from "../place";
import { filesOfComponent, filesOfNode } from "../runFiles";

const lives = new WeakMap<Pod, Entry[]>();

/** Reads what the scheduler, their own nodes and the run's objects say of these pods, in one search for them all. */
export async function readLives(index: RunIndex, pods: Iterable<Pod>): Promise<void> {
  const unread = distinct(pods).filter((pod) => !lives.has(pod));
  if (unread.length === 0) return;
  const shared = [...filesOfComponent(index, "kube-scheduler"), ...filesOfNode(index, null)];
  const filesOf = (node: string | null): string[] =>
    node === null ? shared : [...shared, ...filesOfNode(index, node)];
  const files = distinct(distinct(unread.map(({ node }) => node ?? "")).flatMap((node) => filesOf(node || null)));
  const { by } = await index.readEntries({ ids: distinct(unread.flatMap(idsOf)), files, foldsFloods: true });
  for (const pod of unread) {
    const own = new Set(filesOf(pod.node));
    const isAbout = aboutTest(index, pod);
    // Only a name can be another pod's too.
    const byId = new Set(idsOf(pod).flatMap((id) => (id === pod.name ? [] : (by.get(id) ?? []))));
    const life = distinct([...(by.get(pod.name ?? "") ?? []), ...byId]).filter(
      (entry) =>
        entry.time !== null && !isUndatedEvent(entry) && own.has(entry.file) && (byId.has(entry) || isAbout(entry)),
    );
    lives.set(
      pod,
      life.sort((a, b) => byTime(a, b) || (a.file === b.file ? a.line - b.line : 0)),
    );
  }
}

/** A pod's entries in time order, once `readLives` has read them. */
export function lifeEntries(pod: Pod): Entry[] {
  const life = lives.get(pod);
  if (!life) throw new Error(`The lines of pod ${pod.name} were asked for before they were read.`);
  return life;
}

/** The line at which kubelet learns that the pod is to go. */
export const deletionOf = memoize((pod: Pod): Entry | undefined =>
  lifeEntries(pod).find(({ message }) => /^"?SyncLoop \(?(?:DELETE|REMOVE)/.test(message)),
);

/** Most of a pod's lines have its name in klog's field, which settles it unless another pod had that name too. */
function aboutTest(index: RunIndex, pod: Pod): (entry: Entry) => boolean {
  const value = `${pod.namespace}/${pod.name}`;
  const [holder, ...namesakes] = index.identity.podsOf({ kind: "pod", value });
  const field = holder === pod && namesakes.length === 0 ? `pod="${value}"` : null;
  return (entry) =>
    (field !== null && entry.message.includes(field)) || podsNamed(index, entitiesOf(entry), entry.time).includes(pod);
}

export function idsOf(pod: Pod): string[] {
  const uids = pod.uids.flatMap((uid) => [uid, uid.replaceAll("-", "_")]);
  return distinct([pod.name, ...uids, ...pod.sandboxes, ...pod.containers]);
}
