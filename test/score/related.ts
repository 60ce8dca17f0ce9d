import { related } from "../../src/analysis/related/related";
import { triage } from "../../src/analysis/triage";
import { holdsCause, isOwnFault, judge, lineMatcher, placeOf } from "../support/truth";
import { nameOf, open, type Scoring } from "./scoring";

/** Whether the lines that an expert would jump to are on offer. */
export async function scoreRelated(scoring: Scoring): Promise<void> {
  const { report } = scoring;
  for (const run of scoring.runs) {
    const index = await open(run.root, scoring);
    const answer = await triage(index);
    const matches = lineMatcher(run.root);
    for (const truth of run.labels) {
      for (const { from, to } of truth.links) {
        const isFound = (await related(index, from.file, from.line)).slice(0, 10).some((place) => matches(place, to));
        const detail = `${nameOf(run)} ${placeOf(from)} -> ${placeOf(to)}`;
        report.check("links among the first ten related", isFound, detail, 0.9);
      }
      const { symptom, bestCause } = truth;
      if (!symptom || !bestCause || isOwnFault(truth)) continue;
      const evidence = judge(run.root, truth, answer).cause?.evidence ?? [];
      const hasBest = evidence.some((place) => matches(place, bestCause));
      report.check("bestCause is in the evidence", hasBest, nameOf(run), 0.9);
      const isOffered = holdsCause(run.root, truth, (await related(index, symptom.file, symptom.line)).slice(0, 5));
      report.check("a cause line is in the failure's first five related", isOffered, nameOf(run));
    }
  }
}
