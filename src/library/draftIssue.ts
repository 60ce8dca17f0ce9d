import { templateOf } from "../engine/paths";
import type { OpenRun } from "../engine/run";
import type { FailureSummary } from "../model/answers";
import { messageOf } from "../model/format";
import type { History } from "../model/history";
import type { Issue } from "../model/issue";
import { keyOfPlace } from "../model/places";
import type { RunRef, RunSource } from "../model/remote";
import type { RunInfo } from "../model/run";
import { loadBaseline, type Surroundings } from "./comparing";
import { narrowTo } from "./history/history";

interface DraftOptions {
  /** An index into the run's failures. */
  failure?: number;
  /** Whether to read the job's history, which takes the network. By default, only for a run that was fetched. */
  history?: boolean;
  /** A second job to check for the same failure. */
  twin?: RunSource;
}

/** Drafts a report on a run. What cannot be fetched is warned of, and the draft says that it is unknown. */
export async function draftIssue(run: OpenRun, options: DraftOptions, around: Surroundings): Promise<Issue> {
  const { library, signal } = around;
  const orWarn =
    (what: string) =>
    (error: unknown): null => {
      signal?.throwIfAborted();
      around.warn(`The draft lacks ${what}. ${messageOf(error)}`);
      return null;
    };
  const { info } = await run.ask("overview", {}, signal);
  const { failure, places } = await run.ask("issueSubject", { failure: options.failure }, signal);
  const origin = await library.knownOrigin(run.path, info);
  const wantsHistory = options.history ?? Boolean((await library.storedRun(run.path))?.summary);
  const history = wantsHistory
    ? await historyOf(run, info, failure, options, around).catch(orWarn("the job's history"))
    : null;
  const lastGood = history?.onset
    ? await loadBaseline(run, history.onset.lastGood.run, around).catch(orWarn("what changed since the last good run"))
    : null;

  const runs: RunRef[] = [...(history?.runs ?? []), ...(history?.twin?.history.runs ?? [])].map(({ run }) => run);
  const links = new Map(
    [...runs, ...(origin ? [origin] : [])].map((one) => [`${one.job}/${one.id}`, library.prowUrl(one)]),
  );
  const linkTo = await library.artifactLinks(run.path, info);
  for (const { file, line } of places) {
    const url = linkTo(file, line);
    if (url) links.set(keyOfPlace({ file, line }), url);
  }
  const absentFiles = await library.leftOut(run.path);
  const testgridUrl = library.testgridUrl(info, origin);
  return run.ask(
    "draftIssue",
    { failure: options.failure, history, lastGood, links, testgridUrl, absentFiles },
    signal,
  );
}

/** The history of this very failure. Where JUnit does not know it, that of the job, whatever it failed of. */
async function historyOf(
  run: OpenRun,
  info: RunInfo,
  failure: FailureSummary | null,
  { twin }: DraftOptions,
  { library, signal, warn }: Surroundings,
): Promise<History> {
  const origin = await library.originOf(run.path, info, signal);
  const job = library.jobOf(origin);
  const isTest = failure?.kind === "test" || failure?.kind === "measurement";
  const ofTest = isTest ? await library.history(job, { test: failure.test, twin, signal }) : null;
  const history = ofTest && ofTest.overall.counted > 0 ? ofTest : await library.history(job, { twin, signal });
  for (const warning of new Set([...(ofTest?.warnings ?? []), ...history.warnings])) warn(warning);
  if (failure === null) return history;
  // The build log and JUnit may word one failure differently, and the other runs are known by their JUnit.
  const own = history.runs.find(({ run: { id } }) => id === origin.id)?.failures;
  const template =
    own?.find(({ test }) => test === (history.test ?? failure.test))?.template ?? (await templateOf(failure.reason));
  const isKnown = history.groups.some((group) => group.template === template);
  return isKnown || (history.test !== null && own === undefined) ? narrowTo(history, template) : history;
}
