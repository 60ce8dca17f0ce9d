import { sum } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import type { Cause } from "../../model/answers";
import { compareText, distinct } from "../../model/collections";
import type { TimeWindow } from "../../model/entry";
import type { Failure } from "../../model/failure";
import { formatCount } from "../../model/format";
import { isSamePlace } from "../../model/places";
import type { ChainStep, Lane, Timeline, TimelineQuery } from "../../model/timeline";
import { failureHolding } from "../attempts";
import { findCauses } from "../causes/causes";
import type { InBaseline } from "../ranking/focus";
import { sourceLabel } from "../navigation/sourceLabel";
import type { Pause } from "../pause";
import { controlPlaneNodes, filesOfNode } from "../runFiles";
import { LaneBuilder } from "./lanes";
import { foldedLane, rankedNodes } from "./nodes";
import { extentOf, type Scene, sceneOf } from "./scene";

const DEFAULT_NODE_LIMIT = 8;
/** A lane needs its node's episodes, and reading those of more text than this would hold the picture up. */
const TEXT_AT_FIRST_BYTES = 64 * 2 ** 20;
const MAX_UNTIMED = 100;
/** A failure that took no time still opens with this much before it. */
const SHORTEST_OPENING_MS = 10_000;

/** The run as lanes of bars and marks. Its size depends on the query's limits, and not on the size of the run. */
export async function timeline(
  index: RunIndex,
  query: TimelineQuery,
  pause: Pause,
  inBaseline?: InBaseline,
): Promise<Timeline> {
  const causes = await findCauses(index, inBaseline);
  const { position, failure } = choose(index, causes, query);
  const scene = await sceneOf(index, causes[position], failure);
  const builder = new LaneBuilder(index, scene, query);

  const nodes = rankedNodes(index, scene, causes).filter((node) => nameHolds(node, query.node));
  const { nodeLanes, folded } = await firstLanes(
    builder,
    nodes,
    query.nodeLimit ?? nodesAtFirst(index, nodes, scene),
    pause,
  );
  const controlPlane = controlPlaneNodes(index).filter((node) => nameHolds(node, query.node));
  const machines: Lane[] = [];
  for (const node of controlPlane) machines.push(...(await builder.nodeLane(node, "control-plane")));
  machines.push(...nodeLanes);
  const lanes = [
    ...builder.testsLane(),
    ...machines.filter(({ implicated }) => implicated),
    ...machines.filter(({ implicated }) => !implicated),
    ...(query.node ? [] : await builder.clusterLane()),
    ...foldedLane(index, folded),
  ];

  const notes = [...builder.notes];
  if (query.node && nodes.length + controlPlane.length === 0) notes.push(`No node's name holds "${query.node}".`);
  if (builder.untimed.length > MAX_UNTIMED) {
    notes.push(`Listing ${MAX_UNTIMED} of ${formatCount(builder.untimed.length, "item")} that have no time.`);
  }
  const extent = extentOf(index);
  return {
    complete: index.complete,
    extent,
    opening: openingOf(scene.failureWindow, scene.chain) ?? extent,
    failures: index.failures.length,
    causes: causes.map(({ title, confidence }) => ({ title, confidence })),
    cause: position,
    chain: scene.chain.map((step) => chainStep(index, step)),
    lanes,
    foldedNodes: folded.length,
    components: distinct(index.streams.map(({ component }) => component)).sort(compareText),
    untimed: builder.untimed.slice(0, MAX_UNTIMED),
    notes,
  };
}

/** How many nodes get a lane unless more are asked for. The implicated ones do, whatever their size. */
function nodesAtFirst(index: RunIndex, nodes: readonly string[], { involved }: Scene): number {
  let bytes = 0;
  const affordable = nodes.slice(0, DEFAULT_NODE_LIMIT).filter((node) => {
    bytes += sum(filesOfNode(index, node).map((file) => index.file(file)?.textSize ?? 0));
    return bytes <= TEXT_AT_FIRST_BYTES || involved.includes(node);
  });
  return Math.max(1, affordable.length);
}

/** The lanes of the first nodes that the filters leave something of, and the nodes after those. */
async function firstLanes(
  builder: LaneBuilder,
  nodes: readonly string[],
  limit: number,
  pause: Pause,
): Promise<{ nodeLanes: Lane[]; folded: string[] }> {
  const nodeLanes: Lane[] = [];
  for (const [position, node] of nodes.entries()) {
    if (nodeLanes.length >= limit) return { nodeLanes, folded: nodes.slice(position) };
    nodeLanes.push(...(await builder.nodeLane(node, "node")));
    await pause();
  }
  return { nodeLanes, folded: [] };
}

/** The position is -1 for a failure that no cause explains, since another failure's chain would mislead. */
function choose(
  index: RunIndex,
  causes: Cause[],
  { cause, at }: TimelineQuery,
): { position: number; failure?: Failure } {
  if (cause !== undefined && cause < causes.length) return { position: cause };
  const failure = at && failureHolding(index, at);
  if (failure) {
    const number = index.failures.indexOf(failure);
    return { position: causes.findIndex(({ explains }) => explains.includes(number)), failure };
  }
  const rooted = causes.findIndex(({ evidence: [root] }) => root && isSamePlace(root, at));
  return { position: Math.max(0, rooted) };
}

function chainStep(index: RunIndex, { entry, why }: Scene["chain"][number]): ChainStep {
  const { file, line, time } = entry;
  return { file, line, time, why, source: sourceLabel(index, file, entry) };
}

function nameHolds(name: string, typed = ""): boolean {
  return name.toLowerCase().includes(typed.trim().toLowerCase());
}

function openingOf(failure: TimeWindow | null, chain: Scene["chain"]): TimeWindow | null {
  const times = [...chain.flatMap(({ entry }) => entry.time ?? []), ...(failure ? [failure.from, failure.to] : [])];
  if (times.length === 0) return null;
  const to = Math.max(...times);
  return { from: Math.min(...times, to - SHORTEST_OPENING_MS), to };
}
