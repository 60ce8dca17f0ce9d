import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { triage } from "../../src/analysis/triage";
import type { Cause } from "../../src/model/answers";
import { type CorpusRun, corpusRuns } from "../support/corpus";
import { isRight, judge, type Truth, type Verdict } from "../support/truth";
import { DISTURBANCES, type Disturbed } from "./disturb";
import { failuresOf, nameOf, open, type Scoring } from "./scoring";

/** Whether a right answer stays right in a changed copy of its run. */
export async function scoreRobustness(scoring: Scoring): Promise<void> {
  for (const run of scoring.runs) {
    const answer = await triage(await open(run.root, scoring));
    for (const truth of failuresOf(run).filter((truth) => isRight(judge(run.root, truth, answer)))) {
      for (const [name, disturb] of Object.entries(DISTURBANCES)) {
        const verdict = await judgeDisturbed(run, truth, disturb, scoring);
        if (!verdict) continue;
        const detail = `${nameOf(run)}: ${JSON.stringify(verdict.faults)}`;
        scoring.report.check(`a right first cause holds with ${name}`, isRight(verdict), detail);
      }
    }
  }
}

export const healthyRunOf = (set: string) => corpusRuns([set]).find((run) => failuresOf(run).length === 0);

async function judgeDisturbed(
  run: CorpusRun,
  truth: Truth,
  disturb: (typeof DISTURBANCES)[string],
  { catalogue }: Scoring,
): Promise<Verdict | null> {
  const scratch = mkdtempSync(join(tmpdir(), "prowlens-score-"));
  try {
    const copy = join(scratch, run.name);
    const disturbed = disturb(run.root, copy, truth, healthyRunOf(run.set)?.root);
    if (!disturbed) return null;
    const { failures, causes } = await triage(await open(copy, { catalogue, cacheDir: join(scratch, "cache") }));
    return judge(run.root, truth, { failures, causes: causes.map((cause) => asInOriginal(cause, disturbed)) });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function asInOriginal(cause: Cause, disturbed: Disturbed): Cause {
  return {
    ...cause,
    node: cause.node && disturbed.originalNode(cause.node),
    evidence: cause.evidence.map((place) => ({ ...place, ...disturbed.original(place) })),
  };
}
