import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import { memoize } from "../../model/memo";
import { keyOfPlace } from "../../model/places";
import type { Signature } from "../../model/signature";
import type { Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { announcesStart } from "../episodes";
import { isAfterReboot, restartsIn, type Start } from "../lifecycle/restarts";
import type { Focus } from "../ranking/focus";
import { controlPlaneNodes, streamOf } from "../runFiles";
import { CLOCK_SLACK_MS, type Clue, isDown, isTrouble, showsAny } from "./clue";
import { dutiesOf, signsOfAbsence } from "./components";
import { INFERRED, inferredClue } from "./inferred";

const DOWN_TIME_MS = 30_000;
const LONGEST_BOOT_MS = 300_000;
/** kubelet starts a container again at most this long after it ended. */
const LONGEST_BACK_OFF_MS = 300_000;
const NODE_MISSED = ["heartbeat-lost", "node-not-ready", "kubelet-unreachable"];
/** A daemon does not serve as soon as it says that it starts. */
const WARM_UP_MS = 10_000;
/** A member that joins others has no data either, and gets it from them. */
const STARTS_EMPTY = /"member-initialized":false.*"initial-cluster-state":"new"/;

/** Daemons that started again around a window, too quickly to leave a silence. */
export async function restarts(index: RunIndex, focus: Focus, others: readonly Clue[]): Promise<Clue[]> {
  const { from, to } = focus.window;
  const episodes = distinct(others.map(({ episode }) => (episode && announcesStart(episode) ? episode : null)));
  const clues: Clue[] = [];
  for (const episode of episodes) {
    const duties = dutiesOf(index, episode.component);
    if (!duties || fellSilent(episode, others)) continue;
    const starts = restartsIn(index, episode, episodes, await startsIn(episode, index));
    const start = starts.find(({ time }) => time > from && time < to + DOWN_TIME_MS);
    if (!start) continue;
    if (isAfterReboot(index, episode, start)) {
      if (episode.component === "kubelet") clues.push(...nodeRestart(index, episode, start, others));
      continue;
    }
    // kubelet tells of every exit, and keeps the logs of only the last two starts.
    const exit = exitBefore(episode, start, others);
    const times = Math.max(starts.filter(({ time }) => time > from && time < to).length, exit?.count ?? 0);
    const fields = { ...(times > 1 && { times: `${times} times` }), ...exit?.fields };
    for (const clue of restartClue(index, focus, episode, duties, start, others)) {
      const support = [{ mark: start, why: `${episode.component} starts again` }];
      clues.push({ ...clue, fields, ...(exit && { mark: exit.mark, from: exit.from, support }) });
    }
  }
  // Each container's log announces its own start.
  return uniqBy(clues.toReversed(), ({ mark }) => keyOfPlace(mark));
}

/** An episode has only its two ends, and a daemon that crashes in a loop starts again in between. */
const startsIn = memoize(async ({ first, last, count, shape }: Episode, index: RunIndex): Promise<Mark[]> => {
  const window = { from: first.time ?? 0, to: last.time ?? 0 };
  const between = count > 2 ? (await index.readEntries({ shapes: [shape], files: [first.file], window })).entries : [];
  return uniqBy([first, ...between, last], ({ line }) => line);
});

/** A silence has the daemon's last words, which may say why it went down. */
function fellSilent({ node, component }: Episode, others: readonly Clue[]): boolean {
  return others.some(
    (other) => other.signature?.id === INFERRED.silence && other.node === node && other.component === component,
  );
}

/** kubelet's word of how the daemon's container ended. */
function exitBefore({ node, component }: Episode, start: Start, others: readonly Clue[]): Clue | undefined {
  return others.findLast(
    (other) =>
      isDown(other) &&
      other.fields.code !== undefined &&
      other.component === component &&
      other.node === node &&
      (other.from ?? Infinity) < start.time &&
      (other.until ?? 0) > start.time - LONGEST_BACK_OFF_MS,
  );
}

/** The node went down at the latest when it was first missed. */
function nodeRestart(index: RunIndex, { node }: Episode, start: Start, others: readonly Clue[]): Clue[] {
  const signs = others.filter((other) => other.node === node && isTrouble(other) && showsAny(other, NODE_MISSED));
  const missed = signs.flatMap(({ from }) => (from !== null && from > start.time - LONGEST_BOOT_MS ? from : []));
  const from = Math.min(start.time, ...missed);
  return inferredClue(index, "node-started-anew", { mark: start, from, until: start.time, node, component: "kubelet" });
}

function restartClue(
  index: RunIndex,
  { window, conditions, nodes }: Focus,
  episode: Episode,
  duties: Signature,
  start: Start,
  others: readonly Clue[],
): Clue[] {
  const { node, component, last } = episode;
  const signs = signsOfAbsence(index, component);
  const isInReach = (where: string | null): boolean => duties.reach === "cluster" || where === node;
  const askers = others.filter(
    (other) => isTrouble(other) && showsAny(other, signs) && other.origin !== "copy" && isInReach(other.node),
  );
  // A daemon lists hundreds of flags before it says that it starts.
  const pause = streamOf(index, episode)?.gaps.findLast(
    ({ after: { file, time } }) =>
      file === start.file && time !== null && time <= start.time && time > start.time - WARM_UP_MS,
  );
  const isMissedByTest =
    window.to >= (pause?.before.time ?? start.time - CLOCK_SLACK_MS) &&
    signs.some((sign) => conditions.has(sign) && sign !== "not-reconciled") &&
    [null, ...nodes.keys()].some(isInReach);
  const missed = [...askers.map(({ mark }) => mark.time ?? 0), ...(isMissedByTest ? [window.to] : [])].filter(
    (time) => Math.abs(time - start.time) < DOWN_TIME_MS,
  );
  // The process went down before it logged its new start, at the latest when others first missed it.
  const firstMissed = Math.min(start.time, ...missed);
  // While it still complained itself, it was failing and not gone.
  const complaints = others.filter(
    (other) => other.episode?.component === component && other.episode.node === node && other.role !== "noise",
  );
  const wentDown = Math.max(
    firstMissed,
    ...complaints.map(({ until }) => ((until ?? 0) < start.time - CLOCK_SLACK_MS ? (until ?? 0) : 0)),
  );
  // One that could never start had nothing to lose, and other members would still have it all.
  const heldAllData = controlPlaneNodes(index).length <= 1 && complaints.every(({ level }) => level !== "fatal");
  if (heldAllData && STARTS_EMPTY.test(index.entryAt(start.file, start.line)?.text ?? ""))
    return inferredClue(index, "etcd-lost-its-data", {
      mark: start,
      from: wentDown,
      until: start.time,
      node,
      component,
    });
  const lastStart = last.time ?? start.time;
  return inferredClue(index, "component-restarted", {
    mark: pause?.after ?? start,
    support: pause ? [{ mark: pause.before, why: "Its last line before that" }] : [],
    from: wentDown,
    // One that starts over and over is down in between.
    until: lastStart > start.time + WARM_UP_MS ? lastStart + DOWN_TIME_MS : start.time + WARM_UP_MS,
    node,
    component,
    role: missed.length > 0 ? "cause" : "symptom",
  });
}
