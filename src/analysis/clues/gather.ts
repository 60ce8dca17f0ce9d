import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entity, TimeWindow } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Pod } from "../../model/identity";
import { isProblem } from "../../model/levels";
import { keyOfPlace } from "../../model/places";
import { windowAround } from "../../model/windows";
import { isPodId, isSystemNamespace, nameOf, readPodsNamed } from "../entities";
import { idsOf, lifeEntries, readLives } from "../lifecycle/podEntries";
import { sharedEntity } from "../ranking/edges";
import type { Focus, Setting } from "../ranking/focus";
import { controlPlaneNodes, filesOfNode, isComponentLog, streamsOn } from "../runFiles";
import { podName } from "../wording";
import { serversOf } from "./addresses";
import { apiOutage } from "./apiOutage";
import { requestLogs } from "./apiRequests";
import { withSubjects } from "./caller";
import { CLOCK_SLACK_MS, type Clue, clueOf, isState, isTrouble } from "./clue";
import { isNodeDaemon } from "./components";
import { doubleStart } from "./doubleStart";
import { lastOutput } from "./lastOutput";
import { imageOnNode } from "./loadedImage";
import { isOwnEvent, ownEvents } from "./ownEvents";
import { printedStates } from "./printedObject";
import { quietEpisodes } from "./quietLines";
import { deletionRequest, podRemoval } from "./removals";
import { restarts } from "./restarts";
import { sharedAddress } from "./sharedAddress";
import { silences } from "./silence";
import { stalls } from "./stalls";
import { killedAfterGrace, stillStopping } from "./stillStopping";
import { switchedOff } from "./switchedOff";
import { unbound } from "./unbound";
import { unselected } from "./unselected";

/** A root may lie this far before the window. */
export const LOOK_BACK_MS = 900_000;
/** Statuses, events and timeouts are written some time after what they report. */
const LOOK_AHEAD_MS = 600_000;
/** A line that is first seen this shortly before a test began is still new to it. */
const NEW_MS = 30_000;
/** A shape that more files than this had before the window is the cluster's usual background. */
const FEW_FILES = 3;
const PER_SHAPE_ELSEWHERE = 20;
export const MAX_PODS_FOLLOWED = 6;
const MAX_OBJECTS_FOLLOWED = 6;

/** What their nodes, the control plane and the objects say around some failures. It reads their pods' lives too. */
export async function readClues(index: RunIndex, foci: readonly Setting[]): Promise<Clue[]> {
  const span = windowAround(foci.flatMap(({ window }) => [window.from, window.to])) ?? { from: 0, to: 0 };
  const window = { from: span.from - LOOK_BACK_MS, to: span.to + LOOK_AHEAD_MS };
  const nodes = [...new Set([...foci.flatMap((focus) => [...focus.nodes.keys()]), ...controlPlaneNodes(index), null])];
  const logs = distinct(nodes.flatMap((node) => filesOfNode(index, node))).filter((file) =>
    isComponentLog(index, file),
  );
  const isDaemons = new Set(index.streams.flatMap(({ component, files }) => (isNodeDaemon(component) ? files : [])));
  const controllers = logs.filter((file) => !isDaemons.has(file) && !requestLogs(index).includes(file));
  const namespaces = distinct(foci.flatMap((focus) => focus.namespaces));
  const pods = distinct(foci.flatMap((focus) => [...focus.pods.keys()]));
  const ids = distinct([
    ...pods.flatMap(idsOf),
    ...foci.flatMap(({ entities }) => entities.map(nameOf)),
    ...namespaces,
  ]);

  const readQuiet = async (): Promise<Episode[]> => {
    await readLives(index, pods);
    const { by } = await index.readEntries({ ids: namespaces, files: controllers, window, foldsFloods: true });
    const lives = pods.map((pod) => lifeEntries(pod).filter(({ file }) => isComponentLog(index, file)));
    return quietEpisodes(index, [...lives, ...by.values()], logs, { from: span.from - CLOCK_SLACK_MS, to: span.to });
  };
  // The lives come first, so that this thread works on them while the others read the episodes.
  const [quiet, kept, ofOperators, elsewhere] = await Promise.all([
    readQuiet(),
    index.readEpisodes({ nodes, window, ids }),
    operatorsEpisodes(index, namespaces, logs, window),
    foci.some((focus) => focus.nodes.size === 0) ? rareEpisodes(index, nodes, window, span.from - NEW_MS) : [],
  ]);
  const isTold = (episode: Episode): boolean => episode.signature === null || episode.entities.length > 0;
  const named = (some: readonly Episode[]): Episode[] => some.map((episode) => withSubjects(episode, index));
  const indexed = [
    ...named(quiet).filter(isTold),
    ...withoutFloodsOfOthers(named([...kept, ...ofOperators, ...elsewhere])),
  ].filter(({ first }) => !foci.some(({ attempt }) => attempt && isOwnEvent(index, attempt, first)));
  const episodes = uniqBy([...indexed, ...foci.flatMap((focus) => ownEvents(index, focus))], ({ first }) =>
    keyOfPlace(first),
  );
  await readPodsNamed(
    index,
    episodes.flatMap(({ entities }) => entities),
  );
  return episodes.map((episode) => clueOf(episode, index, episodes));
}

