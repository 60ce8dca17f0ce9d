import { SPECIFIC } from "../../failures/words/weight";
import type { RunIndex } from "../../indexing/runIndex";
import { getOrAdd } from "../../model/collections";
import type { Attempt, Failure } from "../../model/failure";
import { memoize } from "../../model/memo";
import { type Clue, isInProwsPod } from "../clues/clue";
import { inferClues } from "../clues/infer";
import { restatedAsLastWords } from "../clues/lastWords";
import { readClues } from "../clues/read";
import { isVague, reasonIn } from "../clues/reason";
import { type Chain, findChains } from "../ranking/chains";
import type { InBaseline } from "../ranking/focus";
import { Scores } from "../ranking/scores";
import { WEIGHTS } from "../ranking/weights";
import { needingCause } from "./alike";
import { anchorsOf, isCandidate } from "./anchors";
import { churnCause } from "./churn";
import type { FailedAttempt } from "./failurePlace";
import { type Finding, findingOf, type UnassignedCause } from "./finding";
import { oddNodeCause } from "./oddNode";
import { causeInOwnWords } from "./ownWords";
import { type Scope, scopeOf, settingsOf } from "./scope";
import { skippedControllerCause } from "./skippedController";
import { withoutAddresses } from "./title";

export interface Investigation {
  scope: Scope;
  scores: Scores;
  /** What was logged around the failure, and what was inferred. */
  clues: readonly Clue[];
  /** Best first. */
  findings: Finding[];
}

/** So many failures share one reading of the logs. */
export const MAX_INVESTIGATED = 100;
const MAX_FINDINGS = 3;
/** A runner-up is worth a reader's time only when it comes this close to the best, and leaves the best less sure. */
const RIVAL_SHARE = 0.8;
/** This close, only a signature sets the best apart from a rival that no signature knows. */
const CLOSE_SHARE = 0.9;
/** What a failure says of itself competes with the chains as a clue of this tie would. */
const OWN_WORDS_TIE = { high: "named", medium: "needed", low: "sameTime" } as const;
/** The likelier first. `npm run score -- weights` removes each in turn. */
export const SET_UP_LEADS = [skippedControllerCause, oddNodeCause];

/** Looks into one failed attempt, once for each baseline. */
export function investigate(
  index: RunIndex,
  failure: Failure,
  attempt: Attempt,
  inBaseline?: InBaseline,
): Promise<Investigation> {
  return getOrAdd(investigations(attempt), inBaseline ?? index, () =>
    lookInto(index, { failure, attempt }, inBaseline),
  );
}

const investigations = memoize<Attempt, [], WeakMap<object, Promise<Investigation>>>(() => new WeakMap());

async function lookInto(
  index: RunIndex,
  failed: FailedAttempt,
  inBaseline: InBaseline | undefined,
): Promise<Investigation> {
  const isShared = sharing(index).some(({ attempt }) => attempt === failed.attempt);
  const { scopes, logged } = await (isShared ? sharedReading(index) : read(index, [failed]));
  const scope = scopes.find(({ attempt }) => attempt === failed.attempt) as Scope;
  const inferred = await inferClues(index, scope, logged);
  const clues = logged.concat(inferred);
  const scores = new Scores(index, { ...scope, inBaseline }, logged);
  const restated = restatedAsLastWords(logged, inferred);
  const admits = (clue: Clue): boolean => !restated.has(clue) && isCandidate(index, scope, clue);
  const anchors = anchorsOf(scope, scores, clues).filter(({ clue }) => !restated.has(clue));
  const chains = findChains(scores, anchors, { inferred, admits });
  const churn = churnCause(index, scope, clues);
  // Churn tells as one story the removals that nothing ties to the test's own pod or node.
  const isChurn = ({ path: [{ clue }] }: Chain): boolean =>
    churn !== undefined && clue.shows === "node-removed" && !scope.nodes.has(clue.node ?? "");
  const strongest = chains.filter((chain) => !isChurn(chain)).slice(0, MAX_FINDINGS);
  const findings = shortlist([
    ...(await Promise.all(strongest.map((chain) => findingOf(scope, scores, chain)))),
    ...ownFindings(scores, scope, chains),
    ...(churn ? [{ cause: churn, key: churn.title, score: WEIGHTS.tie.needed }] : []),
  ]);
  // How the cluster is set up says more than a failure's own words, and less than any clue that is tied to the test.
  const isOpen = findings.every(({ cause, score }) => cause.confidence === "low" && score < WEIGHTS.tie.bystander);
  // A call that is lost on its way to a pod asks the same of the network as a test's own connection does.
  const asked = findings[0]?.isLostCall ? { ...scope, conditions: new Set(["connection-failed"]) } : isOpen && scope;
  let lead: UnassignedCause | undefined;
  if (asked) for (const find of SET_UP_LEADS) lead ??= await find(index, asked);
  if (lead) findings.unshift({ cause: lead, key: lead.title + lead.node, score: WEIGHTS.tie.bystander });
  return { scope, scores, clues, findings: findings.slice(0, MAX_FINDINGS) };
}

