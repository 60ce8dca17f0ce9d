import { join } from "node:path";
import { triage } from "../../src/analysis/triage";
import type { Confidence } from "../../src/model/answers";
import type { CorpusRun } from "../support/corpus";
import { isRight, judge, placeOf, type Truth, type Verdict } from "../support/truth";
import { catalogueWithoutCauses, nameOf, open, type Scoring } from "./scoring";

export interface Judged extends Verdict {
  run: CorpusRun;
  truth: Truth;
}

const CONFIDENCES: Confidence[] = ["high", "medium", "low"];

/** The strict check of every label. */
export async function judgeRuns(scoring: Omit<Scoring, "report">): Promise<Judged[]> {
  const judged: Judged[] = [];
  for (const run of scoring.runs) {
    const answer = await triage(await open(run.root, scoring));
    judged.push(...run.labels.map((truth) => ({ run, truth, ...judge(run.root, truth, answer) })));
  }
  return judged;
}

/** The same with the `cause` signatures switched off, where only the root line counts. */
export async function judgeRoots({ runs, cacheDir }: Pick<Scoring, "runs" | "cacheDir">): Promise<Judged[]> {
  const judged = await judgeRuns({ runs, catalogue: catalogueWithoutCauses(), cacheDir: join(cacheDir, "bare") });
  return judged.map(({ faults: { cause, root }, ...rest }) => ({
    ...rest,
    faults: { ...(cause && { cause }), ...(root && { root }) },
  }));
}

export async function scoreCauses(scoring: Scoring): Promise<void> {
  const { report } = scoring;
  const judged = await judgeRuns(scoring);
  printVerdicts("First cause: title, node, root line, no decoy", judged);
  for (const one of judged) {
    if (one.truth.symptom) report.count("the first cause is right", isRight(one), 0.95);
    else report.count("a healthy run has no cause", isRight(one));
    if (one.cause?.confidence === "high") report.count("a cause of high confidence is right", isRight(one));
  }
}

export async function scoreRoots(scoring: Scoring): Promise<void> {
  const judged = await judgeRoots(scoring);
  printVerdicts("Without the cause signatures: root line", judged);
  for (const one of judged.filter(({ truth }) => truth.symptom)) {
    scoring.report.count("without the cause signatures, the root line is right", isRight(one), 0.8);
  }
}

export function printVerdicts(heading: string, judged: Judged[]): void {
  console.log(`\n${heading}\n`);
  judged.filter((one) => !isRight(one)).forEach(printMiss);
  const sets = [...new Set(judged.map(({ run }) => run.set))];
  const rows = [
    ["set", "right", ...CONFIDENCES.map((level) => `wrong, ${level}`), "no cause", "healthy, quiet"],
    ...sets.map((set) => [set, ...tally(judged.filter(({ run }) => run.set === set))]),
    ["all", ...tally(judged)],
  ];
  for (const [name = "", ...cells] of rows) {
    console.log(name.padEnd(14) + cells.map((cell) => cell.padStart(16)).join(""));
  }
}

function tally(judged: Judged[]): string[] {
  const outOf = (some: Judged[], test: (one: Judged) => boolean) => `${some.filter(test).length} of ${some.length}`;
  const failures = judged.filter(({ truth }) => truth.symptom);
  const healthy = judged.filter(({ truth }) => !truth.symptom);
  const claimed = (level: Confidence) => judged.filter(({ cause }) => cause?.confidence === level);
  return [
    outOf(failures, isRight),
    ...CONFIDENCES.map((level) => outOf(claimed(level), (one) => !isRight(one))),
    String(failures.filter((one) => !one.cause && !isRight(one)).length),
    outOf(healthy, isRight),
  ];
}

function printMiss({ run, truth, cause, faults }: Judged): void {
  const row = (name: string, text: string) => console.log(`      ${name.padEnd(6)} ${text}`);
  console.log(`miss  ${nameOf(run)}: ${truth.fault}`);
  if (cause) {
    const [root] = cause.evidence;
    row("got", `${cause.title} (${cause.confidence}, ${cause.signature ?? "no signature"})`);
    row("at", `${placeOf(root)}  ${root?.text.slice(0, 200) ?? ""}`);
  } else row("wanted", placeOf(truth.bestCause));
  for (const [part, fault] of Object.entries(faults)) row(part, fault);
  console.log();
}
