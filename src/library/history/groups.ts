import { getOrAdd } from "../../model/collections";
import type { FailureGroup, HistoryRun } from "../../model/history";

/** Groups failures by their masked reason, the group with the most runs first. */
export function groupFailures(runs: readonly HistoryRun[]): FailureGroup[] {
  const groups = new Map<string, { example: string; tests: Map<string, number>; runIds: Set<string> }>();
  for (const { run, failures } of runs) {
    for (const { template, reason, test } of failures) {
      const group = getOrAdd(groups, template, () => ({ example: reason, tests: new Map(), runIds: new Set() }));
      group.tests.set(test, (group.tests.get(test) ?? 0) + 1);
      group.runIds.add(run.id);
    }
  }
  return [...groups]
    .map(([template, { example, tests, runIds }]) => ({
      template,
      example,
      tests: [...tests].sort(([, a], [, b]) => b - a).map(([test]) => test),
      runIds: [...runIds],
    }))
    .sort((a, b) => b.runIds.length - a.runIds.length);
}