/** The first attempts of the failures that failed the job, or else of the flakes. */
const sharing = memoize((index: RunIndex): FailedAttempt[] =>
  needingCause(index.failures)
    .slice(0, MAX_INVESTIGATED)
    .map((failure) => ({ failure, attempt: failure.attempts[0] })),
);

const sharedReading = memoize((index: RunIndex) => read(index, sharing(index)));

async function read(index: RunIndex, attempts: readonly FailedAttempt[]): Promise<{ scopes: Scope[]; logged: Clue[] }> {
  const settings = await settingsOf(index, attempts);
  const logged = await readClues(index, settings);
  return { scopes: settings.map((failed) => scopeOf(index, failed, logged)), logged };
}

function ownFindings(scores: Scores, scope: Scope, chains: readonly Chain[]): Finding[] {
  const symptom = scope.own?.signature.role === "symptom" ? scope.own.signature.id : "";
  // What Prow, a harness or a test reports is only an outcome once the logs have the reason.
  const isOutcome = symptom !== "" && scope.own?.signature.shows === "cluster-not-up" && !statesReason(scope.attempt);
  const isExplained = chains.some(
    ({ path: [{ clue, tie }] }) =>
      (clue.signature !== null || clue.level === "fatal") &&
      (isInProwsPod(clue) || (isOutcome && tie !== "sameTime") || clue.explains.includes(symptom)),
  );
  const isQuoted = chains[0]?.path.some(({ clue }) => scores.isQuoted(clue));
  const cause = isExplained || isQuoted ? undefined : causeInOwnWords(scores.index, scope);
  if (!cause) return [];
  const key = cause.signature ? withoutAddresses(cause.title) : `${cause.title} ${scope.failure.test}`;
  return [{ cause, key, score: WEIGHTS.tie[OWN_WORDS_TIE[cause.confidence]] * WEIGHTS.bonus.knownFault }];
}

function statesReason({ reason }: Attempt): boolean {
  const error = reasonIn(reason);
  return SPECIFIC.test(error) && !isVague(error);
}

/** The best finding, and the runners-up that say something else and come near it. Two answers cannot both be sure. */
function shortlist(findings: Finding[]): Finding[] {
  const ranked = findings.toSorted((a, b) => b.score - a.score);
  const [best, ...rest] = ranked;
  if (!best) return [];
  const share = best.isSymptom || best.cause.confidence === "low" ? RIVAL_SHARE / 2 : RIVAL_SHARE;
  const runnersUp = rest.filter(
    ({ score, cause }, position) =>
      score >= best.score * share && !ranked.slice(0, position + 1).some((better) => repeats(better.cause, cause)),
  );
  const isContested = runnersUp.some(
    ({ cause: { confidence, signature }, score, isLastWords }) =>
      confidence === "high" ||
      isLastWords ||
      (confidence === "medium" && signature === null && score >= best.score * CLOSE_SHARE),
  );
  return [isContested ? lessSure(best) : best, ...runnersUp.map(lessSure)].slice(0, MAX_FINDINGS);
}

function repeats(better: UnassignedCause, cause: UnassignedCause): boolean {
  return better.title === cause.title || (cause.signature !== null && better.signature === cause.signature);
}

function lessSure(finding: Finding): Finding {
  return finding.cause.confidence === "high"
    ? { ...finding, cause: { ...finding.cause, confidence: "medium" } }
    : finding;
}
