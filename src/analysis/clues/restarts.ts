import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { TimeWindow } from "../../model/entry";
import type { Signature } from "../../model/signature";
import type { Episode } from "../../model/episode";
import { announcesStart } from "../episodes";
import { restartIn, type Start } from "../lifecycle/restarts";
import { controlPlaneNodes } from "../runFiles";
import { CLOCK_SLACK_MS, type Clue, isTrouble } from "./clue";
import { dutiesOf } from "./components";
import { INFERRED, inferredClue } from "./inferred";

const DOWN_TIME_MS = 30_000;
/** A daemon does not serve as soon as it says that it starts. */
const WARM_UP_MS = 10_000;
/** A member that joins others has no data either, and gets it from them. */
const STARTS_EMPTY = /"member-initialized":false.*"initial-cluster-state":"new"/;

/** Daemons that started again around a window, too quickly to leave a silence. */
export function restarts(index: RunIndex, window: TimeWindow, others: readonly Clue[]): Clue[] {
  const episodes = distinct(others.map(({ episode }) => (episode && announcesStart(episode) ? episode : null)));
  return episodes.flatMap((episode) => {
    const duties = dutiesOf(index, episode.component);
    if (!duties || fellSilent(episode, others)) return [];
    const start = restartIn(index, episode, episodes);
    if (!start || start.time <= window.from || start.time >= window.to + DOWN_TIME_MS) return [];
    return restartClue(index, episode, duties, start, others);
  });
}

function fellSilent({ node, component }: Episode, others: readonly Clue[]): boolean {
  return others.some(
    (other) => other.signature?.id === INFERRED.silence && other.node === node && other.component === component,
  );
}

function restartClue(
  index: RunIndex,
  { node, component, last }: Episode,
  duties: Signature,
  start: Start,
  others: readonly Clue[],
): Clue[] {
  const [mainDuty] = duties.explains;
  const missed = others.filter(
    (other) =>
      isTrouble(other) &&
      other.shows === mainDuty &&
      other.origin === "log" &&
      (duties.reach === "cluster" || other.node === node) &&
      Math.abs((other.mark.time ?? 0) - start.time) < DOWN_TIME_MS,
  );
  // The process went down before it logged its new start, at the latest when others first missed it.
  const firstMissed = Math.min(start.time, ...missed.map(({ mark }) => mark.time ?? start.time));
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
  return inferredClue(index, INFERRED.restart, {
    mark: start,
    from: wentDown,
    // One that starts over and over is down in between.
    until: lastStart > start.time + WARM_UP_MS ? lastStart + DOWN_TIME_MS : start.time + WARM_UP_MS,
    node,
    component,
    role: missed.length > 0 ? "cause" : "symptom",
  });
}
