import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Level, Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import { formatCount } from "../../model/format";
import type { Pod } from "../../model/identity";
import type { Condition, Reach, Role, Signature } from "../../model/signature";
import { isSystemNamespace, podsNamed, valuesOf } from "../entities";
import { signatureOf } from "../episodes";
import { memoize } from "../memo";
import { isComponentLog } from "../runFiles";
import { componentRunBy, dutiesOf, isRuntime } from "./components";
import { roleInRun } from "./startup";

/** Something that happened, or failed to: an episode or an absence, with what the run makes of it. */
export interface Clue {
  mark: Mark;
  /** When it was last seen. */
  until: number | null;
  count: number;
  /** Null when no signature knows it. An absence has one that is made for it. */
  signature: Signature | null;
  fields: Record<string, string>;
  template: string;
  level: Level | null;
  role: Role | null;
  reach: Reach;
  shows: Condition | null;
  explains: readonly string[];
  /** The node that it struck, which need not be the one that logged it. */
  node: string | null;
  component: string | null;
  pods: readonly Pod[];
  entities: readonly Entity[];
  /** `log`: a component's own words. `copy`: an event, a status or a dump that repeats them. */
  origin: "log" | "copy" | "absence";
  /** Lines that bear an absence out, such as the one that ends it. */
  support?: Support[];
  episode?: Episode;
}

export interface Support {
  mark: Mark;
  why: string;
}

/** How many hands a fault has passed through by the time that each kind of writer tells of it. */
const SOURCE_DISTANCE = { firstHand: 0, runtime: 1, component: 2, copy: 3 };

/** A pod's trouble is its component's trouble in these states. */
const POD_IS_DOWN = new Set<Condition | null>([
  "image-failed",
  "container-not-started",
  "container-died",
  "component-down",
]);
/** These components report on other nodes than their own. */
const OBSERVERS = /controller|scheduler|apiserver|autoscaler|karpenter|audit/;

/** Its pods are worked out when first read, since a timeline draws thousands of clues and needs none of them. */
export const clueOf = memoize((episode: Episode, index: RunIndex): Clue => {
  const signature = signatureOf(index, episode) ?? null;
  let named: Pod[] | undefined;
  const pods = (): Pod[] => (named ??= podsNamed(index, episode.entities, episode.first.time));
  const shows = signature?.shows ?? null;
  const origin = isComponentLog(index, episode.first.file) ? "log" : "copy";
  const down = POD_IS_DOWN.has(shows) ? componentDown(episode, pods(), shows) : null;
  const duties = dutiesOf(down);
  const inOwnLog = Boolean(index.file(episode.first.file)?.pod) && !dutiesOf(episode.component);
  const ownReach = (): Reach =>
    signature?.reach ?? (pods().length > 0 ? "pod" : (dutiesOf(episode.component)?.reach ?? "node"));
  return {
    mark: episode.first,
    until: episode.last.time,
    count: episode.count,
    signature,
    fields: episode.fields,
    template: episode.template,
    level: episode.level,
    role: roleInRun(index, episode),
    get reach() {
      return duties?.reach ?? (inOwnLog && shows === "component-down" ? "pod" : ownReach());
    },
    shows,
    explains: [...(signature?.explains ?? []), ...(duties?.explains ?? [])],
    node: strikesWriter(index, episode, shows) ? episode.node : nodeStruck(index, episode, pods(), ownReach(), shows),
    component: down ?? episode.fields.component ?? episode.component,
    get pods() {
      return pods();
    },
    entities: episode.entities,
    origin,
    episode,
  };
});

/** What makes two clues the same kind of thing. */
export function kindOf(clue: Clue): string {
  return clue.signature?.id ?? clue.template;
}

export function isTrouble(clue: Clue): boolean {
  return clue.role !== "noise" && clue.role !== "context";
}

/** `podinfo.json` is about the pod that runs the job, which is not in the cluster under test. */
export function isInProwsPod({ mark }: Clue): boolean {
  return mark.file.endsWith("podinfo.json");
}

/** What a clue is, for a person: its signature's title, and how often it repeats. */
export function describeClue(clue: Clue): string {
  const what = clue.signature?.title ?? (clue.level === "warning" ? "An unusual warning" : "An unusual error");
  return clue.count > 1 ? `${what} (${formatCount(clue.count, "time")})` : what;
}

export function isEarlier(a: Clue, b: Clue): boolean {
  const difference = (a.mark.time ?? 0) - (b.mark.time ?? 0);
  if (a.mark.file === b.mark.file && (difference === 0 || a.mark.time === null || b.mark.time === null)) {
    return a.mark.line < b.mark.line;
  }
  return difference === 0 ? a.mark.file < b.mark.file : difference < 0;
}

export function inOrderOfTime(a: Clue, b: Clue): number {
  return isEarlier(a, b) ? -1 : 1;
}

export function distanceFromSource({ origin, episode }: Clue): number {
  if (origin === "copy") return SOURCE_DISTANCE.copy;
  if (origin === "absence" || episode?.component === "kernel") return SOURCE_DISTANCE.firstHand;
  return isRuntime(episode?.component) ? SOURCE_DISTANCE.runtime : SOURCE_DISTANCE.component;
}

function componentDown(episode: Episode, pods: readonly Pod[], shows: Condition | null): string | null {
  const systemPods = pods.flatMap(({ namespace, name }) => (name && isSystemNamespace(namespace) ? [name] : []));
  const images = pods.length > 0 ? [] : valuesOf(episode.entities, "image");
  const run = [...systemPods, ...images].map(componentRunBy).find(Boolean);
  return run ?? (shows === "component-down" ? (episode.fields.component ?? episode.component) : null);
}

/** The API server only passes on that a webhook or a policy refused. */
function isPassedOn(shows: Condition | null): boolean {
  return shows === "webhook-failed" || shows === "request-denied";
}

function strikesWriter(index: RunIndex, { node, first, component }: Episode, shows: Condition | null): boolean {
  return node !== null && isComponentLog(index, first.file) && !OBSERVERS.test(component ?? "") && !isPassedOn(shows);
}

function nodeStruck(
  index: RunIndex,
  episode: Episode,
  pods: readonly Pod[],
  reach: Reach,
  shows: Condition | null,
): string | null {
  const podsNode = pods.find(({ node }) => node)?.node ?? null;
  const isOwnLog = episode.node !== null && isComponentLog(index, episode.first.file);
  const named = episode.fields.node ?? valuesOf(episode.entities, "node")[0];
  if (isPassedOn(shows)) return podsNode;
  if (reach === "cluster" && shows !== "node-removed") return episode.node;
  if (named) return index.identity.node(named)?.name ?? named;
  return podsNode ?? (reach === "pod" && isOwnLog && shows !== "component-down" ? null : episode.node);
}
