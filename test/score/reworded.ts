// Other faults in the surroundings of recorded ones: the strict check, once every copy of an error has other words.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { escapeRegExp } from "es-toolkit";
import { parse } from "yaml";
import { triage } from "../../src/analysis/triage";
import { corpusRun } from "../support/corpus";
import { isRight, judge } from "../support/truth";
import { type Judged, printVerdicts } from "./causes";
import { filesOf, read, write } from "./disturb";
import { failuresOf, open, type Scoring } from "./scoring";

interface Fault {
  says: string;
  reason?: string;
  diagnosis: string;
}

interface Base {
  run: [set: string, idEnd: string, kind?: string];
  was: string;
  reason?: string;
  faults: Fault[];
}

export async function judgeReworded({ runs, catalogue }: Pick<Scoring, "runs" | "catalogue">): Promise<Judged[]> {
  const bases: Base[] = parse(readFileSync(resolve(__dirname, "../corpus/reworded.yaml"), "utf8"));
  const judged: Judged[] = [];
  for (const base of bases) {
    const [set, idEnd, kind] = base.run;
    const run = corpusRun(set, idEnd);
    const label = failuresOf(run).find((one) => one.kind === kind);
    if (!label) throw new Error(`Run ${idEnd} has no fault of the kind ${kind}.`);
    for (const fault of runs.some(({ name }) => name === run.name) ? base.faults : []) {
      const scratch = mkdtempSync(join(tmpdir(), "prowlens-score-"));
      try {
        const copy = join(scratch, run.name);
        reword(run.root, copy, base, fault);
        const truth = { ...label, fault: fault.says, diagnosis: fault.diagnosis };
        const answer = await triage(await open(copy, { catalogue, cacheDir: join(scratch, "cache") }));
        judged.push({ run, truth, ...judge(copy, truth, answer) });
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
    }
  }
  return judged;
}

export async function scoreReworded(scoring: Scoring): Promise<void> {
  const { report } = scoring;
  const judged = await judgeReworded(scoring);
  printVerdicts("With another fault's words: title, node, root line, no decoy", judged);
  for (const one of judged) {
    report.count("with another fault's words, the first cause is right", isRight(one), 0.85);
    if (one.cause?.confidence === "high") report.count("and then one of high confidence is right", isRight(one));
  }
}

function reword(source: string, target: string, { was, reason }: Base, fault: Fault): void {
  const pattern = new RegExp(escapeRegExp(was).replaceAll('"', '(\\\\*")'), "g");
  const says = (_: string, quote: unknown) => fault.says.replaceAll('"', () => String(quote));
  let isFound = false;
  for (const file of filesOf(source)) {
    const text = read(source, file);
    const reworded = text.replace(pattern, says);
    isFound ||= reworded !== text;
    write(target, file, reason && fault.reason ? reworded.replaceAll(reason, fault.reason) : reworded);
  }
  if (!isFound) throw new Error(`The run never says: ${was}`);
}
