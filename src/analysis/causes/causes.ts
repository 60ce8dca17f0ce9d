import type { RunIndex } from "../../indexing/runIndex";
import type { Cause, Confidence } from "../../model/answers";

import { type Finding, investigate } from "./investigate";
import type { InBaseline } from "./relevance";

export type { InBaseline };

/** When hundreds of tests fail, the first ones show why. The others are looked into when their lens is. */
export const MAX_INVESTIGATED = 200;
const CONFIDENCE_RANK: Record<Confidence, number> = { high: 2, medium: 1, low: 0 };

/** The run's likely causes, best first. Failures with one root are one cause. */
export function findCauses(index: RunIndex, inBaseline?: InBaseline): Cause[] {
  if (index.info.result === "SUCCESS") return [];
  const groups = new Map<string, { best: Finding; explains: number[]; leads: boolean; flaky: boolean }>();
  index.failures.slice(0, MAX_INVESTIGATED).forEach((failure, position) => {
    const [attempt] = failure.attempts;
    const { findings } = investigate(index, failure, attempt, inBaseline);
    findings.forEach((finding, rank) => {
      const group = groups.get(finding.key) ?? { best: finding, explains: [], leads: false, flaky: true };
      groups.set(finding.key, group);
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
