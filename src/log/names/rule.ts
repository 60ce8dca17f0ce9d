import type { Entity, EntityKind } from "../../model/entry";

/** Sources of regular expressions without groups. The bounds are Kubernetes's own, and keep matching linear. */
export const NAME = "[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?";
export const NAMESPACE = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?";
const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
/** A static pod's UID has no dashes. */
export const UID = `(?:${UUID}|[0-9a-f]{32})(?![0-9a-f])`;
export const ID = "[0-9a-f]{64}(?![0-9a-f])";
/** Where a name may start and end without being a part of a longer word or path. */
export const START = String.raw`(?<![\w./-])`;
export const END = String.raw`(?![\w/-]|\.\w)`;

const NUMBER_OR_HASH = String.raw`[\d.]+(?:m?s)?\b(?!-)|[0-9a-f]{16}|${UUID}`;
/** In a sentence, only a digit or a dash tells a name from the next word. This one is a group. */
export const UNQUOTED_NAME = String.raw`(?=[a-z.]{0,63}[\d-])(?!${NUMBER_OR_HASH})(${NAME})${END}`;

/** One way in which logs name things. */
export interface Rule {
  /** The rule only applies to text that holds one of these. That is far quicker to find out than a match. */
  literals: string[];
  pattern: RegExp;
  read: (...groups: string[]) => Entity[];
}

/** `literals` are separated by `|`. `read` gets the pattern's groups, in which one that took no part is empty. */
export function rule(literals: string, pattern: string, read: Rule["read"]): Rule {
  return { literals: literals.split("|"), pattern: new RegExp(pattern, "g"), read };
}

/** Reads a rule whose groups are other spellings of one value, so that at most one takes part. */
export function one(kind: EntityKind): Rule["read"] {
  return (...spellings) => entity(kind, spellings.join(""));
}

export function entity(kind: EntityKind, value: string): Entity[] {
  return value ? [{ kind, value }] : [];
}

export function pod(namespace: string, name: string): Entity[] {
  return entity("pod", namespace && name ? `${namespace}/${name}` : name);
}

/** Any Kubernetes object, by its kind in any case. Pods, nodes and namespaces are entities of their own. */
export function object(kind: string, namespace: string, name: string): Entity[] {
  const lowerKind = kind.toLowerCase();
  if (lowerKind === "pod") return pod(namespace, name);
  if (lowerKind === "node" || lowerKind === "namespace") return entity(lowerKind, name);
  return name ? entity("object", `${KIND_ALIASES.get(lowerKind) ?? lowerKind}/${namespace}/${name}`) : [];
}

/** The kind of an API resource, such as `networkpolicies` or `leases.coordination.k8s.io`. */
export function kindOfResource(resource: string): string {
  const plural = resource.replace(/\..*/, "");
  if (plural === "endpoints") return plural;
  return plural.replace(/ies$/, "y").replace(/(?<=ss|ch|sh|x|status)es$|(?<!s)s$/, "");
}

const KIND_ALIASES = new Map([
  ["pvc", "persistentvolumeclaim"],
  ["pv", "persistentvolume"],
]);
