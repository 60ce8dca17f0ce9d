import type { RunIndex } from "../../indexing/runIndex";
import type { Confidence } from "../../model/answers";
import { getOrAdd } from "../../model/collections";
import type { Attempt, Failure } from "../../model/failure";
import { isSamePlace } from "../../model/places";
import { type Clue, isInProwsPod } from "../clues/clue";
import { LATE_REPORT_MS } from "../clues/edges";
import { gatherClues } from "../clues/gather";
import { memoize } from "../memo";
import { type Chain, findChains } from "./chains";
import { churnCause } from "./churn";
import { type Finding, findingOf, type UnassignedCause } from "./finding";
import { causeInOwnWords } from "./ownWords";
import { type InBaseline, Relevance } from "./relevance";
import { type Scope, scopeOf } from "./scope";

export interface Investigation {
  scope: Scope;
  clues: readonly Clue[];
  /** Best first. */
  findings: Finding[];
}

const MAX_FINDINGS = 3;
/** A runner-up is worth a reader's time only when it comes this close to the best. */
const RUNNER_UP_SHARE: Record<Confidence, number> = { high: 0.85, medium: 0.6, low: 0.4 };
const MIN_SCORE = 0.22;
/** On the scale of the chains, where a fault of the failing pod itself scores over 1. */
const OWN_WORDS_SCORE: Record<Confidence, number> = { high: 1.1, medium: 0.72, low: 0.45 };
const CHURN_SCORE = 0.6;

/** Looks into one failed attempt, once for each baseline. */
export function investigate(
  index: RunIndex,
  failure: Failure,
  attempt: Attempt,
  inBaseline?: InBaseline,
): Investigation {
  return getOrAdd(investigations(attempt), inBaseline ?? index, () => lookInto(index, failure, attempt, inBaseline));
}

const investigations = memoize<Attempt, [], WeakMap<object, Investigation>>(() => new WeakMap());

function lookInto(
  index: RunIndex,
  failure: Failure,
  attempt: Attempt,
  inBaseline: InBaseline | undefined,
): Investigation {
  const scope = scopeOf(index, failure, attempt);
  const clues = gatherClues(index, scope);
  const chains = findChains(clues, new Relevance(index, scope, clues, inBaseline));
  const churn = churnCause(index, scope, clues);
  // Churn tells as one story the removals that nothing ties to the test's own pod or node.
  const isChurn = ({ root, anchor }: Chain): boolean =>
    churn !== undefined && root.shows === "node-removed" && anchor.bond !== "node" && anchor.bond !== "subject";
  const strongest = chains.filter((chain) => chain.score >= MIN_SCORE && !isChurn(chain)).slice(0, MAX_FINDINGS);
  const findings = shortlist([
    ...strongest.map((chain) => findingOf(index, scope, chain)),
    ...ownFindings(index, scope, chains),
    ...(churn ? [{ cause: churn, key: churn.title, score: CHURN_SCORE }] : []),
  ]);
  return { scope, clues, findings };
}

function ownFindings(index: RunIndex, scope: Scope, chains: readonly Chain[]): Finding[] {
  // What Prow says of its pod, or a harness of its cluster, is an outcome once the logs have the reason.
  const isOutcome = scope.own?.signature.role === "symptom" && scope.own.signature.shows === "cluster-not-up";
  const isExplained = chains.some(
    ({ root, anchor }) => root.signature && (isInProwsPod(root) || (isOutcome && anchor.bond !== "time")),
  );
  const cause = isExplained ? undefined : causeInOwnWords(index, scope);
  if (!cause) return [];
  return [
    {
      cause,
      key: cause.signature ? cause.title : `${cause.title} ${scope.failure.test}`,
      score: OWN_WORDS_SCORE[cause.confidence],
    },
  ];
}

/** The best finding, and the runners-up that say something else and come near it. */
function shortlist(findings: Finding[]): Finding[] {
  const ranked = findings.toSorted((a, b) => b.score - a.score);
  const [best, ...rest] = ranked;
  if (!best) return [];
  const runnersUp = rest.filter(
    ({ score, cause }, position) =>
      (score >= best.score * RUNNER_UP_SHARE[best.cause.confidence] || mayLieBehind(cause, best)) &&
      !ranked.slice(0, position + 1).some((better) => repeats(better.cause, cause)),
  );
  return [best, ...runnersUp.map(demoted)].slice(0, MAX_FINDINGS);
}

/** Where the best that is known is a symptom, an unusual error that began by then is worth a look, however weak. */
function mayLieBehind({ signature, evidence: [root] }: UnassignedCause, { isSymptom, cause }: Finding): boolean {
  const lag = Date.parse(root?.time ?? "") - Date.parse(cause.evidence[0]?.time ?? "");
  return isSymptom === true && signature === null && lag < LATE_REPORT_MS;
}

function repeats(better: UnassignedCause, cause: UnassignedCause): boolean {
  const [root] = cause.evidence;
  return (
    better.title === cause.title ||
    (cause.signature !== null && better.signature === cause.signature) ||
    better.evidence.slice(0, -1).some((place) => isSamePlace(place, root))
  );
}

/** Two answers cannot both be sure. */
function demoted(finding: Finding): Finding {
  return finding.cause.confidence === "high"
    ? { ...finding, cause: { ...finding.cause, confidence: "medium" } }
    : finding;
}
