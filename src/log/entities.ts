import type { Entity } from "../model/entry";
import { excerptOf } from "./excerpt";
import { ADDRESS_RULES } from "./names/addresses";
import { OBJECT_RULES, SUBJECT_RULES } from "./names/objects";
import { POD_RULES } from "./names/pods";
import type { Rule } from "./names/rule";

const OTHER_RULES = [...POD_RULES, ...OBJECT_RULES, ...ADDRESS_RULES];

/** The things that a message names, each once: first its subject, then the rest in the order of the text. */
export function entitiesIn(message: string): Entity[] {
  const text = excerptOf(message);
  const found = [...matches(SUBJECT_RULES, text), ...matches(OTHER_RULES, text)];
  const distinct = new Map<string, Entity>();
  for (const entity of found) {
    const fullest = found.find((other) => saysMore(other, entity)) ?? entity;
    distinct.set(`${fullest.kind} ${fullest.value}`, fullest);
  }
  return [...distinct.values()];
}

function matches(rules: Rule[], text: string): Entity[] {
  const found: { at: number; entities: Entity[] }[] = [];
  for (const { pattern, read } of rules) {
    // `matchAll` would copy the pattern on each call, which costs more than most searches do.
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const groups = match.slice(1).map((group: string | undefined) => group ?? "");
      found.push({ at: match.index, entities: read(...groups) });
    }
  }
  return found.sort((a, b) => a.at - b.at).flatMap(({ entities }) => entities);
}

/** Whether `other` is the same thing with its namespace, or the same id known to be a sandbox's. */
function saysMore(other: Entity, { kind, value }: Entity): boolean {
  switch (kind) {
    case "container":
      return other.kind === "sandbox" && other.value === value;
    case "pod":
      return other.kind === kind && other.value.endsWith(`/${value}`);
    case "object":
      return other.kind === kind && other.value !== value && other.value.replace(/\/.*\//, "//") === value;
    default:
      return false;
  }
}
