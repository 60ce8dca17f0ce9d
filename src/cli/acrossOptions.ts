import type { Option } from "commander";
import type { AcrossOptions } from "../model/across";
import { formatBytes } from "../model/format";
import { interrupted } from "./exit";
import { type AnalysisOptions, budgetOption } from "./options";
import { showProgress } from "./terminal";
import { signatureFiles } from "./withRun";

export function budgetOfEachRun(defaultMiB: number): Option {
  const option = budgetOption();
  option.description = `the most to download of each run, besides its build log and JUnit (default: ${defaultMiB})`;
  return option;
}

export function acrossOptions({ budget, signatures = [] }: AnalysisOptions): AcrossOptions {
  return {
    budgetBytes: budget,
    signatureFiles: signatureFiles(signatures),
    signal: interrupted,
    onProgress: ({ doneRuns, totalRuns, bytes }) =>
      showProgress(`Reading ${doneRuns} of ${totalRuns} runs, ${formatBytes(bytes)} fetched`),
  };
}
