import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entity, Entry } from "../../model/entry";
import { isSamePlace } from "../../model/places";
import type { Investigation } from "../causes/investigate";
import { podsServing } from "../clues/addresses";
import { subjectsOf } from "../clues/caller";
import type { Clue } from "../clues/clue";
import { clueOf } from "../clues/loggedClue";
import { inferClues } from "../clues/infer";
import { readClues } from "../clues/read";
import { podsNamed, valuesOf, readPodsNamed } from "../entities";
import { episodeOfEntry } from "../episodes";
import type { Focus } from "../ranking/focus";
import { Scores } from "../ranking/scores";

/** What a line is about, and what else happened around it. */
export interface Subject {
  scores: Scores;
  /** The line as a clue, and the absence that is placed at it, if any. A failure has none. */
  own: Clue[];
  entities: readonly Entity[];
  /** Those of `scores`, and after them the inferred ones. */
  clues: readonly Clue[];
}

const AROUND_MS = 120_000;
const MAX_PODS = 3;

export function subjectOfFailure({ scope: { attempt }, scores, clues }: Investigation): Subject {
  const entities = [...attempt.named, ...attempt.mentioned.filter(({ kind }) => kind === "namespace")];
  return { scores, own: [], entities, clues };
}

export async function subjectOfEntry(index: RunIndex, entry: Entry): Promise<Subject> {
  const entities = subjectsOf(index, entry);
  const [around] = await Promise.all([index.readEpisodes({ files: [entry.file] }), readPodsNamed(index, entities)]);
  const clue = clueOf({ ...episodeOfEntry(index, entry), entities }, index, around);
  const named = podsNamed(index, entities, entry.time);
  const pods = (named.length > 0 ? named : entities.flatMap((one) => podsServing(index, one, entry.time))).slice(
    0,
    MAX_PODS,
  );
  const time = clue.from ?? pods[0]?.seen?.from ?? index.info.finished ?? 0;
  const namedNodes = valuesOf(entities, "node").map((name) => index.identity.node(name)?.name);
  const nodes = distinct([...pods.map(({ node }) => node), ...namedNodes, clue.node, entry.node]);
  const focus: Focus = {
    at: entry,
    window: { from: time - AROUND_MS, to: Math.min(time + AROUND_MS, index.info.finished ?? Infinity) },
    pods: new Map(pods.map((pod) => [pod, "named"])),
    nodes: new Map(nodes.map((node, position) => [node, position === 0 && clue.reach !== "cluster" ? "named" : "own"])),
    namespaces: [],
    entities,
    conditions: new Set(clue.shows === "object-missing" ? [clue.shows] : []),
    words: "",
    topic: new Set(),
    title: "",
    isStep: false,
  };
  const logged = await readClues(index, [focus]);
  const inferred = await inferClues(index, focus, logged);
  const own = [clue, ...inferred.filter(({ mark }) => isSamePlace(mark, entry))];
  return { scores: new Scores(index, focus, logged), own, entities, clues: [...logged, ...inferred] };
}
