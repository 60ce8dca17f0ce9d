import type { RunIndex } from "../../indexing/runIndex";
import { getOrAdd, groupBy } from "../../model/collections";
import { REPEATS } from "../../model/episode";
import type { Pod } from "../../model/identity";
import { isProblem } from "../../model/levels";
import { memoize } from "../../model/memo";
import {
  CLOCK_SLACK_MS,
  type Clue,
  differInResource,
  isRoutine,
  isState,
  kindOf,
  saysWhy,
  showsAny,
} from "../clues/clue";
import { nameOf, namespaceOf, ownsPods } from "../entities";
import { type Contrast, contrastOf } from "./contrast";
import { AFTERMATH_MS, sharedEntity } from "./edges";
import type { Focus } from "./focus";
import { isTimely } from "./timing";
import { isNamedIn, isOnTopic, isProcessIn, isQuotedIn, quotes } from "./topic";
import { type TieName, WEIGHTS } from "./weights";

/** Nearly every fault ends in one of these, so they say nothing of which. */
const OUTCOMES = new Set(["wait-timed-out", "test-failed"]);
const OUTAGES = ["etcd-unavailable", "api-failed"];
/** What controllers add to a workload's name: an index or a hash, and five characters at random. */
const GENERATED = /^(?:-\d+|-[\da-z]{8,10})?(?:-[\da-z]{5})?$/;

/** The back-offs of kubelet and kube-proxy grow to about this. */
const LONGEST_RETRY_MS = 130_000;

const byKindOf = memoize((clues: readonly Clue[]) => groupBy(clues, kindOf));
const byPodOf = memoize((clues: readonly Clue[]) => {
  const byPod = new Map<Pod, Clue[]>();
  for (const clue of clues) for (const pod of clue.pods) getOrAdd(byPod, pod, () => []).push(clue);
  return byPod;
});

/** The one score, for causes and for related events: how near a clue is to a focus, and how much it sets it apart. */
export class Scores {
  readonly #byKind: Map<string, Clue[]>;
  readonly #contrasts = new Map<Clue, Contrast>();

  constructor(
    readonly index: RunIndex,
    readonly focus: Focus,
    readonly clues: readonly Clue[],
  ) {
    this.#byKind = byKindOf(clues);
  }

  /** Most clues of a run with many failures are about the other failures' pods. */
  isOfOtherPods({ reach, pods }: Clue): boolean {
    const own = this.focus.pods;
    return reach === "pod" && own.size > 0 && pods.length > 0 && !pods.some((pod) => own.has(pod));
  }

