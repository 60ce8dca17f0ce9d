import { uniqBy } from "es-toolkit";
import { pullComment } from "../../engine/across/comment";
import type { AcrossOptions, PullJob, PullTriage } from "../../model/across";
import { compareText, groupBy } from "../../model/collections";
import { FetchError } from "../../model/fetchError";
import { messageOf } from "../../model/format";
import type { JobRef, PullRef, RunRef, RunSummary } from "../../model/remote";
import { compareIdsNewestFirst } from "../../prow/buildIds";
import { jobOf } from "../../prow/layout";
import { runsOfPull } from "../../prow/runs";
import { prowUrl } from "../../prow/urls";
import { costsOneRun, pageOfRuns, summariesOf } from "../runPages";
import type { Services } from "../services";
import { baseJobOf } from "./baseJob";
import { isRed, readRuns, type ReadRuns } from "./causeGroups";
import { type Survey, withSurvey } from "./survey";
import { judge, type Sightings } from "./verdict";

const BUDGET_BYTES = 64 << 20;
const OWN_RUNS = 3;
const OTHER_PULLS_RUNS = 20;
const BASE_RUNS = 10;

export interface PullOptions extends AcrossOptions {
  /** The job that tests the base branch, where its name does not tell. */
  base?: JobRef;
}

/** For each job whose latest run on a pull request is red: its cause, and whether others have that too. */
export function triagePull(services: Services, pull: PullRef, options: PullOptions): Promise<PullTriage> {
  return withSurvey(services, options, BUDGET_BYTES, async (survey) => {
    const all = await runsOfPull(services.storage, pull, survey.signal);
    const newest = [...groupBy(all, ({ job }) => job).values()].flatMap((runs) => runs.slice(0, OWN_RUNS));
    const { runs, warnings } = await summariesOf(services, newest, survey.signal);
    survey.warn(...warnings);
    const latest = uniqBy(runs, ({ run }) => run.job).sort((a, b) => compareText(a.run.job, b.run.job));
    // A run whose metadata cannot be read may be red, so it gets a row too.
    const isListed = (run: RunSummary): boolean => isRed(run) || run.state === "unknown";
    const jobs = await Promise.all(
      latest.filter(isListed).map(async ({ run }): Promise<PullJob> => {
        const own = runs.filter((other) => other.run.job === run.job);
        return { job: run.job, id: run.id, run, ...judge(await sightingsOf(survey, run, own, options.base)) };
      }),
    );
    const otherJobs = latest.filter((run) => !isListed(run));
    return { pull, jobs, otherJobs, comment: pullComment(jobs, prowUrl), ...survey.coverage() };
  });
}

async function sightingsOf(survey: Survey, run: RunRef, own: RunSummary[], given?: JobRef): Promise<Sightings> {
  const job = jobOf(run);
  const readBase = async (): Promise<Sightings["base"]> => {
    const base = given ?? (await baseJobOf(survey.services.storage, job, survey.signal).catch(orWarn(survey, job)));
    return base && { ...(await readNear(survey, base, run, BASE_RUNS, 0)), job: base.job };
  };
  const [{ counted: thisPull }, otherPulls, base] = await Promise.all([
    readRuns(survey, own),
    readNear(survey, job, run, OTHER_PULLS_RUNS, own.length),
    readBase(),
  ]);
  return { latest: thisPull.find(({ summary }) => summary.run.id === run.id) ?? null, thisPull, otherPulls, base };
}

/** A job's newest runs on anything but this pull request. For a run older than those, half are from just before it. */
async function readNear(survey: Survey, job: JobRef, run: RunRef, count: number, ownRuns: number): Promise<ReadRuns> {
  const { services, signal } = survey;
  const list = async (before: string | null): Promise<RunSummary[]> => {
    const query = { limit: count + ownRuns, before, signal };
    const page = await pageOfRuns(services, job, query).catch(orWarn(survey, job));
    survey.warn(...(page?.warnings ?? []));
    return page?.runs ?? [];
  };
  const others = (runs: RunSummary[]): RunSummary[] => runs.filter((other) => other.run.pull !== run.pull);
  const newest = await list(null);
  const isOlder = newest.length >= count && newest.every((other) => compareIdsNewestFirst(run.id, other.run.id) > 0);
  const earlier = isOlder ? others(await list(run.id)).slice(0, count / 2) : [];
  return readRuns(survey, [...others(newest).slice(0, count - earlier.length), ...earlier]);
}

function orWarn(survey: Survey, { job }: JobRef): (error: unknown) => null {
  return (error) => {
    survey.signal.throwIfAborted();
    if (!costsOneRun(error)) throw error;
    // A job with no runs shows in the counts.
    if (!(error instanceof FetchError && error.kind === "not-found"))
      survey.warn(`Other runs of ${job} could not be listed. ${messageOf(error)}`);
    return null;
  };
}
