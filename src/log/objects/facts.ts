import { isNull, omitBy } from "es-toolkit";
import type { Entity, EntityKind, RawEntry, Stamp } from "../../model/entry";
import type { ClusterNode, Tie } from "../../model/identity";
import { dateTimeStamp } from "../stamps";
import { textAt, type Value } from "./value";

export interface ObjectFacts {
  entries: RawEntry[];
  ties: (Tie & { line: number; stamp: Stamp | null })[];
  nodes: ClusterNode[];
  problems: string[];
}

type Details = Pick<RawEntry, "stamp" | "level" | "host" | "message" | "about">;

/** An entry that takes up the lines of `span`, and is shown by the line of `telling`. */
export function entryOf(span: Pick<Value, "line" | "endLine">, telling: Value | undefined, details: Details): RawEntry {
  const tellingLine = telling?.line ?? span.line;
  const [line, endLine] = [Math.min(span.line, tellingLine), Math.max(span.endLine, tellingLine)];
  return { line, endLine, tellingLine, component: null, source: null, ...details };
}

/** A condition of a node or a pod, which reads `<Reason>: <message>`. */
export function conditionEntry(condition: Value, details: Pick<Details, "level" | "host" | "about">): RawEntry {
  const type = textAt(condition, "type") ?? "Condition";
  const text = textAt(condition, "message") ?? `${type} is ${textAt(condition, "status") ?? "Unknown"}`;
  const message = `${textAt(condition, "reason") ?? type}: ${text}`;
  const stamp = stampAt(condition, "lastTransitionTime");
  return entryOf(condition, firstText(condition, "message", "reason", "status"), { ...details, stamp, message });
}

/** The first of these fields that has text. */
export function firstText(value: Value | undefined, ...keys: string[]): Value | undefined {
  return keys.map((key) => value?.fields?.get(key)).find((found) => found?.text);
}

/** The kubelet writes the epoch for a time that it does not know. */
export function stampAt(value: Value | undefined, ...path: string[]): Stamp | null {
  const stamp = dateTimeStamp(textAt(value, ...path) ?? "");
  return stamp && stamp.ms > 0 ? stamp : null;
}

/** The entities that have a value. */
export function known(...candidates: [EntityKind, string | null][]): Entity[] {
  return candidates.flatMap(([kind, value]) => (value ? [{ kind, value }] : []));
}

export function qualified(namespace: string | null, name: string): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** A tie of what is known, without keys for what is not. */
export function tieOf(
  parts: { [Key in keyof Tie]: Tie[Key] | null },
  line: number,
  stamp: Stamp | null,
): ObjectFacts["ties"][number] {
  return Object.assign(omitBy(parts, isNull) as Tie, { line, stamp });
}

/** The entities that stand for an object. `kind` is in lower case. */
export function aboutOf(kind: string, namespace: string | null, name: string, uid: string | null): Entity[] {
  if (kind === "pod") return known(["pod", qualified(namespace, name)], ["uid", uid]);
  if (kind === "node" || kind === "namespace") return [{ kind, value: name }];
  return [{ kind: "object", value: `${kind}/${namespace ?? ""}/${name}` }];
}
