import { profileOf } from "../../src/analysis/compare/profile";
import { triage } from "../../src/analysis/triage";
import { isProblem } from "../../src/model/levels";
import { causeLines, holdsCause, isOwnFault, isRight, judge } from "../support/truth";
import { healthyRunOf } from "./robustness";
import { failuresOf, nameOf, open, type Scoring } from "./scoring";

/** Compares each run with itself, and each failure with the healthy run of its set. */
export async function scoreComparison(scoring: Scoring): Promise<void> {
  const { report } = scoring;
  for (const run of scoring.runs) {
    const index = await open(run.root, scoring);
    const own = (await triage(index, { baseline: await profileOf(index, run.name) })).comparison;
    const isSame = own?.newErrors.length === 0 && own.changes.length === 0;
    report.check("against itself, nothing is new or changed", isSame, nameOf(run));

    const healthy = healthyRunOf(run.set);
    if (!healthy) continue;
    const answer = await triage(index, { baseline: await profileOf(await open(healthy.root, scoring), healthy.name) });
    for (const truth of failuresOf(run)) {
      const verdict = judge(run.root, truth, answer);
      const detail = `${nameOf(run)}: ${JSON.stringify(verdict.faults)}`;
      report.check("the first cause is right against the healthy run", isRight(verdict), detail, 0.95);
      // A cause that logs no error or warning cannot be among the new ones.
      const isLoud = causeLines(truth).some(({ file, line }) => isProblem(index.entryAt(file, line)?.level ?? null));
      if (!isLoud || isOwnFault(truth)) continue;
      const isListed = holdsCause(run.root, truth, answer.comparison?.newErrors.slice(0, 5) ?? []);
      report.check("a cause line is in the first five new errors", isListed, nameOf(run));
    }
  }
}
