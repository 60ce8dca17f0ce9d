// Most Prow runs hold fewer files than a recording does.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { triage } from "../../src/analysis/triage";
import { isOwnFault, judge } from "../support/truth";
import { filesOf } from "./disturb";
import { failuresOf, nameOf, open, type Scoring } from "./scoring";

const KEPT: Record<string, (file: string) => boolean> = {
  "without the dumps of objects": (file) => !/^artifacts\/[^/]*\.json$/.test(file),
  "with only the build log and JUnit": (file) => !file.startsWith("artifacts/") || file.endsWith(".xml"),
};

/** Whether the first title still names the fault. The labelled lines may be gone, so only the title is judged. */
export async function scorePartial({ runs, catalogue, report }: Scoring): Promise<void> {
  for (const run of runs) {
    const faults = failuresOf(run).filter((truth) => !isOwnFault(truth));
    for (const [name, isKept] of faults.length > 0 ? Object.entries(KEPT) : []) {
      const scratch = mkdtempSync(join(tmpdir(), "prowlens-score-"));
      try {
        const copy = join(scratch, run.name);
        for (const file of filesOf(run.root).filter(isKept)) cpSync(join(run.root, file), join(copy, file));
        const answer = await triage(await open(copy, { catalogue, cacheDir: join(scratch, "cache") }));
        for (const truth of faults) {
          const { cause, faults: wrong } = judge(run.root, truth, answer);
          const isNamed = cause !== undefined && wrong.title === undefined;
          // Many a fault leaves no trace in what is left, so there is no target.
          report.count(`${name}, the title names the fault`, isNamed, 0);
          if (cause?.confidence === "high")
            report.check(`${name}, a title of high confidence does`, isNamed, `${nameOf(run)}: ${cause.title}`, 0.95);
        }
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    }
  }
}
