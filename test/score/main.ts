// Measures the answers against a labelled corpus: `npm run score -- <folder>`. See docs/figures.md.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { compileCatalogue } from "../../src/signatures/compile";
import { builtInSignatures } from "../support/catalogue";
import { scoreComparison } from "./compare";
import { scoreHints } from "./hints";
import { scoreKueue } from "./kueue";
import { scoreRecorded } from "./recorded";
import { Report } from "./report";
import { scoreTraces } from "./trace";

async function main(argument: string | undefined): Promise<number> {
  const folder = resolve(process.env.INIT_CWD ?? ".", argument ?? "");
  const recorded = [folder, join(folder, "recorded")].find((path) => existsSync(join(path, "truth.json")));
  if (!argument || !recorded) {
    console.error("Usage: npm run score -- <folder>, where the folder or its recorded/ holds truth.json.");
    return 2;
  }
  const [reports, kueue] = [join(recorded, "..", "reports.jsonl"), join(recorded, "..", "public", "kueue")];
  const scratch = mkdtempSync(join(tmpdir(), "prowlens-score-"));
  const scoring = { report: new Report(), catalogue: compileCatalogue(builtInSignatures()), scratch };
  try {
    await scoreRecorded(recorded, scoring);
    await scoreTraces(recorded, scoring);
    await scoreComparison(recorded, scoring);
    if (existsSync(reports)) scoreHints(reports, scoring);
    if (existsSync(kueue)) await scoreKueue(kueue, scoring);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  console.log(`\nWith ${scoring.catalogue.signatures.length} signatures:`);
  return scoring.report.print() ? 0 : 1;
}

void main(process.argv[2]).then((code) => (process.exitCode = code));
