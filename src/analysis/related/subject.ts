import type { RunIndex } from "../../indexing/runIndex";
import { templateOf } from "../../log/template";
import type { Entity, Entry, Mark, TimeWindow } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Pod } from "../../model/identity";
import { describeClue } from "../causes/evidence";
import type { Investigation } from "../causes/investigate";
import { ownerOfAddress } from "../clues/addresses";
import { type Clue, clueOf } from "../clues/clue";
import { gatherClues } from "../clues/gather";
import { entitiesOf, podsNamed } from "../lifecycle/podEntries";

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

export interface Link {
  mark: Mark;
  signature: string | null;
  /** What the other line is. */
  what: string;
  /** Why it has to do with this one. */
  reason: string;
  score: number;
  /** Links of one sort say much the same. */
  sort: string;
}

const AROUND_MS = 120_000;
const MAX_PODS = 3;

export function subjectOfFailure({ scope, clues }: Investigation): Subject {
  const { attempt, window, pods, nodeWeights } = scope;
  const entities = [...attempt.named, ...attempt.mentioned.filter(({ kind }) => kind === "namespace")];
  return {
    mark: attempt.at,
    window,
    own: [],
    entities,
    pods: pods.slice(0, MAX_PODS),
    node: [...nodeWeights.keys()][0] ?? null,
    clues,
  };
}

export function subjectOfEntry(index: RunIndex, entry: Entry): Subject {
  const entities = entitiesOf(entry);
  const clue = clueOf(episodeOfEntry(index, entry), index);
  const named = podsNamed(index, entities, entry.time);
  const behindAddress = entities.flatMap(({ kind, value }) =>
    kind === "address" ? ownerOfAddress(index, value, entry.time).pods : [],
  );
  const pods = (named.length > 0 ? named : behindAddress).slice(0, MAX_PODS);
  const time = entry.time ?? pods[0]?.seen?.from ?? index.info.finished ?? 0;
  const window = { from: time - AROUND_MS, to: time + AROUND_MS };
  const namedNode = entities.flatMap(({ kind, value }) =>
    kind === "node" ? (index.identity.node(value)?.name ?? []) : [],
  )[0];
  const node = pods[0]?.node ?? namedNode ?? clue.node;
  const objects = entities.filter(({ kind }) => kind === "object" || kind === "node");
  const clues = gatherClues(index, {
    window: { from: window.from, to: Math.min(window.to, index.info.finished ?? Infinity) },
    nodes: [...new Set([node, entry.node].flatMap((name) => name ?? []))],
    pods,
    objects: node ? [...objects, { kind: "node", value: node }] : objects,
    conditions: new Set(),
  });
  const absences = clues.filter(
    ({ origin, mark }) => origin === "absence" && mark.file === entry.file && mark.line === entry.line,
  );
  return { mark: entry, window, own: [clue, ...absences], entities, pods, node, clues };
}

export function linkTo(clue: Clue, reason: string, score: number, sort: string): Link {
  return {
    mark: clue.mark,
    signature: clue.signature?.id ?? null,
    what: describeClue(clue),
    reason,
    score: score * (clue.origin === "copy" ? 0.6 : 1),
    sort,
  };
}

/** One entry, as an episode of its own. */
export function episodeOfEntry(index: RunIndex, entry: Entry): Episode {
  const match = index.catalogue.match(entry.message, entry.component);
  const { file, line, time, level, node, component } = entry;
  return {
    signature: match?.signature.id ?? null,
    fields: match?.fields ?? {},
    template: templateOf(entry.message),
    level,
    node,
    component,
    entities: entitiesOf(entry),
    first: { file, line, time },
    last: { file, line, time },
    count: 1,
  };
}
