import { entitiesIn } from "../log/entities";
import type { Entity } from "../model/entry";
import type { FoundAttempt } from "./facts";
import { keep } from "./keep";
import type { OutputLine } from "./lines";

const MAX_ENTITIES = 60;
const NAME = String.raw`[a-z0-9][a-z0-9.-]{0,252}`;
const POD_DUMP = /<(?:\*|\[\]\*?)?v1\.Pod(?:List)?[ >]|&?Pod\{ObjectMeta:|^\s*kind: Pod$/m;
const POD_IN_NAMESPACE = new RegExp(String.raw`\b[Pp]od "?(${NAME})"? in (?:the )?namespace "?(${NAME})`, "g");
const LOGGED_OBJECT = new RegExp(String.raw`"(\w+)"=\{"name"[=:]"(${NAME})"[ ,]"namespace"[=:]"(${NAME})"`, "g");
const CREATED_OBJECT = new RegExp(
  String.raw`Creating (?:projection with )?(configMap|secret) (?:with|that has) name (${NAME})`,
  "gi",
);
const AWAITED_CLAIM = new RegExp(String.raw`\b(?:PVC "|PersistentVolumeClaims \[)(${NAME})`, "g");
const NAMESPACE = new RegExp(String.raw`namespace(?: "|"="| (?=[a-z0-9-]+-[a-z0-9]{3,5}\b))(${NAME})`, "g");
const POD_EVENT = new RegExp(
  String.raw` - event for (${NAME}): \{(?:kubelet |default-scheduler | \} (?:Scheduled|FailedScheduling):)`,
);

/** A row of the e2e framework's table of pods, and one of kops's table of validation errors. */
export const POD_ROW = new RegExp(
  String.raw`(?:^\s*|\] |INFO: )(${NAME}) {2,}(?:(${NAME}) {2,})?(Pending|Running|Succeeded|Failed|Unknown)\b`,
);
const VALIDATION_ROW = /^(Pod|Node|Machine)\t+([\w./-]+)\t/;

/** Whether a line that follows a failure still speaks of the test's own namespace, and not of a whole node. */
export function tellsOfOwnNamespace(text: string): boolean {
  return /(?:Collecting events from|Destroying) namespace "/.test(text) || POD_EVENT.test(text);
}

/** What a failure's message names, and what the output before it (then after it) adds. */
export function entitiesOf(
  message: readonly OutputLine[],
  before: readonly OutputLine[] = [],
  after: readonly OutputLine[] = [],
): Pick<FoundAttempt, "named" | "mentioned"> {
  const output = [...before.toReversed(), ...after].flatMap(({ text }) => entitiesInOutput(text));
  const stated = [
    ...dumpedPods(message.map(({ text }) => text).join("\n")),
    ...message.flatMap(({ text }) => entitiesInOutput(text)),
  ];
  const qualify = qualifier([...stated, ...output]);
  const seen = new Set<string>();
  const fresh = (entities: Entity[]): Entity[] =>
    entities
      .map(qualify)
      .filter(({ kind, value }) => seen.size < seen.add(`${kind} ${value}`).size)
      .slice(0, MAX_ENTITIES)
      .map(({ kind, value }) => ({ kind, value: keep(value) }));
  return { named: fresh(stated), mentioned: fresh(output) };
}

/** Test frameworks name things in prose that no component uses. */
function entitiesInOutput(text: string): Entity[] {
  if (text === "") return [];
  const entities: Entity[] = [];
  const podEvent = POD_EVENT.exec(text)?.[1];
  if (podEvent) return [{ kind: "pod", value: podEvent }];
  const row = POD_ROW.exec(text);
  const [, rowPod, rowNode] = row && row[3] !== "Succeeded" ? row : [];
  if (rowPod) entities.push({ kind: "pod", value: rowPod });
  if (rowNode) entities.push({ kind: "node", value: rowNode });
  const [, rowKind, rowName] = VALIDATION_ROW.exec(text) ?? [];
  if (rowName) entities.push({ kind: rowKind === "Pod" ? "pod" : "node", value: rowName });
  for (const [, name, namespace] of text.matchAll(POD_IN_NAMESPACE))
    entities.push({ kind: "pod", value: `${namespace}/${name}` });
  for (const [, kind = "", name, namespace] of text.matchAll(LOGGED_OBJECT)) {
    const path = `${namespace}/${name}`;
    entities.push(kind === "pod" ? { kind, value: path } : { kind: "object", value: `${kind.toLowerCase()}/${path}` });
  }
  for (const [, kind = "", name] of text.matchAll(CREATED_OBJECT))
    entities.push({ kind: "object", value: `${kind.toLowerCase()}//${name}` });
  for (const [, name] of text.matchAll(AWAITED_CLAIM))
    entities.push({ kind: "object", value: `persistentvolumeclaim//${name}` });
  entities.push(...entitiesIn(text));
  for (const [, value = ""] of text.matchAll(NAMESPACE)) entities.push({ kind: "namespace", value });
  return entities;
}

/** Gomega prints a pod as YAML or as a Go struct, where name, namespace, UID and node are on lines of their own. */
function dumpedPods(message: string): Entity[] {
  const start = message.search(POD_DUMP);
  if (start < 0) return [];
  const pods = message
    .slice(start)
    .split(/\bmetadata:$|\bObjectMeta:/m)
    .slice(1);
  return pods.flatMap((dump) => {
    // The keys of the object itself come before those of its owners, but YAML sorts `uid` after `ownerReferences`.
    const indent = /^\n( +)/.exec(dump)?.[1];
    const field = (key: string, prefix = String.raw`\b`): string | undefined =>
      new RegExp(String.raw`${prefix}${key}: ?"?(${NAME})`, "im").exec(dump)?.[1];
    const own = indent === undefined ? undefined : `^${indent}`;
    // Printed with %v, the struct has no keys: name, generateName, namespace, selfLink, UID.
    const bare = /^\{(\S+) \S* (\S+) \S* ([0-9a-f-]{32,36}) /.exec(dump);
    const name = bare?.[1] ?? field("name", own);
    const namespace = bare?.[2] ?? field("namespace", own);
    if (name === undefined) return [];
    const values = [
      ["pod", namespace ? `${namespace}/${name}` : name],
      ["uid", bare?.[3] ?? field("uid", own)],
      ["node", field("nodeName")],
    ] as const;
    return values.flatMap(([kind, value]) => (value && value !== "null" ? [{ kind, value }] : []));
  });
}

/** Gives a bare name the namespace that the same output gives it elsewhere, or the test's only namespace. */
function qualifier(entities: readonly Entity[]): (entity: Entity) => Entity {
  const namespaces = new Set(entities.filter(({ kind }) => kind === "namespace").map(({ value }) => value));
  const [only] = namespaces.size === 1 ? namespaces : [];
  const pods = new Map<string, string>();
  for (const { kind, value } of entities.toReversed()) {
    if (kind === "pod" && value.includes("/")) pods.set(value.slice(value.indexOf("/") + 1), value);
  }
  return (entity) => {
    const { kind, value } = entity;
    if (kind === "pod") return { kind, value: pods.get(value) ?? value };
    if (kind === "object" && only)
      return { kind, value: value.replace(/^(configmap|secret|persistentvolumeclaim)\/\//, `$1/${only}/`) };
    return entity;
  };
}
