import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entity, Entry, Mark, TimeWindow } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { isSamePlace } from "../../model/places";
import type { Investigation } from "../causes/investigate";
import { likeliestNode } from "../causes/scope";
import { ownerOfAddress } from "../clues/addresses";
import { type Clue, clueOf } from "../clues/clue";
import { gatherClues } from "../clues/gather";
import { entitiesOf, podsNamed, valuesOf } from "../entities";
import { episodeOfEntry } from "../episodes";

/** What a line is about, and what else happened around it. */
export interface Subject {
  mark: Mark;
  window: TimeWindow;
  /** The line as a clue, and the absence that is placed at it, if any. A failure has none. */
  own: Clue[];
  entities: readonly Entity[];
  pods: readonly Pod[];
  node: string | null;
  clues: readonly Clue[];
}

const AROUND_MS = 120_000;
const MAX_PODS = 3;

export function subjectOfFailure({ scope, clues }: Investigation): Subject {
  const { attempt, window, pods } = scope;
  const entities = [...attempt.named, ...attempt.mentioned.filter(({ kind }) => kind === "namespace")];
  return {
    mark: attempt.at,
    window,
    own: [],
    entities,
    pods: pods.slice(0, MAX_PODS),
    node: likeliestNode(scope),
    clues,
  };
}

export function subjectOfEntry(index: RunIndex, entry: Entry): Subject {
  const entities = entitiesOf(entry);
  const clue = clueOf(episodeOfEntry(index, entry), index);
  const pods = podsOfEntry(index, entry);
  const time = entry.time ?? pods[0]?.seen?.from ?? index.info.finished ?? 0;
  const window = { from: time - AROUND_MS, to: time + AROUND_MS };
  const [namedNode] = valuesOf(entities, "node").flatMap((name) => index.identity.node(name)?.name ?? []);
  const node = pods[0]?.node ?? namedNode ?? clue.node;
  const objects = entities.filter(({ kind }) => kind === "object" || kind === "node");
  const clues = gatherClues(index, {
    window: { from: window.from, to: Math.min(window.to, index.info.finished ?? Infinity) },
    nodes: distinct([node, entry.node]),
    pods,
    objects: node ? [...objects, { kind: "node", value: node }] : objects,
    conditions: new Set(),
  });
  const absences = clues.filter(({ origin, mark }) => origin === "absence" && isSamePlace(mark, entry));
  return { mark: entry, window, own: [clue, ...absences], entities, pods, node, clues };
}

/** The pods that an entry names, or else those behind its addresses. */
export function podsOfEntry(index: RunIndex, entry: Entry): readonly Pod[] {
  const entities = entitiesOf(entry);
  const named = podsNamed(index, entities, entry.time);
  const behindAddress = valuesOf(entities, "address").flatMap(
    (address) => ownerOfAddress(index, address, entry.time).pods,
  );
  return (named.length > 0 ? named : behindAddress).slice(0, MAX_PODS);
}
