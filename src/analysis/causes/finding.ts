import { templateOf } from "../../log/template";
import type { Cause } from "../../model/answers";
import type { TimeWindow } from "../../model/entry";
import { formatDuration } from "../../model/format";
import type { Owner, Reach } from "../../model/signature";
import { type Clue, isInProwsPod, kindOf, saysWhy } from "../clues/clue";
import { CONTROLLERS, dutiesOf } from "../clues/components";
import { isSystemNamespace, partsOf, valuesOf } from "../entities";
import { type Chain, cluesOf, sameWordsIn } from "../ranking/chains";
import { NO_ANSWER } from "../ranking/edges";
import type { Scores } from "../ranking/scores";
import { oneLine, podName } from "../wording";
import { isInOwnOutput } from "./anchors";
import { titleOfClue } from "./clueTitle";
import { confidenceOf, mayBeProvoked } from "./confidence";
import { evidenceOf } from "./evidence";
import { ownerInRun } from "./owner";
import { refusalBehind } from "./refusal";
import type { Scope } from "./scope";
import { MAX_TITLE_LENGTH } from "./title";

/** A cause before it is known which failures it explains. */
export type UnassignedCause = Omit<Cause, "explains">;

/** A cause of one failure. Findings of several failures that share a `key` are one cause. */
export interface Finding {
  cause: UnassignedCause;
  key: string;
  score: number;
  /** Its root shows what went wrong, but not why. */
  isSymptom?: boolean;
  /** Its root, or the like, is in the test's output, but is the cluster's word, and bears on the failure. */
  isOfCluster?: boolean;
  /** Its root is what a daemon said as it gave up. */
  isLastWords?: boolean;
  /** Its root is a call to the test's own webhook that timed out. */
  isLostCall?: boolean;
  /** The suite ended when the test had only just begun, which says less than any fault does. */
  isCutShort?: boolean;
  /** Where and when it held, if it struck more than a pod. */
  outage?: TimeWindow & { reach: Reach };
}

const LEAST_FOR_EVERY_NODE = 3;
const RERUN =
  "This befell the pod that runs the job, not the code under test. Rerun it, and tell the build cluster's owners if it recurs.";

/** Puts a chain in words: its title, place, owner and confidence. */
export async function findingOf(scope: Scope, scores: Scores, chain: Chain): Promise<Finding> {
  const { index } = scores;
  const path = chain.path.map(({ clue }) => clue);
  const [{ clue: root }] = chain.path;
  // A line that repeats the root's words may be the one that a signature knows.
  const told = sameWordsIn(chain.path).find(({ role }) => role === "cause") ?? root;
  const pods = path.flatMap((clue) => clue.pods);
  const pod = pods.find((one) => scope.pods.has(one)) ?? pods[0] ?? [...scope.pods.keys()][0];
  const refusal = await refusalBehind(index, root, scores.clues);
  // What a controller decides is no fault of the node on which it takes effect, nor is a webhook's refusal.
  const isDecided = root.node === null && root.component === CONTROLLERS && root.origin === "absence";
  const struck = root.shows === "webhook-failed" ? [root] : path;
  const isOfReplicas = isMetByReplicas(root, scores);
  const node = isDecided || isOfReplicas ? null : (struck.find((clue) => clue.node !== null)?.node ?? refusal.node);
  // Another log's wording of the same fault may give a name that the root's does not.
  const twins = [scope.own, ...cluesOf(chain).toReversed(), told].filter((one) => one?.signature === told.signature);
  const fields = Object.assign({}, ...twins.map((one) => one?.fields)) as Clue["fields"];
  const lastedMs = scores.closedAt(told) - (told.from ?? NaN);
  const inProwsPod = isInProwsPod(root);
  const { title, gist } = titleOfClue(index, told, {
    fields: Number.isFinite(lastedMs) ? { lasted: formatDuration(lastedMs), ...fields } : fields,
    node: root.reach === "cluster" && !isOfReplicas ? root.node : inProwsPod && root.reach === "pod" ? null : node,
    pod: (root.pods[0] ?? pod)?.name ?? null,
    lead: inProwsPod ? leadInProwsPod(root, scope) : "",
  });
  const isProvoked = mayBeProvoked(chain, told, scope, scores);
  const confidence = isProvoked ? "low" : confidenceOf(chain, told, scope, scores);
  return {
    cause: {
      title: refusal.unnamed ? oneLine(`${title} ${refusal.unnamed}`, MAX_TITLE_LENGTH) : title,
      signature: told.signature?.id ?? null,
      confidence,
      node,
      pod: pod ? podName(pod) : (valuesOf(scope.attempt.named, "pod")[0] ?? null),
      owner: inProwsPod
        ? "infrastructure"
        : confidence === "low"
          ? null
          : ownerInRun(index, ownerOf(told, pods, scores)),
      evidence: await evidenceOf(scope, scores, chain, refusal.support),
      next: inProwsPod ? RERUN : (told.signature?.next ?? null),
    },
    // One missing image, one dead webhook or one slow node is one root, however many pods meet it.
    key: templateOf(gist) + told.node + (refusal.unnamed ?? ""),
    score: chain.score,
    isSymptom: !saysWhy(told),
    isLastWords: root.level === "fatal" && root.reach !== "pod",
    isLostCall: told.shows === "webhook-failed" && NO_ANSWER.test(told.template) && callsTestsService(told, scope),
    isOfCluster:
      cluesOf(chain).some((clue) => isInOwnOutput(index, scope.attempt, clue) && kindOf(clue) === kindOf(root)) &&
      !isProvoked,
    outage: outageOf(chain, scores),
  };
}

