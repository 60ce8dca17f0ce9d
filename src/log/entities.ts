import type { Entity } from "../model/entry";
import { memoizeRecent } from "../model/memo";
import { excerptOf } from "./excerpt";
import { ADDRESS_RULES } from "./names/addresses";
import { OBJECT_RULES, SUBJECT_RULES } from "./names/objects";
import { POD_RULES } from "./names/pods";
import type { Rule } from "./names/rule";

const OTHER_RULES = [...POD_RULES, ...OBJECT_RULES, ...ADDRESS_RULES];

/** The things that a message names, each once: first its subject, then the rest in the order of the text. */
export const entitiesIn = memoizeRecent((message): readonly Entity[] => {
  const text = excerptOf(message);
  const found = [...matches(SUBJECT_RULES, text), ...matches(OTHER_RULES, text)];
  const fuller = fullerNames(found);
  const distinct = new Map<string, Entity>();
  for (const entity of found) {
    const fullest = fuller.get(keyOf(entity)) ?? entity;
    distinct.set(keyOf(fullest), fullest);
  }
  return [...distinct.values()];
});

function matches(rules: Rule[], text: string): Entity[] {
  const found: { at: number; entities: Entity[] }[] = [];
  for (const { literals, pattern, read } of rules) {
    if (!holdsAny(text, literals)) continue;
    // `matchAll` would copy the pattern on each call, which costs more than most searches do.
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const groups = match.slice(1).map((group: string | undefined) => group ?? "");
      found.push({ at: match.index, entities: read(...groups) });
    }
  }
  return found.sort((a, b) => a.at - b.at).flatMap(({ entities }) => entities);
}

function holdsAny(text: string, literals: readonly string[]): boolean {
  for (let at = 0; at < literals.length; at++) if (text.includes(literals[at] ?? "")) return true;
  return false;
}

/** Maps each vague mention to the same thing with its namespace, or to the same id known to be a sandbox's. */
function fullerNames(found: Entity[]): Map<string, Entity> {
  const fuller = new Map<string, Entity>();
  const namespaces = new Set(found.filter(({ kind }) => kind === "namespace").map(({ value }) => value));
  const [namespace] = namespaces.size === 1 ? namespaces : [];
  for (const entity of found) {
    const { kind, value } = entity;
    if (kind === "sandbox") {
      fuller.set(keyOf({ kind: "container", value }), entity);
    } else if (kind === "object" && !value.includes("//")) {
      fuller.set(keyOf({ kind, value: value.replace(/\/.*\//, "//") }), entity);
    } else if (kind === "pod" && value.includes("/")) {
      fuller.set(keyOf({ kind, value: value.slice(value.indexOf("/") + 1) }), entity);
    } else if (kind === "pod" && namespace && !fuller.has(keyOf(entity))) {
      fuller.set(keyOf(entity), { kind, value: `${namespace}/${value}` });
    }
  }
  return fuller;
}

function keyOf({ kind, value }: Entity): string {
  return `${kind} ${value}`;
}
