import type { RunIndex } from "../../indexing/runIndex";
import type { Entity, Level, Mark } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Pod } from "../../model/identity";
import type { Condition, Reach, Role, Signature } from "../../model/signature";
import { podsNamed } from "../lifecycle/podEntries";
import { isComponentLog } from "../lifecycle/steps";
import { memoize } from "../memo";
import { componentRunBy, dutiesOf } from "./components";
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
  support?: { mark: Mark; why: string }[];
  episode?: Episode;
}

/** A pod's trouble is its component's trouble in these states. */
const POD_IS_DOWN = new Set<Condition | null>([
  "image-failed",
  "container-not-started",
  "container-died",
  "component-down",
]);
/** These components report on other nodes than their own. */
const OBSERVERS = /controller|scheduler|apiserver|autoscaler|karpenter|audit/;

export const clueOf = memoize((episode: Episode, index: RunIndex): Clue => {
  const signature = (episode.signature === null ? undefined : index.catalogue.get(episode.signature)) ?? null;
  const pods = podsNamed(index, episode.entities, episode.first.time);
  const shows = signature?.shows ?? null;
  const origin = isComponentLog(index, episode.first.file) ? "log" : "copy";
  const down = POD_IS_DOWN.has(shows) ? componentDown(episode, pods, shows) : null;
  const duties = dutiesOf(down);
  const inOwnLog = Boolean(index.file(episode.first.file)?.pod) && !dutiesOf(episode.component);
  const defaultReach = pods.length > 0 ? "pod" : (dutiesOf(episode.component)?.reach ?? "node");
  const reach = duties?.reach ?? (inOwnLog && shows === "component-down" ? "pod" : (signature?.reach ?? defaultReach));
  return {
    mark: episode.first,
    until: episode.last.time,
    count: episode.count,
    signature,
    fields: episode.fields,
    template: episode.template,
    level: episode.level,
    role: roleInRun(index, episode),
    reach,
    shows,
    explains: [...(signature?.explains ?? []), ...(duties?.explains ?? [])],
    node: nodeStruck(index, episode, pods, signature?.reach ?? defaultReach, shows),
    component: down ?? episode.fields.component ?? episode.component,
    pods,
    entities: episode.entities,
    origin,
    episode,
  };
});

type Absence = Pick<Clue, "mark" | "until" | "node" | "component" | "fields" | "support"> &
  Partial<Pick<Clue, "pods" | "entities">> & {
    signature: Pick<Signature, "id" | "title" | "finding" | "reach" | "explains" | "next" | "owner" | "shows"> &
      Partial<Pick<Signature, "role" | "withinSeconds">>;
  };

/** A clue that the analysis works out itself, since no single line states it. */
export function inferredClue({ signature: stated, ...absence }: Absence): Clue {
  const signature: Signature = {
    role: "cause",
    withinSeconds: 300,
    ...stated,
    patterns: [],
    unless: [],
    components: [],
    priority: 0,
    meaning: stated.title,
    source: "",
    endedBy: [],
    harmlessAtStartup: false,
  };
  const { role, reach, explains, shows = null } = signature;
  return {
    pods: [],
    entities: [],
    ...absence,
    count: 1,
    signature,
    template: signature.id,
    level: null,
    role,
    reach,
    shows,
    explains,
    origin: "absence",
  };
}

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

function componentDown(episode: Episode, pods: readonly Pod[], shows: Condition | null): string | null {
  const systemPods = pods.flatMap(({ namespace, name }) =>
    name && /^(kube-|openshift-)/.test(namespace ?? "") ? [name] : [],
  );
  const images =
    pods.length > 0 ? [] : episode.entities.flatMap(({ kind, value }) => (kind === "image" ? [value] : []));
  const run = [...systemPods, ...images].map(componentRunBy).find(Boolean);
  return run ?? (shows === "component-down" ? (episode.fields.component ?? episode.component) : null);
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
  const named = episode.fields.node ?? episode.entities.find(({ kind }) => kind === "node")?.value;
  // The API server only passes on that a webhook or a policy refused.
  if (shows === "webhook-failed" || shows === "request-denied") return podsNode;
  if (reach === "cluster" && shows !== "node-removed") return episode.node;
  if (isOwnLog && !OBSERVERS.test(episode.component ?? "")) return episode.node;
  if (named) return index.identity.node(named)?.name ?? named;
  return podsNode ?? (reach === "pod" && isOwnLog && shows !== "component-down" ? null : episode.node);
}
