import type { RunIndex } from "../../indexing/runIndex";
import { getOrAdd, groupBy } from "../../model/collections";
import type { Entry } from "../../model/entry";
import type { Pod } from "../../model/identity";
import { memoize, memoizeByPair, memoizeRecent } from "../../model/memo";
import { entitiesOf, podsNamed, readPodsNamed } from "../entities";
import { byTime } from "../place";
import { filesOfComponent, filesOfNode, isComponentLog } from "../runFiles";
import { lifeEntries } from "./podEntries";
import { STEP_RULES, type StepName, type StepRule } from "./stepRules";

export interface PodStep {
  name: StepName;
  rule: StepRule;
  start: Entry;
  /** Null when no line ends it. */
  end: Entry | null;
  failed: boolean;
  durationMs: number | null;
}

const MAX_PEER_ENTRIES = 400;

/** The steps of a pod's life that its logs show, in the order in which they began. Await `readLives` first. */
export function podSteps(index: RunIndex, pod: Pod): PodStep[] {
  return stepsOf(pod, index);
}

/** The same step of the node's other pods. */
export async function peerSteps(index: RunIndex, pod: Pod, rule: StepRule): Promise<PodStep[]> {
  const byPod = await getOrAdd(stepsOnNodes(index, rule), pod.node, () => readSteps(index, pod.node, rule));
  return [...byPod].flatMap(([peer, steps]) => (peer === pod ? [] : steps));
}

const stepsOnNodes = memoizeByPair<RunIndex, StepRule, Map<string | null, Promise<Map<Pod, PodStep[]>>>>(
  () => new Map(),
);

async function readSteps(index: RunIndex, node: string | null, rule: StepRule): Promise<Map<Pod, PodStep[]>> {
  const files = [...new Set([...filesOfNode(index, node), ...filesOfComponent(index, "kube-scheduler")])];
  const { entries } = await index.readEntries({ needles: rule.literals, files, limit: MAX_PEER_ENTRIES });
  await readPodsNamed(index, entries.flatMap(entitiesOf));
  const byPod = groupBy(entries, (entry) => podsNamed(index, entitiesOf(entry), entry.time)[0]);
  return new Map(
    [...byPod].flatMap(([peer, ofPeer]) => (peer?.node === node ? [[peer, pair(ofPeer.sort(byTime), rule)]] : [])),
  );
}

const marksStep = memoizeRecent((message) =>
  STEP_RULES.some(({ opens, closes, fails }) => opens.test(message) || closes.test(message) || fails?.test(message)),
);

const stepsOf = memoize((pod: Pod, index: RunIndex): PodStep[] => {
  const entries = lifeEntries(pod).filter(({ message }) => marksStep(message));
  // Events repeat what the components log, to the whole second, so they stand in only where those logs lack a step.
  const fromNodes = entries.filter((entry) => isComponentLog(index, entry.file));
  const steps = new Map<StepName, PodStep[]>();
  for (const source of [fromNodes, entries]) {
    for (const rule of STEP_RULES) if (!steps.get(rule.name)?.length) steps.set(rule.name, pair(source, rule));
  }
  return [...steps.values()]
    .flat()
    .filter(({ rule, start }) => !(rule.perContainer && pod.sandboxes.includes(containerOf(start) ?? "")))
    .sort((a, b) => byTime(a.start, b.start));
});

function pair(entries: readonly Entry[], rule: StepRule): PodStep[] {
  const stepsByKey = new Map<string, PodStep[]>();
  let earlyEnd: { end: Entry; failed: boolean } | null = null;
  for (const entry of entries) {
    const failed = rule.fails?.test(entry.message) ?? false;
    const ends = failed || rule.closes.test(entry.message);
    if (!ends && !rule.opens.test(entry.message)) continue;
    const key = rule.perContainer ? containerOf(entry) : "";
    if (key === undefined) continue;
    const steps = getOrAdd(stepsByKey, key, () => []);
    // A retry that is refused at once ends before the request that it repeats, so an end goes to the newest.
    const open = steps.findLast((step) => step.end === null);
    if (ends && open)
      Object.assign(open, { end: entry, failed, durationMs: (entry.time ?? 0) - (open.start.time ?? 0) });
    else if (ends) earlyEnd = (rule.mayEndFirst && earlyEnd) || { end: entry, failed: failed && !rule.mayEndFirst };
    else if (!(rule.once && steps.length > 0)) {
      // The events of one second are listed in any order.
      const early = rule.mayEndFirst || earlyEnd?.end.time === entry.time ? earlyEnd : null;
      steps.push({ name: rule.name, rule, start: entry, end: null, failed: false, ...early, durationMs: early && 0 });
    }
  }
  return [...stepsByKey.values()].flat();
}

export function containerOf(entry: Entry): string | undefined {
  return entitiesOf(entry).find(({ kind }) => kind === "container")?.value;
}

/** The grace period that a line gives a container, or 0. */
export function graceMsOf({ message }: Entry): number {
  return Number(/gracePeriod=(\d+)/.exec(message)?.[1] ?? 0) * 1000;
}
