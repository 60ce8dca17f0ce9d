// Each fault as if it were new: the strict check without the signature that names it, and with all the others.
import { join } from "node:path";
import { triage } from "../../src/analysis/triage";
import { compileCatalogue } from "../../src/signatures/compile";
import { builtInSignatures } from "../support/catalogue";
import { isRight, judge } from "../support/truth";
import { type Judged, printVerdicts } from "./causes";
import { failuresOf, open, type Scoring } from "./scoring";

export async function scoreUnknown(scoring: Scoring): Promise<void> {
  const { runs, report, catalogue, cacheDir } = scoring;
  const judged: Judged[] = [];
  for (const run of runs) {
    const known = await triage(await open(run.root, scoring));
    for (const truth of failuresOf(run)) {
      const signature = catalogue.get(judge(run.root, truth, known).cause?.signature ?? "");
      // One without patterns only words what a detector infers.
      if (!signature?.patterns.length) continue;
      const without = compileCatalogue(builtInSignatures().filter(({ id }) => id !== signature.id));
      const answer = await triage(await open(run.root, { catalogue: without, cacheDir: join(cacheDir, "unknown") }));
      judged.push({ run, truth, ...judge(run.root, truth, answer) });
    }
  }
  printVerdicts("Without the signature that names the fault: title, node, root line, no decoy", judged);
  for (const one of judged) {
    report.count("without its own signature, the first cause is right", isRight(one), 0.85);
    if (one.cause?.confidence === "high") report.count("and then a cause of high confidence is right", isRight(one));
  }
}
