import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entity, TimeWindow } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { isProblem } from "../../model/levels";
import { keyOfPlace } from "../../model/places";
import { windowAround } from "../../model/windows";
import { isPodId, isSystemNamespace, nameOf, readPodsNamed } from "../entities";
import { idsOf, lifeEntries, readLives } from "../lifecycle/podEntries";
import type { Setting } from "../ranking/focus";
import { controlPlaneNodes, filesOfNode, isComponentLog } from "../runFiles";
import { requestLogs } from "./apiRequests";
import { withSubjects } from "./caller";
import { CLOCK_SLACK_MS, type Clue } from "./clue";
import { clueOf } from "./loggedClue";
import { dutiesOf, isNodeDaemon } from "./components";
import { isOwnEvent, ownEvents } from "./ownEvents";
import { splitByTest } from "./ownOutput";
import { printedNodeStates } from "./printedObject";
import { quietEpisodes } from "./quietLines";

/** A root may lie this far before the window. */
export const LOOK_BACK_MS = 900_000;
/** Statuses, events and timeouts are written some time after what they report. */
const LOOK_AHEAD_MS = 600_000;
/** A line that is first seen this shortly before a test began is still new to it. */
const NEW_MS = 30_000;
/** A shape that more files than this had before the window is the cluster's usual background. */
const FEW_FILES = 3;
const PER_SHAPE_ELSEWHERE = 20;
const LOOKS_UP = /\bdns\b|lookup|resolv|name resolution/i;
const MAX_NAME_SERVERS = 3;

/** What their nodes, the control plane and the objects say around some failures. It reads their pods' lives too. */
export async function readClues(index: RunIndex, foci: readonly Setting[]): Promise<Clue[]> {
  const span = windowAround(foci.flatMap(({ window }) => [window.from, window.to])) ?? { from: 0, to: 0 };
  const window = { from: span.from - LOOK_BACK_MS, to: span.to + LOOK_AHEAD_MS };
  const involved = [...foci.flatMap((focus) => [...focus.nodes.keys()]), ...nameServers(index, foci)];
  const nodes = [...new Set([...involved, ...controlPlaneNodes(index), null])];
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
    // A journal repeats the lines of the node's daemons.
    const decisions = [...by.values()].map((some) => some.filter(({ component }) => !isNodeDaemon(component)));
    return quietEpisodes(index, [...lives, ...decisions], logs, { from: span.from - CLOCK_SLACK_MS, to: span.to });
  };
  // The lives come first, so that this thread works on them while the others read the episodes.
  const [quiet, kept, ofOperators, elsewhere] = await Promise.all([
    readQuiet(),
    index.readEpisodes({ nodes, window, ids }),
    operatorsEpisodes(index, namespaces, logs, window),
    foci.some(mayNeedAnyNode) ? rareEpisodes(index, nodes, window, span.from - NEW_MS) : [],
  ]);
  const isTold = (episode: Episode): boolean => episode.signature === null || episode.entities.length > 0;
  const named = (some: readonly Episode[]): Episode[] => some.map((episode) => withSubjects(episode, index));
  const attempts = foci.flatMap(({ attempt }) => attempt ?? []);
  const indexed = [
    ...named(quiet).filter(isTold),
    ...withoutFloodsOfOthers(named([...splitByTest(index, kept, attempts), ...ofOperators, ...elsewhere])),
  ].filter(({ first }) => !attempts.some((attempt) => isOwnEvent(index, attempt, first)));
  const episodes = uniqBy([...indexed, ...foci.flatMap((focus) => ownEvents(index, focus))], ({ first }) =>
    keyOfPlace(first),
  ).concat(printedNodeStates(index, attempts));
  await readPodsNamed(
    index,
    episodes.flatMap(({ entities }) => entities),
  );
  return episodes.map((episode) => clueOf(episode, index, episodes));
}

/** The nodes of the cluster's DNS, where a failure speaks of a lookup. A large cluster has many replicas. */
function nameServers(index: RunIndex, foci: readonly Setting[]): (string | null)[] {
  if (!foci.some(({ attempt }) => LOOKS_UP.test(`${attempt?.reason} ${attempt?.doing}`))) return [];
  const servers = index.streams.filter(({ component }) => dutiesOf(index, component)?.explains.includes("dns-failed"));
  return servers.slice(0, MAX_NAME_SERVERS).map(({ node }) => node);
}

/** A pod that has no node may be waiting for one that the test's other pods are not on. */
function mayNeedAnyNode({ nodes, pods }: Setting): boolean {
  return nodes.size === 0 || [...pods.keys()].some(({ node }) => node === null);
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