  tieOf(clue: Clue): TieName | undefined {
    if (this.isOfOtherPods(clue)) return undefined;
    const { pods, namespaces } = this.focus;
    const isOthers = clue.pods.length > 0 && pods.size > 0;
    const ties: (TieName | undefined)[] = clue.pods.map((pod) => pods.get(pod));
    if (!isOthers && this.#isNamed(clue)) ties.push("named");
    if (this.isQuoted(clue)) ties.push("own");
    // With no namespace, it may be another test's workload of the same name.
    if (this.#namesOwner(clue)) ties.push("needed");
    // An outage meets some request of every test.
    if (!isOthers && clue.entities.some((entity) => namespaces.includes(namespaceOf(entity))))
      ties.push(showsAny(clue, OUTAGES) ? "needed" : "own");
    ties.push(this.#tieByPlace(clue));
    return ties.flatMap((tie) => tie ?? []).sort((a, b) => WEIGHTS.tie[b] - WEIGHTS.tie[a])[0];
  }

  #isNamed(clue: Clue): boolean {
    const { namespaces, entities, words, conditions, window } = this.focus;
    const shared = sharedEntity(clue.entities, entities);
    // Many tests give their pods the same name.
    const isNamesake =
      shared?.kind === "pod" && namespaceOf(shared) === "" && namespaces.length > 0 && !staysIn(clue, namespaces);
    const isKilled =
      conditions.has("process-killed") && isProcessIn(clue, words) && (clue.until ?? 0) >= window.to - CLOCK_SLACK_MS;
    return (shared !== undefined && !isNamesake) || isNamedIn(clue, words) || isKilled;
  }

  #namesOwner(clue: Clue): boolean {
    const { namespaces, pods } = this.focus;
    const isOwner = (owner: string): boolean =>
      [...pods.keys()].some(({ name }) => name?.startsWith(owner) && GENERATED.test(name.slice(owner.length)));
    return clue.entities.filter(ownsPods).map(nameOf).some(isOwner) && namesNoneBut(clue, namespaces);
  }

  #tieByPlace(clue: Clue): TieName | undefined {
    const { nodes, pods, topic } = this.focus;
    // The API server's refusal of one request may name nobody, and so may be anybody's.
    const isAnyones = clue.reach !== "pod" || (clue.component === "kube-apiserver" && namesNoneBut(clue, []));
    const isInReach = clue.reach === "node" ? nodes.size === 0 || nodes.has(clue.node ?? "") : isAnyones;
    if (!isInReach) return undefined;
    // A pod that has no node needs none in particular. The scheduler's refusal leads to the one that matters.
    if (this.fits(clue)) return clue.reach === "node" && nodes.size === 0 && pods.size > 0 ? "bystander" : "needed";
    // Among the errors of every node, some word always recurs.
    const isTopical = (clue.reach !== "node" || nodes.size > 0) && !isRoutine(clue) && isOnTopic(clue, topic);
    const isOnNamedNode = clue.reach === "node" && nodes.get(clue.node ?? "") === "named";
    return isOnNamedNode || isTopical ? "bystander" : "sameTime";
  }

  /** The failure passes on its reason. Names are masked in that comparison, so it must not be about another test. */
  isQuoted(clue: Clue): boolean {
    const { namespaces, words } = this.focus;
    return namesNoneBut(clue, namespaces) && isQuotedIn(clue, words);
  }

  /** It shows what the focus shows, or can lead to it. */
  fits(clue: Clue): boolean {
    const isShown = (effect: string | null): boolean =>
      effect !== null && !OUTCOMES.has(effect) && this.focus.conditions.has(effect);
    if (isShown(clue.shows) || clue.explains.some(isShown)) return true;
    // A daemon carries on past many an error. One that keeps it from its work repeats.
    return (
      clue.duties.some(isShown) &&
      (clue.count >= REPEATS || clue.level === "fatal") &&
      saysWhy(clue) &&
      !isRoutine(clue)
    );
  }

  /** A known fault that was logged once, and whose known effects are not what went wrong here. */
  isAside(clue: Clue): boolean {
    return clue.origin === "log" && clue.count === 1 && clue.explains.length > 0 && !this.fits(clue);
  }

