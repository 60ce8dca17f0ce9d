import type { RunIndex } from "../../indexing/runIndex";
import { groupBy } from "../../model/collections";
import type { Entity } from "../../model/entry";
import type { Episode } from "../../model/episode";
import type { Failure } from "../../model/failure";
import { type Clue, isInProwsPod, isTrouble, kindOf } from "../clues/clue";
import { CLOCK_SLACK_MS, sharedEntity } from "../clues/edges";
import { beginsAtStartup } from "../clues/startup";
import { partsOf } from "../entities";
import { NAMED } from "./involved";
import { shareForNode, shareForPod } from "./podProgress";
import type { Scope } from "./scope";
import { AFTERMATH_MS, BOND_WEIGHT, SHARE } from "./weights";

/** Whether a passing run has an episode like this one. Undefined where it lacks the log to tell. */
export type InBaseline = (episode: Episode) => boolean | undefined;

/** Why a clue has to do with a failure, surest first. */
type Bond = "subject" | "output" | "condition" | "node" | "time";

export interface Anchor {
  bond: Bond;
  weight: number;
}

const LAST_LINES = 30;
const END_OF_WAIT = { ms: 10_000, share: 1 / 6 };
/** How long a state is taken to hold when no line ends it. */
const STATE_HOLDS_MS = 300_000;
/** A kind of clue is background once it is seen this widely. */
const BACKGROUND_FROM = { otherPods: 2, earlierMinutes: 3, passedTests: 3 };
/** Nearly every fault ends in one of these, so they say nothing of which. */
const OUTCOMES = new Set(["wait-timed-out", "test-failed"]);

/** Judges the clues around one failure: which of them bear on it, and which are the run's usual background. */
export class Relevance {
  readonly #byKind: Map<string, Clue[]>;

  constructor(
    private readonly index: RunIndex,
    private readonly scope: Scope,
    clues: readonly Clue[],
    private readonly inBaseline?: InBaseline,
  ) {
    this.#byKind = groupBy(clues, kindOf);
  }

  /** How directly a clue touches the failure, if at all. */
  anchorOf(clue: Clue): Anchor | undefined {
    if (!this.isCandidate(clue) || (clue.role === "context" && clue.origin === "absence")) return undefined;
    const anchor = this.#bondOf(clue);
    if (!anchor) return undefined;
    const { ofSubject, other } = SHARE.background;
    const ifBackground = anchor.bond === "subject" && clue.signature ? ofSubject : other;
    return { ...anchor, weight: anchor.weight * (this.isBackground(clue) ? ifBackground : 1) * shareIfUnknown(clue) };
  }

  /** Noise, what follows the failure, and what Prow's own pod says of a test's run are no evidence. */
  isCandidate(clue: Clue): boolean {
    const { attempt, failure, window, conditions, podWeights } = this.scope;
    // A routine line, such as a container's end by a signal, matters when it is just what the test complains of.
    const isComplaint = conditions.has(clue.shows ?? "") && clue.pods.some((pod) => podWeights.get(pod) === NAMED);
    if (clue.role === "noise" || (clue.role === "context" && clue.origin !== "absence" && !isComplaint)) return false;
    if (isInProwsPod(clue)) return failure.kind === "job";
    if (clue.mark.time !== null && clue.mark.time > window.to + CLOCK_SLACK_MS) return false;
    if (clue.mark.file !== attempt.at.file)
      return clue.mark.time !== null || clue.origin === "copy" || failure.kind !== "test";
    const { line } = clue.mark;
    const isOwnOutput = line >= attempt.block.fromLine && line < attempt.at.line;
    return (
      isOwnOutput ||
      (clue.mark.time !== null && clue.pods.length > 0) ||
      (failure.kind !== "test" && line < attempt.at.line)
    );
  }

  /** It also happens to other pods, at other times or in a passing run, so it says little of this failure. */
  isBackground(clue: Clue): boolean {
    if (!clue.episode) return false;
    if (this.inBaseline?.(clue.episode)) return true;
    const { window, podWeights } = this.scope;
    const alike = (this.#byKind.get(kindOf(clue)) ?? []).filter(
      (other) => other.origin === clue.origin && isTrouble(other),
    );
    const before = alike.filter(({ until }) => until !== null && until < window.from - AFTERMATH_MS);
    if (clue.signature === null) {
      const others = new Set(alike.flatMap(({ pods }) => pods.filter((pod) => !podWeights.has(pod))));
      return others.size >= BACKGROUND_FROM.otherPods || before.length > 0 || beginsAtStartup(this.index, clue.episode);
    }
    const minutes = new Set(before.map(({ mark }) => Math.floor((mark.time ?? 0) / 60_000)));
    return (
      minutes.size >= BACKGROUND_FROM.earlierMinutes || this.#testsPassedDuring(clue) >= BACKGROUND_FROM.passedTests
    );
  }

