import type { AcrossOptions, CauseGroup, CauseHistory } from "../../model/across";
import type { History, HistoryOptions } from "../../model/history";
import type { RunSource } from "../../model/remote";
import { historyOf } from "../history/history";
import type { Services } from "../services";
import { groupByCause, rateOfCause, readRuns, type ReadRuns } from "./causeGroups";
import { type Survey, withSurvey } from "./survey";

const BUDGET_BYTES = 64 << 20;
/** Each comparison fetches two runs. */
const CAUSES_COMPARED = 3;

export type CauseOptions = AcrossOptions & Pick<HistoryOptions, "test" | "limit" | "twin">;

/** A job's history, with its failures grouped by cause. */
export function causesOfJob(services: Services, source: RunSource, options: CauseOptions): Promise<CauseHistory> {
  const { test, limit, twin, signal, onProgress } = options;
  return withSurvey(services, options, BUDGET_BYTES, async (survey) => {
    const history = await historyOf(services, source, {
      ...{ test, limit, twin, signal },
      // The runs that are done are counted once their causes are known.
      onProgress: (_, totalRuns) => onProgress?.({ doneRuns: 0, totalRuns, bytes: 0 }),
    });
    const [own, second] = await Promise.all([
      read(survey, history),
      history.twin && read(survey, history.twin.history),
    ]);
    const groups = groupByCause(own.counted);
    const compared = groups.filter(({ hasClearStart }) => hasClearStart).slice(0, CAUSES_COMPARED);
    const causes = await Promise.all(
      groups.map(async (group) => ({
        ...group,
        changes: compared.includes(group) ? await changesAtStart(survey, group) : null,
        inTwin: second && rateOfCause(second.counted, group.fingerprint),
      })),
    );
    const { bytesFetched, warnings } = survey.coverage();
    const { unexplained, unread } = own;
    return { ...history, causes, unexplained, unread, bytesFetched, warnings: [...history.warnings, ...warnings] };
  });
}

/** In one test's history, only the runs that it ran in count, and only the causes of its own failure. */
async function read(survey: Survey, { runs, test }: History): Promise<ReadRuns> {
  if (test === null) return readRuns(survey, runs);
  const ran = runs.filter(({ outcome }) => outcome !== "not-counted");
  const states = ran.map((run) => ({ ...run, state: run.outcome === "passed" ? "passed" : "failed" }) as const);
  const { counted, unread } = await readRuns(survey, states);
  const narrowed = counted.map((run) => ({
    ...run,
    causes: run.causes.filter(({ explains }) => explains.some((at) => run.failures[at]?.test === test)),
  }));
  const unexplained = narrowed.filter(({ summary, causes }) => summary.state === "failed" && causes.length === 0);
  return { counted: narrowed, unread, unexplained: unexplained.map(({ summary }) => summary.run.id) };
}

/** The group gives the commits itself. */
async function changesAtStart(survey: Survey, { before, first }: CauseGroup): Promise<CauseGroup["changes"]> {
  const changes = before && (await survey.changesBetween(before, first));
  return changes?.filter(({ url }) => !url) ?? null;
}
