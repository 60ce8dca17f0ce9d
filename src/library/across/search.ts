import type { AcrossOptions, SearchAcross, SearchedRun } from "../../model/across";
import { messageOf } from "../../model/format";
import type { Rate } from "../../model/history";
import type { RunSource, RunSummary } from "../../model/remote";
import type { TextQuery } from "../../model/search";
import { commitsBetween, onlyPullOf, rateOfCounts } from "../history/trend";
import { pageOfRuns } from "../runPages";
import type { Services } from "../services";
import { isRed } from "./causeGroups";
import { withSurvey } from "./survey";

const BUDGET_BYTES = 100 << 20;
const DEFAULT_RUNS = 20;

/** Searches all the text of a job's last runs, those that passed included. */
export async function searchRuns(
  services: Services,
  source: RunSource,
  query: TextQuery,
  { limit = DEFAULT_RUNS, ...options }: AcrossOptions & { limit?: number },
): Promise<SearchAcross> {
  checkPattern(query);
  return withSurvey(services, options, BUDGET_BYTES, async (survey) => {
    const page = await pageOfRuns(services, source, { limit, before: null, signal: survey.signal });
    survey.warn(...page.warnings);
    const runs = await Promise.all(
      page.runs.map(async (summary): Promise<SearchedRun> => {
        const { run, state, result, started } = summary;
        const matches = state === "running" || state === "unknown" ? null : await survey.matchesIn(summary, query);
        const facts = { job: run.job, id: run.id, result, run, state, started };
        return { ...facts, count: 0, first: null, ...matches, searched: matches !== null };
      }),
    );
    return {
      source,
      query,
      runs,
      inFailed: rateIn(runs.filter(isRed)),
      inPassed: rateIn(runs.filter(({ state }) => state === "passed")),
      first: firstWithMatch(runs, page.runs),
      ...survey.coverage(),
    };
  });
}

/** A pattern that cannot work is refused before anything is downloaded. */
function checkPattern({ pattern, regex }: TextQuery): void {
  if (pattern === "") throw new Error("There is nothing to search for.");
  try {
    if (regex) new RegExp(pattern);
  } catch (error) {
    throw new Error(`${messageOf(error)}. Fix the pattern, or search for it as plain text.`, { cause: error });
  }
}

function rateIn(runs: SearchedRun[]): Rate {
  return rateOfCounts(runs.filter(({ count }) => count > 0).length, runs.filter(({ searched }) => searched).length);
}

function firstWithMatch(runs: SearchedRun[], summaries: RunSummary[]): SearchAcross["first"] {
  const at = runs.findLastIndex(({ count }) => count > 0);
  const run = summaries[at];
  if (run === undefined) return null;
  const before = summaries.find((_, position) => position > at && runs[position]?.searched) ?? null;
  const isOnePulls = onlyPullOf(runs.filter(({ count }) => count > 0)) !== null;
  return { run, before, commits: before && !isOnePulls ? commitsBetween(before, run) : [] };
}
