import { ReportReader } from "../../engine/reportReader";
import type { History, HistoryOptions, HistoryRun, Twin } from "../../model/history";
import type { RunSource } from "../../model/remote";
import { mapInParallel } from "../../prow/parallel";
import { pageOfRuns } from "../runPages";
import type { Services } from "../services";
import { groupFailures } from "./groups";
import { OneTest } from "./oneTest";
import { testResultsOf } from "./testResults";
import { isBad, rateOf, trendOf } from "./trend";

const DEFAULT_RUNS = 100;

/** How a job or one of its tests has fared, from metadata and JUnit alone. */
export async function historyOf(services: Services, source: RunSource, options: HistoryOptions): Promise<History> {
  const progress = { done: 0, total: 0 };
  const report = (done: number, total: number): void => {
    progress.done += done;
    progress.total += total;
    options.onProgress?.(progress.done, progress.total);
  };
  const history = await readHistory(services, source, options, report);
  if (options.twin === undefined) return history;
  const second = await readHistory(services, options.twin, { ...options, test: history.test ?? undefined }, report);
  return { ...history, twin: compareWithTwin(history, second) };
}

async function readHistory(
  services: Services,
  source: RunSource,
  { test, limit = DEFAULT_RUNS, signal }: HistoryOptions,
  report: (done: number, total: number) => void,
): Promise<History> {
  const page = await pageOfRuns(services, source, { limit, before: null, signal });
  const oneTest = test ? new OneTest(test) : null;
  const warnings: string[] = [];
  report(0, page.runs.length);

  const reader = new ReportReader(services.distDir);
  const jobRuns = await mapInParallel(page.runs, async (summary): Promise<HistoryRun> => {
    const outcome = summary.state === "passed" || summary.state === "failed" ? summary.state : "not-counted";
    // Only the history of one test needs to know what ran in a run that passed.
    const needsReports = outcome === "failed" || (outcome === "passed" && oneTest !== null);
    const results = needsReports ? await testResultsOf(services, reader, summary, warnings, signal) : null;
    if (results) oneTest?.note(summary.run, results);
    report(1, 0);
    return { ...summary, outcome, failures: results?.failures ?? [] };
  }).finally(() => reader.close());

  const name = oneTest?.choose() ?? null;
  const runs = oneTest ? oneTest.narrow(jobRuns, name) : jobRuns;
  if (oneTest && name === null) warnings.push(`No test named like ${JSON.stringify(test)} ran in these runs.`);
  const groups = groupFailures(runs);
  return {
    source,
    test: name ?? test ?? null,
    runs,
    overall: rateOf(runs),
    ...trendOf(runs),
    groups,
    twin: null,
    warnings,
  };
}

function compareWithTwin(first: History, second: History): Twin {
  const templates = new Set(first.groups.map(({ template }) => template));
  const shared = second.groups.filter(({ template }) => templates.has(template));
  const sharedTemplates = new Set(shared.map(({ template }) => template));
  const firstBad = first.runs.findIndex(({ run }) => run.id === first.onset?.firstBad.run.id);
  const bad = first.runs.slice(0, firstBad < 0 ? undefined : firstBad + 1).filter(isBad);
  const alike = bad.filter(({ failures }) => failures.some(({ template }) => sharedTemplates.has(template)));
  return { history: second, shared, failsTheSameWay: alike.length > 0 && alike.length * 2 >= bad.length };
}
