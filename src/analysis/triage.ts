import type { RunIndex } from "../indexing/runIndex";
import type { Triage } from "../model/answers";
import { findCauses, type InBaseline } from "./causes/causes";
import { type AbsentFile, missingFrom } from "./causes/missing";
import { summariseFailure, summariseFile } from "./summaries";

export interface TriageOptions {
  /** Files of the run that a fetch left out. */
  absentFiles?: readonly AbsentFile[];
  inBaseline?: InBaseline;
}

export function triage(index: RunIndex, { absentFiles = [], inBaseline }: TriageOptions = {}): Triage {
  const causes = findCauses(index, inBaseline);
  return {
    run: index.info,
    failures: index.failures.map((failure) => summariseFailure(index, failure)),
    causes,
    files: index.files.map(summariseFile),
    skipped: [...index.skipped],
    missing: missingFrom(index, causes, absentFiles),
    notes: [...index.notes],
    comparison: null,
  };
}
