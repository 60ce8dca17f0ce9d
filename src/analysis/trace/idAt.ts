import type { RunIndex } from "../../indexing/runIndex";
import type { Entity } from "../../model/entry";
import type { IdAt } from "../../model/trace";
import { entitiesOf, hostOf, isPodId, partsOf } from "../entities";
import { podName } from "../wording";
import { entityOfId, podsWithId } from "./resolveSubject";
import { isDistinctive, type Span, spansOfId, spansOfName } from "./spelling";

/** No name or id is longer, so only this much of a huge line is looked at. */
const REACH = 400;
const HOLDERS_NAMED = 3;
const BARE_ID = /[\da-f]{8}(?:[_-][\da-f]{4}){3}[_-][\da-f]{12}|(?<![\da-f])[\da-f]{12,64}/g;
const BARE_NAME = /[a-z\d](?:[a-z\d.-]*[a-z\d])?/g;
const NOUNS: Partial<Record<Entity["kind"], string>> = {
  uid: "UID",
  sandbox: "Sandbox",
  container: "Container",
  address: "Address",
};

export interface Position {
  file: string;
  line: number;
  /** The line as the user sees it, which in a window or a merged log is not as it was written. */
  text: string;
  column: number;
}

/** The name or id under the cursor, and whose it is. */
export function idAt(index: RunIndex, { file, line, text, column }: Position): IdAt | null {
  const entry = index.entryAt(file, line);
  const start = Math.max(0, column - REACH);
  const near = text.slice(start, column + REACH);
  const cursor = column - start;
  const candidates = [...(entry ? entitiesOf(entry) : []), ...bareEntities(index, near, cursor)];
  // A pod's name may hold its node's name or a UID, so the longest spelling is the one that is meant.
  const [found] = candidates
    .flatMap((entity) => spansOf(near, entity).map((span) => ({ entity, ...span })))
    .filter(({ from, to }) => from <= cursor && cursor <= to)
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  if (!found) return null;
  const entity = knownAs(index, found.entity);
  return {
    entity,
    fromColumn: start + found.from,
    toColumn: start + found.to,
    owner: ownerOf(index, entity, entry?.time ?? null),
  };
}

/** Where a text spells an entity. */
export function spansOf(text: string, entity: Entity): Span[] {
  if (isPodId(entity)) return spansOfId(text, entity.value);
  return spansOfName(text, entity.kind === "address" ? hostOf(entity.value) : partsOf(entity).name);
}

/** What the run knows the word under the cursor to be, when its line does not say. */
function bareEntities(index: RunIndex, text: string, cursor: number): Entity[] {
  const wordAt = (pattern: RegExp): string =>
    [...text.matchAll(pattern)].find(
      (match) => match.index <= cursor && cursor <= match.index + match[0].length,
    )?.[0] ?? "";
  const ids = podsWithId(index, wordAt(BARE_ID)).map(({ pod, id }) => entityOfId(pod, id));
  const value = wordAt(BARE_NAME);
  if (index.identity.node(value)) return [...ids, { kind: "node", value }];
  const names = (["pod", "namespace", "address"] as const).map((kind) => ({ kind, value }));
  return [...ids, ...names.filter((entity) => isDistinctive(value) && index.identity.podsOf(entity).length > 0)];
}

/** A line that does not say whether an id is a sandbox's makes it a container's. */
function knownAs(index: RunIndex, entity: Entity): Entity {
  const [pod] = isPodId(entity) ? index.identity.podsOf(entity) : [];
  return pod ? entityOfId(pod, entity.value) : entity;
}

function ownerOf(index: RunIndex, entity: Entity, time: number | null): string | null {
  const { kind, value } = entity;
  const node =
    kind === "node" || kind === "address" ? index.identity.node(kind === "node" ? value : hostOf(value)) : undefined;
  if (node) {
    const role = node.controlPlane ? ", in the control plane" : "";
    return `${kind === "node" ? "Node" : "Address of node"} ${node.name}${role}`;
  }
  if (kind === "namespace") return null;

  const pods = index.identity.podsOf(kind === "address" ? { kind, value: hostOf(value) } : entity, time);
  const holders = pods.slice(0, HOLDERS_NAMED).map((pod) => {
    const uid = kind !== "uid" && pod.uids[0] !== undefined ? ` (UID ${pod.uids[0]})` : "";
    return `${podName(pod)}${pod.node === null ? "" : ` on ${pod.node}`}${uid}`;
  });
  if (holders.length === 0) return null;
  const what = kind in NOUNS ? `${NOUNS[kind]} of pod` : "Pod";
  return `${what} ${holders.join(" or ")}${pods.length > HOLDERS_NAMED ? ", among others" : ""}`;
}
