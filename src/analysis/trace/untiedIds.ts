import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { entitiesOf, valuesOf } from "../entities";
import { holdsId, needlesOfId } from "./spelling";
import { type Claimed, contentOf, type Subject } from "./subject";

/** Each id is another pass over the run's bytes, and a crash loop makes hundreds. */
const MAX_IDS = 32;

/**
 * The scan ties ids to pods from a few kinds of line only. Any entry that names one pod beside an id that nobody owns
 * ties that id too, such as the UID of a mirror pod that was deleted before the dump.
 */
export function untiedIdSubject(index: RunIndex, claimed: readonly Claimed[]): Pick<Subject, "needles" | "claim"> {
  const owners = new Map<string, Pod>();
  for (const { entry, pod } of claimed) {
    if (!pod || !namesOnly(entry, pod)) continue;
    for (const id of entitiesOf(entry)) {
      if (owners.size < MAX_IDS && isSurelyPodId(entry, id) && index.identity.podsOf(id).length === 0)
        owners.set(id.value, pod);
    }
  }
  return {
    needles: [...owners.keys()].flatMap(needlesOfId),
    claim(entry) {
      const [, pod] = [...owners].find(([id]) => holdsId(contentOf(entry), id)) ?? [];
      return pod && podNamesIn(entry).length === 0 ? { pod } : null;
    },
  };
}

function namesOnly(entry: Entry, pod: Pod): boolean {
  const names = podNamesIn(entry);
  return entry.startLine === entry.endLine && names.length === 1 && names[0] === `${pod.namespace}/${pod.name}`;
}

function podNamesIn(entry: Entry): string[] {
  return valuesOf(entitiesOf(entry), "pod");
}

/** Any 64 hex digits pass for a container's id, but a digest is shared with other pods, so the line has to say so. */
function isSurelyPodId({ message }: Entry, { kind, value }: Entity): boolean {
  if (kind !== "container") return kind === "uid" || kind === "sandbox";
  const at = message.indexOf(value);
  return /(?:container ?(?:id)?|containerd|cri-o|docker)\W{1,6}$/i.test(
    message.slice(Math.max(0, at - 20), Math.max(0, at)),
  );
}
