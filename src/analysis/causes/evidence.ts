import type { RunIndex } from "../../indexing/runIndex";
import type { Evidence } from "../../model/answers";
import { compareTimes } from "../../model/collections";
import type { Failure } from "../../model/failure";
import { busiestClient } from "../clues/busiestClient";
import { type Clue, describeClue, inOrderOfTime, isEarlier, kindOf } from "../clues/clue";
import { largestProcesses } from "../clues/oomReport";
import { evidenceAt, withoutRepeats } from "../place";
import { timeApart } from "../wording";
import type { Chain } from "./chains";
import { NAMED } from "./involved";
import type { Scope } from "./scope";

export const MAX_EVIDENCE = 6;
/** With fewer lines than this, any line from another log is welcome. */
const THIN_EVIDENCE = 3;
const WHAT_FAILS: Record<Failure["kind"], string> = {
  test: "test",
  job: "job",
  setup: "suite's set-up",
  build: "step",
  step: "step",
  measurement: "step",
};

/** The root, the most telling clues after it in time order, and the failure itself. */
export function evidenceOf(index: RunIndex, chain: Chain, scope: Scope): Evidence[] {
  const support = chain.root.support ?? [...largestProcesses(index, chain.root), ...busiestClient(index, chain.root)];
  const [, ...after] = chooseClues(chain, scope, MAX_EVIDENCE - 1 - support.length);
  const middle = [
    ...after.map((clue) => ({ mark: clue.mark, evidence: clueEvidence(index, clue, scope) })),
    ...support.map(({ mark, why }) => ({ mark, evidence: evidenceAt(index, mark, null, why) })),
  ].sort((a, b) => compareTimes(a.mark.time, b.mark.time));
  return withoutRepeats([
    clueEvidence(index, chain.root, scope),
    ...middle.map(({ evidence }) => evidence),
    failureEvidence(index, scope),
  ]);
}

export function failureEvidence(index: RunIndex, { failure, attempt, own }: Scope): Evidence {
  return evidenceAt(index, attempt.at, own?.signature.id ?? null, `The ${WHAT_FAILS[failure.kind]} fails here`);
}

/** The path comes first. Each further line must add a kind of clue, or a log, that the others lack. */
function chooseClues({ root, path, others }: Chain, { conditions }: Scope, room: number): Clue[] {
  const steps = path.filter(
    (clue, position) =>
      position === path.length - 1 || path.findIndex((other) => kindOf(other) === kindOf(clue)) === position,
  );
  const chosen = steps.length <= room ? steps : [root, ...steps.slice(1 - room)];
  // A pod that cannot start is also torn down and tried again, which adds nothing to why.
  const isSideEffect = ({ shows }: Clue): boolean =>
    (shows === "pod-not-stopping" || shows === "container-died") &&
    shows !== root.shows &&
    !conditions.has(shows) &&
    root.reach !== "pod";
  const rest = others
    .filter((clue) => !isSideEffect(clue))
    .sort((a, b) => Number(a.origin === "copy") - Number(b.origin === "copy") || inOrderOfTime(a, b));
  // The first test asks the most of a clue. Each later one fills the room that is left.
  const novelties: ((clue: Clue, other: Clue) => boolean)[] = [
    (clue, other) =>
      clue.signature !== null &&
      clue.origin !== "copy" &&
      (clue.shows !== other.shows || clue.mark.file !== other.mark.file) &&
      kindOf(clue) !== kindOf(other),
    (clue, other) => clue.signature !== null && kindOf(clue) !== kindOf(other),
    (clue, other) => clue.origin !== "copy" && clue.mark.file !== other.mark.file && chosen.length < THIN_EVIDENCE,
    (clue, other) => root.role !== "cause" && clue.origin === "log" && kindOf(clue) !== kindOf(other),
  ];
  // What comes right after the root says what went wrong, where the root is a silence or a request.
  const [next] = rest.filter((clue) => clue.origin === "log" && clue.signature);
  const isFirstEffect = next && !chosen.some((clue) => clue !== root && isEarlier(clue, next));
  if (isFirstEffect && root.origin === "absence" && chosen.length < room) chosen.push(next);
  for (const isNew of novelties) {
    for (const clue of rest) if (chosen.length < room && chosen.every((other) => isNew(clue, other))) chosen.push(clue);
  }
  return chosen;
}

function clueEvidence(index: RunIndex, clue: Clue, scope: Scope): Evidence {
  const when = timeApart(clue.mark.time, scope.attempt.at.time)
    ?.replace("earlier", "before the failure")
    .replace("later", "after the failure");
  const context = [describeTie(clue, scope), when].filter(Boolean).join(", ");
  const why = context ? `${describeClue(clue)}; ${context}` : describeClue(clue);
  return evidenceAt(index, clue.mark, clue.signature?.id ?? null, why);
}

function describeTie({ pods, node, reach }: Clue, { attempt, podWeights, nodeWeights }: Scope): string | null {
  if (pods.some((pod) => podWeights.has(pod))) return "the test's pod";
  if (node === null || reach === "cluster") return null;
  if (nodeWeights.has(node) && podWeights.size > 0) return `on ${node}, the pod's node`;
  const isByAddress = attempt.named.some(({ kind }) => kind === "address") && nodeWeights.get(node) === NAMED;
  return isByAddress ? `on ${node}, whose address the failure names` : `on ${node}`;
}
