import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, TimeWindow } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Pod } from "../../model/identity";
import { sameEntity } from "../entities";
import { controlPlaneNodes, streamsOn } from "../runFiles";
import { apiOutage } from "./apiOutage";
import { type Clue, clueOf, isTrouble } from "./clue";
import { doubleStart } from "./doubleStart";
import { objectChanges } from "./objectChanges";
import { restarts } from "./restarts";
import { silences } from "./silence";
import { stalls } from "./stalls";

/** Where and when to look. The control plane and the files of no node are always looked at. */
export interface Focus {
  window: TimeWindow;
  nodes: readonly string[];
  pods: readonly Pod[];
  /** Objects whose deletion would matter. */
  objects: readonly Entity[];
  /** What is known to be wrong already, which a silent log may explain. */
  conditions: ReadonlySet<string>;
}

/** A root may lie this far before the window. */
export const LOOK_BACK_MS = 900_000;
/** Statuses, events and timeouts are written some time after what they report. */
const LOOK_AHEAD_MS = 300_000;
const MAX_EPISODES = 4000;
const MAX_STALLED_PODS = 6;
const MAX_CHANGED_OBJECTS = 6;

/** All that happened around a focus: the logged episodes, and the absences and changes that can be worked out. */
export function gatherClues(index: RunIndex, focus: Focus): Clue[] {
  const { window } = focus;
  const places = [...new Set([...focus.nodes, ...controlPlaneNodes(index), null])];
  const logged = nearest(
    places.flatMap((node) => index.episodesOn(node)),
    window,
  ).map((episode) => clueOf(episode, index));
  const stalled = focus.pods.slice(0, MAX_STALLED_PODS).flatMap((pod) => stalls(index, pod, window.to));
  const restarted = podsRestarting(focus, logged).flatMap((pod) => doubleStart(index, pod, window.to));
  const streams = places.flatMap((node) => streamsOn(index, node));
  const ignored = stalled.some(({ shows }) => shows === "heartbeat-lost");
  const conditions = new Set([...focus.conditions, ...(ignored ? ["heartbeat-lost"] : [])]);
  const silent = silences(index, streams, window, logged, conditions);
  const history = { from: window.from - LOOK_BACK_MS, to: window.to };
  return [
    ...logged,
    ...stalled,
    ...restarted,
    ...silent,
    ...restarts(index, window, [...logged, ...silent]),
    ...apiOutage(
      index,
      logged.filter(({ until }) => (until ?? 0) >= window.from),
    ),
    ...objectsAtStake(focus, logged).flatMap((object) => objectChanges(index, object, history)),
  ];
}

function nearest(episodes: readonly Episode[], { from, to }: TimeWindow): Episode[] {
  const distance = ({ first, last }: Episode): number =>
    Math.max(0, from - (last.time ?? from), (first.time ?? to) - to);
  const inReach = episodes.filter(
    ({ first, last }) => (last.time ?? from) >= from - LOOK_BACK_MS && (first.time ?? to) <= to + LOOK_AHEAD_MS,
  );
  return inReach.length <= MAX_EPISODES
    ? inReach
    : inReach.sort((a, b) => distance(a) - distance(b)).slice(0, MAX_EPISODES);
}

/** The focus's own objects, and those that its pods' errors name. */
function objectsAtStake({ objects, pods }: Focus, logged: readonly Clue[]): Entity[] {
  const named = logged
    .filter((clue) => isTrouble(clue) && clue.pods.some((pod) => pods.includes(pod)))
    .flatMap(({ entities }) => entities.filter(({ kind }) => kind === "object"));
  return [...named, ...objects]
    .filter((object, position, all) => all.findIndex((other) => sameEntity(object, other)) === position)
    .slice(0, MAX_CHANGED_OBJECTS);
}

/** The focus's pods, and the pods of the cluster's own components, whose containers die. */
function podsRestarting(focus: Focus, logged: readonly Clue[]): Pod[] {
  const pods = logged.flatMap(({ shows, reach, pods }) =>
    shows === "container-died" ? pods.filter((pod) => reach !== "pod" || focus.pods.includes(pod)) : [],
  );
  return [...new Set(pods)].slice(0, MAX_STALLED_PODS);
}