/** The absences and removals around one focus, which no line states. `logged` is what `readClues` gave. */
export async function inferClues(index: RunIndex, focus: Focus, logged: readonly Clue[]): Promise<Clue[]> {
  const { window } = focus;
  const history = { from: window.from - LOOK_BACK_MS, to: window.to };
  const own = logged.filter((clue) => isTrouble(clue) && clue.pods.some((pod) => focus.pods.has(pod)));
  const pods = distinct([...focus.pods.keys()].slice(0, MAX_PODS_FOLLOWED));
  const servers = distinct(own.flatMap((clue) => serversOf(clue, index))).slice(0, MAX_PODS_FOLLOWED);
  const dying = podsDying(focus, logged);
  await readLives(index, [...servers, ...dying]);

  const removed = (await Promise.all([...pods, ...servers].map((pod) => podRemoval(index, pod, history, pods)))).flat();
  const found = await Promise.all([
    ...pods.map((pod) => stalls(index, pod, window.to)),
    ...dying.map((pod) => doubleStart(index, pod, window.to)),
    ...objectsAtStake(focus, own, removed).map((object) => deletionRequest(index, object, history)),
    switchedOff(index, focus),
    focus.conditions.has("wait-timed-out") ? unbound(index, focus) : [],
    ...own
      .filter(({ shows, role, origin }) => shows === "image-failed" && role === "cause" && origin === "log")
      .slice(0, 1)
      .map((clue) => imageOnNode(index, clue)),
    ["not-reconciled", "connection-failed"].some((one) => focus.conditions.has(one)) ? unselected(index, focus) : [],
  ]);
  const inferred = [
    ...removed,
    ...found.flat(),
    ...(focus.attempt ? printedStates(index, focus.attempt, logged) : []),
    ...dying.flatMap((pod) => lastOutput(index, pod)),
    ...(focus.conditions.has("connection-failed") ? sharedAddress(index, pods, focus) : []),
    ...(focus.conditions.has("container-died") ? pods.flatMap((pod) => killedAfterGrace(index, pod)) : []),
    ...(focus.conditions.has("pod-not-stopping") ? pods.flatMap((pod) => stillStopping(index, pod, window.to)) : []),
  ];
  const streams =
    focus.nodes.size === 0
      ? index.streams
      : distinct([...focus.nodes.keys(), ...controlPlaneNodes(index)]).flatMap((node) => streamsOn(index, node));
  const unheard = inferred.some(({ shows }) => shows === "heartbeat-lost") ? ["heartbeat-lost"] : [];
  const conditions = new Set([...focus.conditions, ...unheard]);
  // A scheduler has nothing to say of a pod that it has refused or must not take, until the cluster changes.
  const isAnswered = (clue: Clue): boolean =>
    (clue.shows === "pod-unscheduled" || (isState(clue) && clue.shows === "pod-not-considered")) &&
    sharedEntity(clue.entities, focus.entities) !== undefined;
  if (logged.some(isAnswered) || inferred.some(isAnswered)) conditions.delete("pod-not-considered");
  const silent = silences(index, streams, window, logged, conditions);
  const lasting = logged.filter(({ until }) => (until ?? 0) >= window.from);
  return [...inferred, ...silent, ...restarts(index, window, [...logged, ...silent]), ...apiOutage(index, lasting)];
}

