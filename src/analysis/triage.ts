import type { RunIndex } from "../indexing/runIndex";
import type { Cause, Triage } from "../model/answers";
import type { Comparison, RunProfile } from "../model/comparison";
import { findCauses } from "./causes/causes";
import { MAX_INVESTIGATED } from "./causes/investigate";
import { type AbsentFile, missingFrom } from "./causes/missing";
import { notesOnLimits, unsettledScopes } from "./causes/unsettled";
import { compare } from "./compare/compare";
import { inBaselineOf } from "./compare/standing";
import { withFacts } from "./facts/facts";
import { stackOfFailure } from "./stacks/inCause";
import { summariseFailure, summariseFile } from "./summaries";

export interface TriageOptions {
  /** Files of the run that a fetch left out. */
  absentFiles?: readonly AbsentFile[];
  /** The run to compare with. What it has too ranks lower among the causes, if it passed. */
  baseline?: RunProfile | null;
  /** Spares the search for facts, where nobody will read them. */
  withoutFacts?: boolean;
}

export async function triage(
  index: RunIndex,
  { absentFiles = [], baseline = null, withoutFacts }: TriageOptions = {},
): Promise<Triage> {
  const { causes, comparison } = baseline
    ? await against(index, baseline)
    : { causes: await findCauses(index), comparison: null };
  const unsettled = await unsettledScopes(index, causes);
  return {
    run: index.info,
    failures: index.failures.map((failure, position) => ({
      ...summariseFailure(index, failure),
      stack: position < MAX_INVESTIGATED && !withoutFacts ? stackOfFailure(index, failure) : undefined,
    })),
    causes: withoutFacts ? causes : await withFacts(index, causes, baseline),
    files: index.files.map(summariseFile),
    skipped: [...index.skipped],
    missing: missingFrom(index, causes, unsettled, absentFiles),
    notes: [...index.notes, ...notesOnLimits(index, causes, unsettled)],
    comparison,
  };
}

function against(index: RunIndex, baseline: RunProfile): Promise<{ causes: Cause[]; comparison: Comparison }> {
  const spelled = JSON.stringify(baseline, (_, value: unknown) => (value instanceof Map ? [...value] : value));
  return index.remembered(`against ${spelled}`, async () => {
    const causes = await findCauses(index, await inBaselineOf(index, baseline));
    return { causes, comparison: await compare(index, baseline, causes) };
  });
}
