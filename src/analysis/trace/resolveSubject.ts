import { isIP } from "node:net";
import type { RunIndex } from "../../indexing/runIndex";
import { kindOfResource, object } from "../../log/names/rule";
import type { Entity, Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { entitiesOf, hostOf, type Parts, partsOf } from "../entities";
import { podName } from "../wording";
import { podSubject } from "./podSubject";
import { holdsId, holdsName, idsOf, isDistinctive, needlesOfId, SHORT_ID_LENGTH } from "./spelling";
import { contentOf, type Subject } from "./subject";

const WHOLE_ID_LENGTHS = [36, 64];
const ID_OR_ITS_START = /^[\da-f]{8}[\da-f_-]*$/;

/** What an entity from a line, or a name or id as a person types it, stands for. */
export function resolveSubject(index: RunIndex, what: Entity | string): Subject {
  const entity = typeof what === "string" ? entityTyped(index, what) : what;
  const { kind, value } = entity;
  switch (kind) {
    case "node": {
      const node = index.identity.node(value);
      if (!node) return nameSubject(`node ${value}`, [value]);
      return { ...nameSubject(`node ${node.name}`, [node.name, ...node.aliases]), node: node.name };
    }
    case "address":
      return addressSubject(index, value);
    case "namespace":
    case "image":
      return nameSubject(`${kind} ${value}`, [value]);
    case "object":
      return objectSubject(entity);
    default: {
      const pods = index.identity.podsOf(entity);
      if (pods.length > 0) return podSubject(index, pods);
      return kind === "pod" ? objectSubject(entity) : idSubject(value);
    }
  }
}

/** The pods whose UID, sandbox or container is or begins with this. */
export function podsWithId(index: RunIndex, written: string): { pod: Pod; id: string }[] {
  if (!ID_OR_ITS_START.test(written)) return [];
  const start = written.replaceAll("_", "-");
  // A whole id is looked up, which spares working out every pod of the run.
  const exact = (["uid", "container"] as const).flatMap((kind) => index.identity.podsOf({ kind, value: start }));
  const isWhole = exact.length > 0 || WHOLE_ID_LENGTHS.includes(start.length);
  return (isWhole ? exact : index.identity.pods()).flatMap((pod) => {
    const id = idsOf(pod).find((candidate) => candidate.startsWith(start));
    return id === undefined ? [] : [{ pod, id }];
  });
}

export function entityOfId(pod: Pod, id: string): Entity {
  return { kind: pod.uids.includes(id) ? "uid" : pod.sandboxes.includes(id) ? "sandbox" : "container", value: id };
}

export function entityTyped(index: RunIndex, typed: string): Entity {
  const text = typed.trim().replace(/^(?:containerd|cri-o|docker):\/\//, "");
  if (text === "") throw new Error("Give a name or an id.");
  if (index.identity.podsOf({ kind: "pod", value: text }).length > 0) return { kind: "pod", value: text };
  if (isIP(hostOf(text))) return { kind: "address", value: text };
  if (index.identity.node(text)) return { kind: "node", value: text };

  const [owner, ...rivals] = podsWithId(index, text.toLowerCase());
  if (owner && rivals.length > 0) {
    const names = [owner, ...rivals].slice(0, 3).map(({ pod }) => podName(pod));
    throw new Error(`${text} begins ids of several pods, such as ${names.join(" and ")}. Give more of it.`);
  }
  if (owner) return entityOfId(owner.pod, owner.id);
  if (ID_OR_ITS_START.test(text) && text.length >= SHORT_ID_LENGTH) return { kind: "container", value: text };

  const isNamespace = (name: string): boolean => index.identity.podsOf({ kind: "namespace", value: name }).length > 0;
  if (isNamespace(text)) return { kind: "namespace", value: text };
  if (/[:@]/.test(text) && text.includes("/")) return { kind: "image", value: text };
  const [name = "", second = "", third] = text.split("/").reverse();
  if (third !== undefined) return object(kindOfResource(third), second, name)[0] ?? { kind: "object", value: text };
  if (second === "" || isNamespace(second) || /[\d-]/.test(second))
    return { kind: "object", value: `/${second}/${name}` };
  return object(kindOfResource(second), "", name)[0] ?? { kind: "object", value: text };
}

function nameSubject(title: string, names: string[]): Subject {
  const isIn = (text: string): boolean => names.some((name) => holdsName(text, name));
  return { title, pods: [], needles: names, isIn, claim: (entry) => (isIn(contentOf(entry)) ? { pod: null } : null) };
}

function idSubject(id: string): Subject {
  const isIn = (text: string): boolean => holdsId(text, id);
  const claim: Subject["claim"] = (entry) => (isIn(contentOf(entry)) ? { pod: null } : null);
  return { title: `id ${id}`, pods: [], needles: needlesOfId(id), isIn, claim };
}

/** The lines that spell the address, each labelled with its holder at that time. It never leads on to their ids. */
function addressSubject(index: RunIndex, address: string): Subject {
  const byName = nameSubject(`address ${address}`, [address]);
  const holders = (time?: number | null): Pod[] =>
    index.identity.podsOf({ kind: "address", value: hostOf(address) }, time).filter((pod) => !pod.hostNetwork);
  return {
    ...byName,
    pods: holders(),
    claim(entry) {
      const [holder = null, rival] = holders(entry.time);
      return byName.claim(entry) && { pod: rival ? null : holder };
    },
  };
}

/** An object, or a pod that nothing ties to an id. Its kind or namespace may be unknown. */
function objectSubject(entity: Entity): Subject {
  const wanted = partsOf(entity);
  const byName = nameSubject(`${wanted.kind} ${[wanted.namespace, wanted.name].filter(Boolean).join("/")}`.trim(), [
    wanted.name,
  ]);
  const fits = (part: "kind" | "namespace", found: Parts): boolean =>
    !wanted[part] || !found[part] || wanted[part] === found[part];
  const isMeant = (entry: Entry): boolean => {
    const namesakes = entitiesOf(entry)
      .map(partsOf)
      .filter(({ name }) => name === wanted.name);
    if (namesakes.length > 0) return namesakes.some((found) => fits("kind", found) && fits("namespace", found));
    return wanted.namespace === "" || isDistinctive(wanted.name) || holdsName(entry.message, wanted.namespace);
  };
  return { ...byName, claim: (entry) => (byName.claim(entry) && isMeant(entry) ? { pod: null } : null) };
}
