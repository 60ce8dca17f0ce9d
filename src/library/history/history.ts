import { ReportReader } from "../../engine/reportReader";
import { formatCount } from "../../model/format";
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
  const warnings = [...page.warnings];
  report(0, page.runs.length);

  const reader = new ReportReader(services.distDir);
  const jobRuns = await mapInParallel(page.runs, async (summary): Promise<HistoryRun> => {
    const outcome = summary.state === "passed" || summary.state === "failed" ? summary.state : "not-counted";
    // Only the history of one test needs to know what ran in a run that passed.
    const needsReports = outcome === "failed" || (outcome === "passed" && oneTest !== null);
    const results = needsReports ? await testResultsOf(services, reader, summary, warnings, signal) : null;
    if (results) oneTest?.note(summary.run, results);
    report(1, 0);
    const reports = results ? (results.hasReports ? "read" : "absent") : needsReports ? "unreadable" : null;
    return { ...summary, outcome, failures: results?.failures ?? [], reports };
  }).finally(() => reader.close());

  const name = oneTest?.choose() ?? null;
  const runs = oneTest ? oneTest.narrow(jobRuns, name) : jobRuns;
  if (oneTest && name === null) warnings.push(whyNotFound(test, runs));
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

/** A run without a readable report says nothing of whether the test ran. */
function whyNotFound(test: string | undefined, runs: readonly HistoryRun[]): string {
  const count = (state: HistoryRun["reports"]): number => runs.filter(({ reports }) => reports === state).length;
  const [name, read] = [JSON.stringify(test), count("read")];
  const gaps = [
    count("absent") > 0 && `JUnit is absent from ${formatCount(count("absent"), "run")}`,
    count("unreadable") > 0 && `JUnit could not be read in ${formatCount(count("unreadable"), "run")}`,
  ].filter(Boolean);
  const found = `No test named like ${name} is in the JUnit of ${formatCount(read, "run")}.`;
  if (gaps.length === 0) return found;
  return `${read > 0 ? `${found} ` : ""}${gaps.join(", and ")}, so whether ${name} ran there is unknown.`;
}

/** The history of one way of failing. A run that failed only in another way is a run without it. */
export function narrowTo(history: History, template: string): History {
  const runs = history.runs.map((run): HistoryRun => {
    if (!isBad(run)) return run;
    const failures = run.failures.filter((failure) => failure.template === template);
    if (failures.length === 0) return { ...run, outcome: run.failures.length > 0 ? "passed" : "not-counted" };
    return { ...run, failures, outcome: failures.every(({ flaky }) => flaky) ? "flaky" : "failed" };
  });
  const groups = history.groups.filter((group) => group.template === template);
  const narrowed = { ...history, template, runs, overall: rateOf(runs), ...trendOf(runs), groups };
  return { ...narrowed, twin: history.twin && compareWithTwin(narrowed, narrowTo(history.twin.history, template)) };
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