/** What several replicas of a cluster's component meet, or a daemon on every node, is no fault of one node. */
function isMetByReplicas(root: Clue, { index, clues }: Scores): boolean {
  if (root.origin !== "log" || root.reach === "pod" || root.episode?.node !== root.node) return false;
  const writer = root.episode.component;
  const meanwhile = clues.filter(
    (one) =>
      one.episode?.component === writer &&
      one.component === root.component &&
      kindOf(one) === kindOf(root) &&
      (one.until ?? 0) >= (root.from ?? 0),
  );
  const nodes = new Set(meanwhile.map(({ node }) => node));
  const copies = index.streams.filter(({ component }) => component === writer).length;
  return nodes.size > 1 && (root.reach === "cluster" || nodes.size >= Math.max(copies, LEAST_FOR_EVERY_NODE));
}

function callsTestsService({ entities }: Clue, { namespaces }: Scope): boolean {
  return entities.map(partsOf).some(({ kind, namespace }) => kind === "service" && namespaces.includes(namespace));
}

function outageOf(chain: Chain, { index }: Scores): Finding["outage"] {
  const { reach, from, component } = chain.path[0].clue;
  // Most tests do without an add-on, such as the cluster's DNS.
  const duties = dutiesOf(index, component);
  const isAddOn = duties?.reach === "cluster" && !duties.explains.includes("cluster-not-up");
  if (reach === "pod" || isAddOn) return undefined;
  return { reach, from: from ?? Infinity, to: Math.max(...cluesOf(chain).map(({ until }) => until ?? 0)) };
}

function leadInProwsPod({ shows, reach }: Clue, { attempt }: Scope): string {
  const inInit = /Init container/.test(attempt.message) && reach === "pod" && shows !== "sandbox-failed";
  return inInit ? "Prow's pod is stuck at init: " : "Prow's own pod: ";
}

/** Whoever defines a pod, or deletes what it needs, has the first look at a fault that struck it alone. */
function ownerOf(clue: Clue, [pod]: Clue["pods"], { clues, focus }: Scores): Owner | undefined {
  const { signature, role, reach, fields, origin } = clue;
  // Tests make their own requests and pods, but not those of the cluster's components.
  if (signature?.owner) return signature.owner === "test" && reach !== signature.reach ? undefined : signature.owner;
  if (origin === "absence") return /\.test$|^kubectl$/.test(fields.client ?? "") ? "test" : undefined;
  if (role !== "cause" || reach !== "pod" || !pod) return undefined;
  if (isSystemNamespace(pod.namespace)) return "infrastructure";
  const hitsOthers = (other: Clue): boolean =>
    other.signature === signature && other.pods.some((one) => !focus.pods.has(one));
  return clues.some(hitsOthers) ? undefined : "test";
}
