// What a failure's words show, whatever harness wrote them.
import { anyOf } from "../../failures/anyOf";
import { withBytesAsText } from "../../failures/words/plain";
import type { RunIndex } from "../../indexing/runIndex";
import type { Attempt } from "../../model/failure";
import type { Condition, SignatureMatch } from "../../model/signature";
import { ownerOfAddress } from "../clues/addresses";
import { valuesOf } from "../entities";
import type { FailedAttempt } from "./failurePlace";

const MAX_SEARCHED_LENGTH = 2000;
const OBJECT_DUMP =
  /<[*[\]]*v1\.\w+(?:List)?[ >|][^\n]*\n\s+(?:metadata|TypeMeta|ObjectMeta|apiVersion)|&?\w+\{ObjectMeta:|"metadata":\{"name"/;
export const CANNOT_CONNECT = anyOf(
  /[Cc]onnection (?:refused|reset|(?:to \S+ )?timed out)|[Nn]o route to host|i\/o timeout|download timed out|unreachable|dial tcp/,
  /(?:[Cc]an(?:'t| ?not)|(?:[Ff]ailed|[Uu]nable) to|[Cc]ould(?:n't| not)) (?:connect|ping|reach (?!(?:\w+ ){0,2}(?:[Ss]uccess|state|status|phase|[Rr]eady|[Rr]unning|condition)))/,
  // What the test tried says so too, though the client only exits.
  /(?<!=\w+):\/\/(?:[\d[]|localhost)|\b(?:[Cc]onnectivity|reachability|dialing)\b|\b(?:curl|wget|nc|ping) -/,
);
export const AWAITS_DELETION = anyOf(
  /(?<!not )\bto (?:not be found|disappear|be (?:\w+ )?(?:deleted|removed|gone|not found))|still exists\b/,
  /(?:(?:was|were|is) not (?:fully )?|should be )deleted|not removed from the system|\b(?:observe|for|confirm) (?:\S+ ){0,2}deletion/,
  /\bwait(?:ing)? for (?:\S+ ){1,3}(?:gone|disappear)\b/,
);
/** The e2e framework looks at the nodes after every test, whatever that did. */
const CHECKS_NODES = /^(?:All nodes should be ready after test|checking for ready nodes)/;
/** The e2e framework stops a wait when the API server refuses its call, whatever it saw before. */
export const LAST_CALL_REFUSED = /Unexpected final error while .{0,300}(?:is forbidden|Unauthorized)/;
export const RAN_OUT = /(?<!--\w*-?)timed? ?out(?!=)|deadline exceeded|would exceed context deadline/i;
/** Many a test words its own wait: what did not happen in a time, never did, or what it was waiting for. */
const WAITED = [
  RAN_OUT,
  /\bexpected .{1,200} within [\d.]+[hms]/i,
  /(?:\bnot|n't|\bcannot|\b(?:failed|unable) to) .*\b(?:within|in|after) (?:[\d.]+(?:[hms]| sec| min)|(?:the )?time\b)/i,
  /\bnever (?:\w+ed|became|had|got|saw|went)\b|\b(?:fail(?:ed|ure)?|error|unable|gave up) (?:\w+ )?a?wait(?:ing)? (?:\S+ )?(?:for|until|on)\b|failed to (?:observe|see)|\b(?:was|were) not (?:ready|running)\b/i,
];
const DIED = anyOf(
  /phase:? "?Failed|(?<!equal\s+<v1\.)PodPhase>: Failed|[Pp]od (?:.*failed with|\S+ is Failed)|ran to completion/,
  /exit code|number of restarts|restart count|has restarted|is terminated|container not running/,
);
const SHOWN_BY: [RegExp, Condition][] = [
  [DIED, "container-died"],
  ...WAITED.map((words): [RegExp, Condition] => [words, "wait-timed-out"]),
  [
    /^(?:failed to|error|unable to) (?:creat|get|list|updat|patch|delet)\w* .*(?:deadline exceeded|Timeout)/i,
    "api-failed",
  ],
  [/not found|could not find the requested resource|was deleted|being terminated/, "object-missing"],
  [/\b(?:not ready|no ready, schedulable) nodes|\bnode \S+ (?:is not ready|failed to enter Ready)/i, "node-not-ready"],
  [CHECKS_NODES, "node-not-ready"],
  [/no ready, schedulable nodes/, "pod-unscheduled"],
  [CANNOT_CONNECT, "connection-failed"],
];
const GIVES_NO_REASON = /^(?:(?:unable|failed) to|could(?:n't| not)) [^:]*$/i;
/** The API server passes these on to the pod's kubelet, and that to its runtime. */
const POD_STREAM = /\/pods\/[^/\s]+\/(?:exec|attach|portforward|log)\b|[Ff]ailed to get logs from /;
/** A request to the API server that got no answer. A path that it only passes on fails for the other end's reasons. */
const API_CALL =
  /\b(?:Get|Post|Put|Patch|Delete) \\*"?https:\/\/[^/\s]+\/api(?:s\/|\?|\/v1\/(?=namespaces|nodes|pods|persistentvolumes))(?!\S*\/(?:proxy|exec|log)\b)\S+: /;

/**
 * What a test complains of: its message, and what it was doing if that only says that it failed. The addresses and
 * states in a dump of an object are no part of it, nor is the server that every kubectl command is given.
 */
export function wordsOf({ message, isWrapper, doing }: Attempt): string {
  const [stated = ""] = withBytesAsText(message).slice(0, MAX_SEARCHED_LENGTH).split(OBJECT_DUMP, 1);
  return (isWrapper && doing ? `${stated}\n${doing}` : stated).replace(/--server=\S+/g, "");
}

/** It failed for want of a node or of the API server, so what became of its own pods and objects is beside the point. */
export function ignoresOwnPods(conditions: ReadonlySet<string>, attempt: Attempt): boolean {
  // A command in a pod reaches the API server through that pod's node.
  const isOfMore = conditions.has("wait-timed-out") || conditions.has("container-died");
  const isRefused = LAST_CALL_REFUSED.test(attempt.message);
  return CHECKS_NODES.test(wordsOf(attempt)) || isRefused || (conditions.has("api-unreachable") && !isOfMore);
}

/** Its conditions, and the id of its signature. */
export function shownBy(
  index: RunIndex,
  { failure, attempt }: FailedAttempt,
  own: SignatureMatch | undefined,
): Set<string> {
  const message = wordsOf(attempt);
  const conditions = new Set<string>(SHOWN_BY.flatMap(([words, condition]) => (words.test(message) ? condition : [])));
  if (own) conditions.add(own.signature.id).add(own.signature.shows ?? "test-failed");
  // A test that tries again and again logs each error, and fails with only the outcome.
  const isOutcome = attempt.isWrapper || (own ? own.signature.role === "symptom" : GIVES_NO_REASON.test(message));
  const met = isOutcome && attempt.doing ? index.catalogue.match(attempt.doing, null)?.signature : undefined;
  if (met?.shows && (met.role === "cause" || met.role === "symptom")) conditions.add(met.id).add(met.shows);
  // The exit code is then that of a client, which ran beside the container's own command, unless it was killed.
  if (conditions.has("connection-failed") && / exec /.test(message) && !/code 137/.test(message))
    conditions.delete("container-died");
  if (POD_STREAM.test(message)) conditions.add("exec-failed").add("kubelet-unreachable");
  if (failure.kind === "step" && /\b(up|create|validate|deploy)/i.test(failure.test)) conditions.add("cluster-not-up");
  const isApiServers = (address: string): boolean =>
    message.includes(address) && ownerOfAddress(index, address, attempt.at.time).apiServer;
  if (API_CALL.test(message) || valuesOf(attempt.named, "address").some(isApiServers)) {
    conditions.delete("connection-failed");
    // The test withdrew the call itself.
    if (/": context canceled/.test(message)) return conditions;
    const isRefused = /refused|no route|reset|EOF|connection lost/.test(message);
    conditions.add(isRefused ? "api-unreachable" : "api-failed");
    // A wait that the refusal cut short did not run out, whatever else held it up.
    if (isRefused && !RAN_OUT.test(message)) conditions.delete("wait-timed-out");
  }
  return conditions;
}
