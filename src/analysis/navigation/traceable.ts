import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entity, LineRef } from "../../model/entry";
import type { Attempt } from "../../model/failure";
import type { Pod } from "../../model/identity";
import type { Traceable } from "../../model/navigation";
import { failureHolding } from "../attempts";
import { entitiesOf, hostOf, isPodId, isSystemNamespace, podsNamed, valuesOf } from "../entities";
import { podName } from "../wording";

const MAX_PODS_OF_FAILURE = 8;

/** What Trace offers before anything is typed: what the line names, then the pods of its failure or of the first. */
export async function traceable(index: RunIndex, at: Partial<LineRef> & { failure?: number }): Promise<Traceable[]> {
  const line = at.file !== undefined && at.line !== undefined ? { file: at.file, line: at.line } : undefined;
  const entry = line && index.entryAt(line.file, line.line);
  const named = entry ? entitiesOf(entry) : [];
  const own = line ? failureHolding(index, line) : index.failures[at.failure ?? 0];
  const attempt = own?.attempts.findLast((one) => one.at.file === line?.file && one.block.fromLine <= line.line);
  const ofFailure = attempt ?? own?.attempts[0];

  const podsOnLine = podsNamed(index, named, entry?.time ?? null);
  const isOfKnownPod = (entity: Entity): boolean =>
    (entity.kind === "pod" || isPodId(entity)) && index.identity.podsOf(entity).length > 0;
  const offers = [
    ...podsOnLine.map((pod) => offerOf(pod, "pod on this line")),
    ...(ofFailure ? await podsOfAttempt(index, ofFailure) : []).map((pod) => offerOf(pod, "pod of the failed test")),
    ...named
      .filter((entity) => !isOfKnownPod(entity))
      .map((entity) => ({ entity, label: entity.value, description: `${entity.kind} on this line` })),
  ];
  return uniqBy(offers, ({ entity }) => entity.value);
}

/** The pods that a failure names, then those behind its addresses, those in its output, and the rest of its namespace. */
export async function podsOfAttempt(index: RunIndex, { named, mentioned, at, window }: Attempt): Promise<Pod[]> {
  await index.readPods({ entities: [...named, ...mentioned] });
  const time = window?.to ?? at.time;
  const namespaces = valuesOf([...named, ...mentioned], "namespace").filter((name) => !isSystemNamespace(name));
  // A bare name such as "webserver" is held in many namespaces, of which the test's own is meant.
  const meant = (entity: Entity): Pod[] => {
    const holders = podsNamed(index, [entity], time);
    const own = holders.filter(({ namespace }) => namespace !== null && namespaces.includes(namespace));
    return own.length > 0 ? own : holders;
  };
  return distinct([
    ...named.flatMap(meant),
    ...(await Promise.all(valuesOf(named, "address").map((address) => listenersAt(index, address, time)))).flat(),
    ...mentioned.flatMap(meant),
    ...namespaces.flatMap((value) => index.identity.podsOf({ kind: "namespace", value }).toReversed()),
  ]).slice(0, MAX_PODS_OF_FAILURE);
}

/** By its UID where it has one, since a name traces every pod that held it. */
export function entityOfPod(pod: Pod): Entity {
  const [uid] = pod.uids;
  return uid === undefined ? { kind: "pod", value: podName(pod) } : { kind: "uid", value: uid };
}

async function listenersAt(index: RunIndex, address: string, time: number | null): Promise<readonly Pod[]> {
  const node = index.identity.node(hostOf(address));
  if (!node) return index.identity.podsOf({ kind: "address", value: hostOf(address) }, time);
  const port = Number(/:(\d+)$/.exec(address)?.[1]);
  return (await index.readPods({ nodes: [node.name] })).filter(({ ports }) => ports.includes(port)).toReversed();
}

function offerOf(pod: Pod, role: string): Traceable {
  const description = [role, pod.node].filter(Boolean).join(" · ");
  return { entity: entityOfPod(pod), label: podName(pod), description };
}
