import type { RunIndex } from "../../indexing/runIndex";
import type { Cause, Confidence } from "../../model/answers";
import { getOrAdd } from "../../model/collections";
import type { Failure } from "../../model/failure";
import { overlap } from "../../model/windows";
import { memoize } from "../memo";
import type { Finding } from "./finding";
import { investigate, MAX_INVESTIGATED } from "./investigate";
import type { InBaseline } from "../ranking/focus";
import { podsNamed } from "../entities";

const CONFIDENCE_RANK: Record<Confidence, number> = { high: 2, medium: 1, low: 0 };

interface Group {
  best: Finding;
  explains: number[];
  /** It is the first choice for at least one failure. */
  leads: boolean;
  flaky: boolean;
}

/** The run's likely causes, best first. Failures with one root are one cause. */
export async function findCauses(index: RunIndex, inBaseline?: InBaseline): Promise<Cause[]> {
  if (index.info.result === "SUCCESS") return [];
  return inBaseline ? rankCauses(index, inBaseline) : causesAlone(index);
}

const causesAlone = memoize((index: RunIndex) => index.remembered("causes", () => rankCauses(index, undefined)));

async function rankCauses(index: RunIndex, inBaseline: InBaseline | undefined): Promise<Cause[]> {
  const groups = new Map<string, Group>();
  for (const [position, failure] of index.failures.entries()) {
    const findings =
      position < MAX_INVESTIGATED
        ? (await investigate(index, failure, failure.attempts[0], inBaseline)).findings
        : outageDuring(index, failure, groups.values());
    findings.forEach((finding, rank) => {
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
  }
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
function outageDuring(index: RunIndex, { attempts: [attempt] }: Failure, groups: Iterable<Group>): Finding[] {
  const { window, named } = attempt;
  const nodes = podsNamed(index, named, window?.to ?? null).map(({ node }) => node);
  const sure = [...groups].filter(({ best, explains }) => best.cause.confidence === "high" && explains.length > 1);
  return sure
    .map(({ best }) => best)
    .filter(
      ({ outage, cause }) =>
        outage && window && overlap(outage, window) && (outage.reach === "cluster" || nodes.includes(cause.node)),
    )
    .slice(0, 1);
}