/** What was only counted names nothing. If its like were about pods it is too, and must not pass for the node's own. */
function withoutFloodsOfOthers(episodes: readonly Episode[]): Episode[] {
  const isSubject = (entity: Entity): boolean => entity.kind === "pod" || entity.kind === "object" || isPodId(entity);
  const ofSubjects = new Set(episodes.flatMap(({ shape, entities }) => (entities.some(isSubject) ? shape : [])));
  return episodes.filter(({ counted, shape }) => !(counted && ofSubjects.has(shape)));
}

/** An operator may run on any node. Its errors that name a test's namespace count, against all their like. */
async function operatorsEpisodes(
  index: RunIndex,
  namespaces: readonly string[],
  read: readonly string[],
  window: TimeWindow,
): Promise<readonly Episode[]> {
  const isRead = new Set(read);
  const files = index.files.flatMap(({ path, pod, duplicateOf }) =>
    pod && !isSystemNamespace(pod.namespace) && duplicateOf === null && !isRead.has(path) ? path : [],
  );
  if (files.length === 0 || namespaces.length === 0) return [];
  const { entries } = await index.readEntries({ ids: namespaces, files, window, foldsFloods: true });
  const shapes = distinct(entries.flatMap(({ level, shape }) => (isProblem(level) ? shape : [])));
  return shapes.length === 0 ? [] : index.readEpisodes({ files, shapes, window, ids: namespaces });
}

/** Of the nodes that no failure names, the lines that few logs have, or that none had before. */
async function rareEpisodes(
  index: RunIndex,
  read: readonly (string | null)[],
  window: TimeWindow,
  since: number,
): Promise<readonly Episode[]> {
  const nodes = index.identity.nodes().flatMap(({ name }) => (read.includes(name) ? [] : [name]));
  const shapes = [...index.shapes().values()].flatMap(({ id, files, first }) =>
    files <= FEW_FILES || (first.time ?? 0) >= since ? [id] : [],
  );
  return nodes.length === 0 ? [] : index.readEpisodes({ nodes, shapes, window, perShape: PER_SHAPE_ELSEWHERE });
}

/** Tests delete what they create, so a deletion matters only where something still missed the object. */
function objectsAtStake(
  { entities, conditions, nodes }: Focus,
  own: readonly Clue[],
  removed: readonly Clue[],
): Entity[] {
  const isMissed = ["object-missing", "container-died", "connection-failed"].some((one) => conditions.has(one));
  const gone = removed.flatMap(({ pods }): Entity[] => pods.map((pod) => ({ kind: "pod", value: podName(pod) })));
  const objects = [
    ...own.flatMap((clue) => clue.entities.filter(({ kind }) => kind === "object")),
    ...(isMissed
      ? [
          ...entities.filter(({ kind }) => kind !== "image"),
          ...gone,
          ...[...nodes.keys()].map((value): Entity => ({ kind: "node", value })),
        ]
      : []),
  ];
  return uniqBy(objects, ({ value }) => value).slice(0, MAX_OBJECTS_FOLLOWED);
}

/** The focus's pods, and the pods of the cluster's own components, whose containers die. */
function podsDying(focus: Focus, logged: readonly Clue[]): Pod[] {
  const pods = logged.flatMap(({ shows, reach, pods }) =>
    shows === "container-died" ? pods.filter((pod) => reach !== "pod" || focus.pods.has(pod)) : [],
  );
  return distinct(pods).slice(0, MAX_PODS_FOLLOWED);
}
