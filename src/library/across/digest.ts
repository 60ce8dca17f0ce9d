import pLimit from "p-limit";
import { sum, uniqBy } from "es-toolkit";
import type { AcrossOptions, CauseGroup, Digest, DigestCause } from "../../model/across";
import { groupBy } from "../../model/collections";
import { messageOf } from "../../model/format";
import type { JobRef } from "../../model/remote";
import { rateOfCounts } from "../history/trend";
import { costsOneRun, pageOfRuns } from "../runPages";
import type { Services } from "../services";
import { groupByCause, isRed, readRuns, type ReadRuns } from "./causeGroups";
import { type Survey, withSurvey } from "./survey";

const BUDGET_BYTES = 16 << 20;
const DEFAULT_RUNS = 20;
const PARALLEL_LISTINGS = 6;
/** With fewer earlier runs, nothing can be called new. */
const FEWEST_EARLIER_RUNS = 3;

interface Entry {
  job: JobRef;
  group: CauseGroup;
  /** How many runs count, in all and before the cause's first. */
  counted: number;
  earlier: number;
}

/** The causes of several jobs' red runs, ranked by the runs that they cost. */
export function digestOf(
  services: Services,
  jobs: readonly JobRef[],
  { limit = DEFAULT_RUNS, ...options }: AcrossOptions & { limit?: number },
): Promise<Digest> {
  return withSurvey(services, options, BUDGET_BYTES, async (survey) => {
    const inTurn = pLimit(PARALLEL_LISTINGS);
    const failures: unknown[] = [];
    const readJob = async (job: JobRef): Promise<{ job: JobRef; runs: ReadRuns | null }> => {
      const { signal } = survey;
      const page = await inTurn(() => pageOfRuns(services, job, { limit, before: null, signal })).catch(
        (error: unknown) => void failures.push(excuse(survey, job, error)),
      );
      survey.warn(...(page?.warnings ?? []));
      return { job, runs: page ? await readRuns(survey, page.runs) : null };
    };
    const read = await Promise.all(uniqBy(jobs, ({ bucket, path }) => `${bucket}/${path}`).map(readJob));
    if (failures.length > 0 && failures.length === read.length) throw failures[0];

    const entries = read.flatMap(({ job, runs }) => entriesOf(job, runs));
    return {
      causes: [...groupBy(entries, ({ group }) => group.fingerprint).values()]
        .flatMap(merged)
        .sort((a, b) => b.cost - a.cost),
      jobs: read.map(({ job, runs }) => ({
        job,
        rate: runs && rateOfCounts(runs.counted.filter(({ summary }) => isRed(summary)).length, runs.counted.length),
        unexplained: runs?.unexplained ?? [],
        unread: runs?.unread ?? [],
      })),
      ...survey.coverage(),
    };
  });
}

/** A job that cannot be listed costs only itself. */
function excuse(survey: Survey, { job }: JobRef, error: unknown): unknown {
  survey.signal.throwIfAborted();
  if (!costsOneRun(error)) throw error;
  survey.warn(`${job} is left out. ${messageOf(error)}`);
  return error;
}

function entriesOf(job: JobRef, runs: ReadRuns | null): Entry[] {
  const counted = runs?.counted ?? [];
  return groupByCause(counted).map((group) => ({
    job,
    group,
    counted: counted.length,
    earlier: counted.length - group.since.counted,
  }));
}

function merged(entries: Entry[]): DigestCause[] {
  const costliestFirst = entries.toSorted((a, b) => b.group.runs.length - a.group.runs.length);
  return costliestFirst.slice(0, 1).map(({ group: { title, fingerprint, signature, owner, confidence } }) => ({
    ...{ title, fingerprint, signature, owner, confidence },
    cost: sum(entries.map(({ group }) => group.runs.length)),
    isNew: entries.every(({ counted, earlier }) => earlier >= Math.max(FEWEST_EARLIER_RUNS, counted / 2)),
    jobs: costliestFirst.map(({ job, group: { runs, rate, first, last, onlyPull } }) => ({
      ...{ job, runs, rate },
      ...{ first, last, onlyPull },
    })),
  }));
}
