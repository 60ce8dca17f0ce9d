import type { RunIndex } from "../../indexing/runIndex";
import type { Cause, Confidence } from "../../model/answers";
import { getOrAdd } from "../../model/collections";
import type { Failure } from "../../model/failure";
import { overlap } from "../../model/windows";
import { memoize } from "../memo";
import type { Finding } from "./finding";
import { investigate } from "./investigate";
import type { InBaseline } from "./relevance";
import { scopeOf } from "./scope";

/** Each look at a failure searches its nodes' logs. When hundreds fail, the first ones show why. */
export const ALWAYS_INVESTIGATED = 25;
export const MAX_INVESTIGATED = 100;
const CONFIDENCE_RANK: Record<Confidence, number> = { high: 2, medium: 1, low: 0 };

interface Group {
  best: Finding;
  explains: number[];
  /** It is the first choice for at least one failure. */
  leads: boolean;
  flaky: boolean;
}

/** The run's likely causes, best first. Failures with one root are one cause. */
export function findCauses(index: RunIndex, inBaseline?: InBaseline): Cause[] {
  if (index.info.result === "SUCCESS") return [];
  return inBaseline ? rankCauses(index, inBaseline) : causesAlone(index);
}

const causesAlone = memoize((index: RunIndex): Cause[] => rankCauses(index, undefined));

function rankCauses(index: RunIndex, inBaseline: InBaseline | undefined): Cause[] {
  const groups = new Map<string, Group>();
  let investigated = 0;
  const findingsOf = (failure: Failure): Finding[] => {
    const outage = investigated < ALWAYS_INVESTIGATED ? undefined : outageDuring(index, failure, groups.values());
    if (outage) return [outage];
    return investigated++ < MAX_INVESTIGATED
      ? investigate(index, failure, failure.attempts[0], inBaseline).findings
      : [];
  };
  index.failures.forEach((failure, position) => {
    findingsOf(failure).forEach((finding, rank) => {
      const group = getOrAdd(groups, finding.key, (): Group => ({
        best: finding,
        explains: [],
        leads: false,
        flaky: true,
      }));
      if (finding.score > group.best.score) group.best = finding;
      group.explains.push(position);
      group.leads ||= rank === 0;
      group.flaky &&= failure.flaky;
    });
  });
  return [...groups.values()]
    .sort(
      (a, b) =>
        Number(b.leads) - Number(a.leads) ||
        Number(a.flaky) - Number(b.flaky) ||
        CONFIDENCE_RANK[b.best.cause.confidence] - CONFIDENCE_RANK[a.best.cause.confidence] ||
        b.explains.length - a.explains.length ||
        b.best.score - a.best.score,
    )
    .map(({ best, explains }) => ({ ...best.cause, explains }));
}

/** A fault of the cluster, or of this failure's node, that explains other failures surely and lasted into this one. */
function outageDuring(index: RunIndex, failure: Failure, groups: Iterable<Group>): Finding | undefined {
  const { window, nodeWeights, isAssertion } = scopeOf(index, failure, failure.attempts[0]);
  const sure = [...groups].filter(({ best, explains }) => best.cause.confidence === "high" && explains.length > 1);
  return sure
    .map(({ best }) => best)
    .find(({ outage, cause }) => {
      if (!outage || isAssertion || !overlap(outage, window)) return false;
      return outage.reach === "cluster" || nodeWeights.has(cause.node ?? "");
    });
}
