import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import type { Mark } from "../../model/entry";
import { formatCount } from "../../model/format";
import { type Clue, kindOf } from "../clues/clue";
import { distanceFromSource, isEarlier } from "../clues/edges";
import { evidenceAt, keyOfPlace } from "../place";
import { timeApart } from "../wording";
import type { Chain } from "./chains";
import type { Scope } from "./scope";
import { largestProcesses } from "../clues/oomReport";
import { busiestClient } from "../clues/busiestClient";

export const MAX_EVIDENCE = 6;

/** The root, the most telling clues after it in time order, and the failure itself. */
export function evidenceOf(index: RunIndex, chain: Chain, scope: Scope): Evidence[] {
  const { at } = scope.attempt;
  const support = chain.root.support ?? [...largestProcesses(index, chain.root), ...busiestClient(index, chain.root)];
  const [, ...after] = chooseClues(chain, scope, MAX_EVIDENCE - 1 - support.length);
  const middle = [
    ...after.map((clue) => ({ mark: clue.mark, evidence: clueEvidence(index, clue, scope) })),
    ...support.map(({ mark, why }) => ({ mark, evidence: evidenceAt(index, mark, null, why) })),
  ].sort((a, b) => (a.mark.time ?? Infinity) - (b.mark.time ?? Infinity));
  return withoutRepeats([
    clueEvidence(index, chain.root, scope),
    ...middle.map(({ evidence }) => evidence),
    failureEvidence(index, scope, at),
  ]);
}

export function failureEvidence(index: RunIndex, { failure, own }: Scope, at: Mark): Evidence {
  const subject =
    failure.kind === "test"
      ? "test"
      : failure.kind === "job"
        ? "job"
        : failure.kind === "setup"
          ? "suite's set-up"
          : "step";
  return evidenceAt(index, at, own?.signature.id ?? null, `The ${subject} fails here`);
}

export function withoutRepeats<Item extends Evidence>(evidence: readonly Item[]): Item[] {
  const seen = new Set<string>();
  return evidence.filter((item) => !seen.has(keyOfPlace(item)) && seen.add(keyOfPlace(item)));
}

/** What a clue is, for a person: its signature's title, and how often it repeats. */
export function describeClue(clue: Clue): string {
  const what = clue.signature?.title ?? (clue.level === "warning" ? "An unusual warning" : "An unusual error");
  return clue.count > 1 ? `${what} (${formatCount(clue.count, "time")})` : what;
}

/** The path comes first. Each further line must add a kind of clue, or a log, that the others lack. */
function chooseClues({ root, path, others }: Chain, { conditions }: Scope, room: number): Clue[] {
  const distinct = path.filter(
    (clue, position) =>
      position === path.length - 1 || path.findIndex((other) => kindOf(other) === kindOf(clue)) === position,
  );
  const chosen = distinct.length <= room ? distinct : [root, ...distinct.slice(1 - room)];
  // A pod that cannot start is also torn down and tried again, which adds nothing to why.
  const isSideEffect = ({ shows }: Clue): boolean =>
    (shows === "pod-not-stopping" || shows === "container-died") &&
    shows !== root.shows &&
    !conditions.has(shows) &&
    root.reach !== "pod";
  const rest = others
    .filter((clue) => !isSideEffect(clue))
    .sort(
      (a, b) => Number(distanceFromSource(a) > 2) - Number(distanceFromSource(b) > 2) || (isEarlier(a, b) ? -1 : 1),
    );
  const novelties: ((clue: Clue, other: Clue) => boolean)[] = [
    (clue, other) =>
      clue.signature !== null &&
      clue.origin !== "copy" &&
      (clue.shows !== other.shows || clue.mark.file !== other.mark.file) &&
      kindOf(clue) !== kindOf(other),
    (clue, other) => clue.signature !== null && kindOf(clue) !== kindOf(other),
    (clue, other) => clue.origin !== "copy" && clue.mark.file !== other.mark.file && chosen.length < 3,
    (clue, other) => root.role !== "cause" && clue.origin === "log" && kindOf(clue) !== kindOf(other),
  ];
  // What comes right after the root says what went wrong, where the root is a silence or a request.
  const [next] = rest.filter((clue) => clue.origin === "log" && clue.signature);
  if (
    next &&
    root.origin === "absence" &&
    chosen.length < room &&
    !chosen.some((clue) => clue !== root && isEarlier(clue, next))
  )
    chosen.push(next);
  for (const isNew of novelties) {
    for (const clue of rest) if (chosen.length < room && chosen.every((other) => isNew(clue, other))) chosen.push(clue);
  }
  return chosen;
}

function clueEvidence(index: RunIndex, clue: Clue, { attempt, podWeights, nodeWeights }: Scope): Evidence {
  const hasAddress = attempt.named.some(({ kind }) => kind === "address");
  const tie = clue.pods.some((pod) => podWeights.has(pod))
    ? "the test's pod"
    : clue.node !== null && clue.reach !== "cluster"
      ? `on ${clue.node}${nodeWeights.has(clue.node) && podWeights.size > 0 ? ", the pod's node" : hasAddress && nodeWeights.get(clue.node) === 1 ? ", whose address the failure names" : ""}`
      : null;
  const when = timeApart(clue.mark.time, attempt.at.time)
    ?.replace("earlier", "before the failure")
    .replace("later", "after the failure");
  const context = [tie, when].filter(Boolean).join(", ");
  return evidenceAt(
    index,
    clue.mark,
    clue.signature?.id ?? null,
    context ? `${describeClue(clue)}; ${context}` : describeClue(clue),
  );
}
