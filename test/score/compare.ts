import { join } from "node:path";
import { profileOf } from "../../src/analysis/compare/profile";
import { triage } from "../../src/analysis/triage";
import { isProblem } from "../../src/model/levels";
import { faultsOf, holdsCause, open, type Scoring } from "./recorded";
import { causeLines, readTruth } from "./truth";

/** Compares each recorded run with itself, and each failure with the healthy run. */
export async function scoreComparison(folder: string, scoring: Scoring): Promise<void> {
  const { report } = scoring;
  const truths = readTruth(folder);
  const healthy = truths.find(({ symptom }) => symptom === null);
  const baseline = healthy && profileOf(await open(join(folder, healthy.run), scoring), healthy.run);
  for (const truth of truths) {
    const root = join(folder, truth.run);
    const index = await open(root, scoring);
    const own = triage(index, { baseline: profileOf(index, truth.run) }).comparison;
    report.check(
      "against itself, nothing is new or changed",
      own?.newErrors.length === 0 && own.changes.length === 0,
      truth.run,
    );
    if (!baseline || !truth.symptom) continue;

    const { causes, comparison } = triage(index, { baseline });
    const faults = faultsOf(root, truth, causes[0]);
    report.check(
      "first cause holds against the healthy run",
      faults.length === 0,
      `${truth.run}: ${faults.join("; ")}`,
    );
    // A cause that logs no error or warning cannot be among the new ones.
    if (!causeLines(truth).some(({ file, line }) => isProblem(index.entryAt(file, line)?.level ?? null))) continue;
    const firstFive = comparison?.newErrors.slice(0, 5) ?? [];
    report.check("a cause line is in the first five new errors", holdsCause(root, truth, firstFive), truth.run);
  }
}
