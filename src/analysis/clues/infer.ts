import { uniqBy } from "es-toolkit";
import type { RunIndex } from "../../indexing/runIndex";
import { distinct } from "../../model/collections";
import type { Entity } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { memoize } from "../../model/memo";
import { readLives } from "../lifecycle/podEntries";
import { sharedEntity } from "../ranking/edges";
import type { Focus } from "../ranking/focus";
import { controlPlaneNodes, streamsOn } from "../runFiles";
import { podName } from "../wording";
import { serversOf } from "./addresses";
import { apiOutage } from "./apiOutage";
import { type Clue, isState, isTrouble } from "./clue";
import { dutiesOf } from "./components";
import { doubleStart } from "./doubleStart";
import { lastWordsOfPod, lastWordsOfUnit } from "./lastWords";
import { imageOnNode } from "./loadedImage";
import { printedStates } from "./printedObject";
import { printedLastWords } from "./printedOutput";
import { LOOK_BACK_MS } from "./read";
import { deletionRequest, podRemoval } from "./removals";
import { restarts } from "./restarts";
import { sharedAddress } from "./sharedAddress";
import { silences } from "./silence";
import { stalls } from "./stalls";
import { killedAfterGrace, stillStopping } from "./stillStopping";
import { noiseOfFeature, switchedOff } from "./switchedOff";
import { unbound } from "./unbound";
import { unconsidered, unreported } from "./unconsidered";
import { unfitAdvertisement, unfitProxyFlags } from "./unfitFlags";
import { unselected } from "./unselected";

export const MAX_PODS_FOLLOWED = 6;
const MAX_OBJECTS_FOLLOWED = 6;

/** The absences and removals around one focus, which no line states. `logged` is what `readClues` gave. */
export async function inferClues(index: RunIndex, focus: Focus, logged: readonly Clue[]): Promise<Clue[]> {
  const { window } = focus;
  const history = { from: window.from - LOOK_BACK_MS, to: window.to };
  const own = logged.filter((clue) => isTrouble(clue) && clue.pods.some((pod) => focus.pods.has(pod)));
  const pods = distinct([...focus.pods.keys()].slice(0, MAX_PODS_FOLLOWED));
  const servers = distinct(own.flatMap((clue) => serversOf(clue, index))).slice(0, MAX_PODS_FOLLOWED);
  const { deaths, endsOfUnits, isDnsWaiting } = ofWholeRun(logged, index);
  const dying = podsDying(focus, deaths);
  await readLives(index, [...servers, ...dying]);

  const removed = (await Promise.all([...pods, ...servers].map((pod) => podRemoval(index, pod, history, pods)))).flat();
  const found = await Promise.all([
    ...pods.map((pod) => stalls(index, pod, window.to)),
    ...dying.map((pod) => doubleStart(index, pod, window.to)),
    ...objectsAtStake(focus, own, removed).map((object) => deletionRequest(index, object, history)),
    switchedOff(index, focus),
    focus.conditions.has("connection-failed") ? unfitProxyFlags(index, focus) : [],
    isDnsWaiting ? unfitAdvertisement(index, focus) : [],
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
    ...noiseOfFeature(focus, logged),
    ...(focus.attempt ? printedStates(index, focus.attempt) : []),
    ...(focus.conditions.has("pod-not-considered") ? unconsidered(index, focus) : []),
    ...(focus.conditions.has("wait-timed-out") ? unreported(index, focus) : []),
    ...dying.flatMap((pod) => {
      const inOwnLog = lastWordsOfPod(index, pod, deaths);
      return inOwnLog.length === 0 && focus.attempt && focus.pods.has(pod)
        ? printedLastWords(index, focus.attempt, pod, deaths)
        : inOwnLog;
    }),
    ...endsOfUnits,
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
  const witnesses = [...logged, ...inferred];
  const silent = silences(index, streams, window, witnesses, conditions);
  const lasting = logged.filter(({ until }) => (until ?? 0) >= window.from);
  return [
    ...inferred,
    ...silent,
    ...(await restarts(index, focus, [...witnesses, ...silent])),
    ...apiOutage(index, lasting),
  ];
}

/** A run's failures share its logged clues. */
const ofWholeRun = memoize((logged: readonly Clue[], index: RunIndex) => ({
  deaths: logged.filter(({ shows }) => shows === "container-died"),
  endsOfUnits: logged.filter((clue) => isEndOfUnit(index, clue)).flatMap((clue) => lastWordsOfUnit(index, clue)),
  isDnsWaiting: logged.some((clue) => clue.signature?.id === "coredns-waiting" && isTrouble(clue)),
}));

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
function podsDying(focus: Focus, deaths: readonly Clue[]): Pod[] {
  const pods = deaths.flatMap(({ reach, pods }) => pods.filter((pod) => reach !== "pod" || focus.pods.has(pod)));
  return distinct(pods).slice(0, MAX_PODS_FOLLOWED);
}

function isEndOfUnit(index: RunIndex, { signature, role, origin, component }: Clue): boolean {
  return (
    signature?.id === "unit-failed" && role !== "noise" && origin === "log" && dutiesOf(index, component) !== undefined
  );
}