  contrastOf(clue: Clue): Contrast {
    const ofKind = this.#byKind.get(kindOf(clue)) ?? [];
    return getOrAdd(this.#contrasts, clue, () => contrastOf(this.index, this.focus, clue, ofKind));
  }

  isTimely(clue: Clue): boolean {
    const closedAt = this.closedAt(clue);
    return isTimely(this.index, this.focus, clue, closedAt) || (closedAt === Infinity && this.#recursAtEnd(clue));
  }

  /** A daemon that retries seldom is silent in between. Its next error, and a wait that doubles, show that the fault held. */
  #recursAtEnd(clue: Clue): boolean {
    const { window } = this.focus;
    if (clue.role !== "cause" || clue.reach === "pod" || clue.pods.length > 0 || (clue.from ?? 0) > window.to)
      return false;
    return (this.#byKind.get(kindOf(clue)) ?? []).some(
      ({ mark, from, until }) =>
        mark.file === clue.mark.file &&
        (from ?? 0) > (clue.until ?? Infinity) &&
        (from ?? 0) - (clue.until ?? 0) <= LONGEST_RETRY_MS &&
        (until ?? 0) >= window.to - Math.max(AFTERMATH_MS, 2 * ((from ?? 0) - (clue.until ?? 0))) &&
        (clue.from ?? 0) < (window.from + window.to) / 2,
    );
  }

  /** When its node last logged its like. Each try at a sandbox or a container is an episode of its own. */
  lastSeen(clue: Clue): number {
    const alike = (this.#byKind.get(kindOf(clue)) ?? []).filter(({ node }) => node === clue.node);
    return alike.reduce((last, { until }) => Math.max(last, until ?? 0), clue.until ?? 0);
  }

  /** It is seen to have ended before the focus did: a line says so, or the daemon is back. */
  isOver(clue: Clue): boolean {
    return (
      this.closedAt(clue) < this.focus.window.to ||
      (clue.shows === "component-down" && !this.isTimely(clue)) ||
      this.#isSuperseded(clue)
    );
  }

  /** kubelet tries again and again, so a pod's error that gave way to another, which then lasted, was got past. */
  #isSuperseded(clue: Clue): boolean {
    const { origin, reason, pods, level, mark, explains } = clue;
    const until = clue.until ?? Infinity;
    const endedEarly = until < this.focus.window.to - AFTERMATH_MS;
    if (!endedEarly || origin !== "log" || reason === null || !isProblem(level)) return false;
    const later = pods
      .flatMap((pod) => byPodOf(this.clues).get(pod) ?? [])
      .filter((other) => other.origin === "log" && (other.until ?? 0) > until + AFTERMATH_MS);
    // A back-off shows that the error before it still holds.
    const keepsAlive = (other: Clue): boolean =>
      kindOf(other) === kindOf(clue) ||
      quotes(other, clue) ||
      explains.includes(kindOf(other)) ||
      (other.reason === null && explains.includes(other.shows ?? ""));
    const takesOver = (other: Clue): boolean =>
      other.mark.file === mark.file &&
      (other.from ?? 0) > until &&
      (other.from ?? 0) < this.focus.window.to - AFTERMATH_MS &&
      other.count >= REPEATS &&
      other.reason !== null &&
      isProblem(other.level);
    return later.some(takesOver) && !later.some(keepsAlive);
  }

  /** When a line says that the state is over, as "node is ready" does. Infinity if none does. */
  closedAt(clue: Clue): number {
    const { signature, node, until, reach, component } = clue;
    const ends = signature?.endedBy.flatMap((id) => this.#byKind.get(id) ?? []) ?? [];
    const isOfSame = (end: Clue): boolean =>
      signature?.shows === "leader-lost" && reach === "cluster" ? end.component === component : end.node === node;
    const later = ends.filter(
      (end) => isOfSame(end) && !differInResource(clue, end) && (end.until ?? 0) > (until ?? Infinity),
    );
    return Math.min(...later.map(({ from }) => Math.max(from ?? Infinity, until ?? 0)));
  }

  /** What is left of a tie once the clue has been held against the rest of the run. */
  standingOf(clue: Clue): number {
    const { usual, mistimed } = WEIGHTS.discount;
    return (this.contrastOf(clue).isUsual ? usual : 1) * (this.isTimely(clue) ? 1 : mistimed);
  }

  /** How much a clue is worth as an answer. A signature adds a little, and never as much as the contrast takes away. */
  worthOf(clue: Clue): number {
    const { vague, quiet } = WEIGHTS.discount;
    const isOnce = clue.count === 1 && clue.level !== "fatal" && !isState(clue);
    const isFaint = clue.role === null && (isRoutine(clue) || clue.reason === null || isOnce);
    return (
      (saysWhy(clue) ? 1 : vague) *
      (isFaint ? quiet : 1) *
      (isRoutine(clue) ? quiet : 1) *
      (clue.role === "cause" ? WEIGHTS.bonus.knownFault : 1)
    );
  }
}

function namesNoneBut(clue: Clue, namespaces: readonly string[]): boolean {
  return clue.pods.length === 0 && staysIn(clue, namespaces);
}

function staysIn({ entities }: Clue, namespaces: readonly string[]): boolean {
  return entities.every((one) => ["", "default", ...namespaces].includes(namespaceOf(one)));
}