  #bondOf(clue: Clue): Anchor | undefined {
    const { attempt, nodeWeights, podWeights, namespaces, wholeRun, failure } = this.scope;
    // Prow's pod has a node by now if the scheduler's refusals were only a wait for room.
    if (isInProwsPod(clue) && clue.shows === "pod-unscheduled" && nodeWeights.size > 0) return undefined;
    const podWeight = Math.max(0, ...clue.pods.map((pod) => podWeights.get(pod) ?? 0));
    if (podWeight > 0) return { bond: "subject", weight: podWeight * shareForPod(this.index, this.scope, clue) };
    if (isInProwsPod(clue))
      return { bond: "subject", weight: BOND_WEIGHT.prowsPod[clue.signature ? "known" : "unknown"] };
    const active = this.#isActive(clue);
    if (sharedEntity(clue.entities, attempt.named) && (active || clue.origin === "absence"))
      return { bond: "subject", weight: BOND_WEIGHT.namedByFailure };
    if (clue.mark.file === attempt.at.file && clue.pods.length === 0) return this.#bondInOutput(clue);
    if (!active) return undefined;
    // A controller that cannot create the test's pods names only their owner and namespace.
    if (clue.pods.length === 0 && clue.entities.some((entity) => namespaces.includes(namespaceOf(entity)))) {
      return {
        bond: "subject",
        weight: BOND_WEIGHT.testsNamespace[podWeights.size === 0 ? "withoutPods" : "withPods"],
      };
    }
    if (clue.reach !== "pod") return this.#bondByReach(clue);
    // A pod that the test names but the run's logs never placed is known by its name alone.
    if (sharedEntity(clue.entities, attempt.mentioned)) return { bond: "subject", weight: BOND_WEIGHT.mentionedByTest };
    return wholeRun && failure.kind !== "test" && clue.role === "cause"
      ? { bond: "time", weight: BOND_WEIGHT.sameTime.pod }
      : undefined;
  }

  /** A script retries and carries on past many an error, so one that does not fit counts only just before the end. */
  #bondInOutput(clue: Clue): Anchor | undefined {
    const { reasons, at } = this.scope.attempt;
    if (this.#fits(clue)) return { bond: "output", weight: BOND_WEIGHT.ownOutput.fitting };
    const isLast = reasons.length === 0 && at.line - (clue.episode?.last.line ?? 0) <= LAST_LINES;
    return clue.role === "cause" && isLast
      ? { bond: "output", weight: BOND_WEIGHT.ownOutput.justBeforeEnd }
      : undefined;
  }

  #bondByReach(clue: Clue): Anchor | undefined {
    const { conditions, nodeWeights, wholeRun, window, isAssertion } = this.scope;
    const fits = this.#fits(clue);
    const length = window.to - window.from;
    const onset = Math.max(clue.mark.time ?? 0, window.from);
    // What began as a wait ran out did not hold it up.
    const isTooLate =
      !fits &&
      conditions.has("wait-timed-out") &&
      window.to - onset < Math.min(END_OF_WAIT.ms, length * END_OF_WAIT.share);
    const nodeWeight = clue.reach === "node" && clue.node !== null ? (nodeWeights.get(clue.node) ?? 0) : 0;
    if (nodeWeight > 0) {
      const share = shareForNode(this.index, this.scope, clue) * (isTooLate ? SHARE.tooLateForWait : 1);
      const { fitting, known, unknown } = BOND_WEIGHT.podsNode;
      const ifKnown = fits ? fitting : known;
      return { bond: "node", weight: nodeWeight * share * (clue.signature ? ifKnown : unknown) };
    }
    if (clue.reach === "node" && !wholeRun) return undefined;
    const showsTheSame = conditions.has(clue.shows ?? "") && !OUTCOMES.has(clue.shows ?? "");
    const stallsTheWait =
      clue.origin === "absence" &&
      clue.explains.includes("wait-timed-out") &&
      Math.min(clue.until ?? 0, window.to) - onset > length / 2;
    const reach = clue.reach === "node" ? "node" : "cluster";
    if (fits || showsTheSame || stallsTheWait) return { bond: "condition", weight: BOND_WEIGHT.sameCondition[reach] };
    // A wrong value is not explained by whatever else happened at the time, as a wait that ran out may be.
    return isAssertion || isTooLate ? undefined : { bond: "time", weight: BOND_WEIGHT.sameTime[reach] };
  }

  /** It is known to lead to just what the failure shows. */
  #fits({ explains }: Clue): boolean {
    return explains.some((effect) => !OUTCOMES.has(effect) && this.scope.conditions.has(effect));
  }

  /** Whether it was going on during the attempt. A state that has an end holds until that end is seen. */
  #isActive(clue: Clue): boolean {
    const { window, failure } = this.scope;
    if (clue.mark.time === null || clue.until === null) return failure.kind !== "test";
    const ends = clue.signature?.endedBy ?? [];
    const end = ends
      .flatMap((id) => this.#byKind.get(id) ?? [])
      .filter((other) => other.node === clue.node && (other.until ?? 0) > (clue.until ?? 0))
      .reduce((first, other) => Math.min(first, other.mark.time ?? Infinity), Infinity);
    return Math.min(end, clue.until + lingeringOf(clue, failure)) >= window.from;
  }

  /** How many tests began and passed while a cluster-wide error was already going on before this attempt. */
  #testsPassedDuring({ mark, until, reach }: Clue): number {
    const [from, to] = [mark.time ?? Infinity, Math.min(until ?? 0, this.scope.window.from)];
    if (reach !== "cluster" || from > to) return 0;
    return this.index
      .sections(this.scope.attempt.at.file)
      .filter(({ status, window }) => status === "passed" && window && window.from >= from && window.to <= to).length;
  }
}

function shareIfUnknown({ signature, origin, component }: Clue): number {
  if (signature) return 1;
  if (origin === "log") return SHARE.unknown.log;
  return component === null ? SHARE.unknown.status : SHARE.unknown.event;
}

/** How long after it was last seen a clue may still have held. */
function lingeringOf({ signature, origin, shows, role }: Clue, failure: Failure): number {
  const isState = (Boolean(signature?.endedBy.length) && origin === "log") || shows === "node-removed";
  if (origin === "absence" && !isState) return 0;
  if (role === "cause" && failure.kind !== "test") return Infinity;
  return isState ? STATE_HOLDS_MS : AFTERMATH_MS;
}

function namespaceOf(entity: Entity): string {
  return entity.kind === "namespace" ? entity.value : partsOf(entity).namespace;
}
