import { describePaths } from "../engine/paths";
import { FetchError } from "../model/fetchError";
import type { BaselineOptions, FetchResult } from "../model/library";
import type { RunRef, RunSummary } from "../model/remote";
import { compareIdsNewestFirst } from "../prow/buildIds";
import { jobOf } from "../prow/layout";
import { type Choice, fitting } from "./failureFirst";
import { fetchRun } from "./fetchRun";
import { byUsefulness, isBulk } from "./priority";
import type { RemoteFile } from "./runListing";
import { pageOfRuns } from "./runPages";
import type { Services } from "./services";

const PAGE_SIZE = 20;
const RUNS_IN_REACH = 300;
const DEFAULT_BUDGET_BYTES = 200 << 20;
/** Small files that give versions, gates and flags, and the dumps of objects, which have no component. */
const DESCRIBES_SETUP =
  /(?:^|\/)(?:[^/]*version[^/]*|metadata\.json|docker-info\.txt|(?:nodes|pods|events)\.(?:json|ya?ml))$/;

/** The newest pass of the same job before this run. When the bucket cannot say, the newest one on this machine. */
export async function lastPassBefore(
  services: Services,
  run: RunRef,
  signal?: AbortSignal,
  warn?: (message: string) => void,
): Promise<RunSummary> {
  try {
    return await lastPassInBucket(services, run, signal);
  } catch (error) {
    if (!(error instanceof FetchError)) throw error;
    const [pass] = (await services.store.runs())
      .flatMap(({ summary, complete }) => (complete && summary?.state === "passed" ? summary : []))
      .filter((other) => jobOf(other.run).path === jobOf(run).path && other.run.bucket === run.bucket)
      .filter((other) => compareIdsNewestFirst(other.run.id, run.id) > 0)
      .sort((a, b) => compareIdsNewestFirst(a.run.id, b.run.id));
    if (pass === undefined) throw error;
    warn?.(`Using run ${pass.run.id}, the last pass on this machine; the job may have a later one. ${error.message}`);
    return pass;
  }
}

async function lastPassInBucket(services: Services, run: RunRef, signal?: AbortSignal): Promise<RunSummary> {
  let before: string | null = run.id;
  let seen = 0;
  while (before !== null && seen < RUNS_IN_REACH) {
    const page = await pageOfRuns(services, jobOf(run), { limit: PAGE_SIZE, before, signal });
    const pass = page.runs.find(({ state }) => state === "passed");
    if (pass) return pass;
    seen += page.runs.length;
    before = page.next;
  }
  const finding =
    seen === 0
      ? `The bucket has no run of ${run.job} before this one; earlier runs may have expired.`
      : `No passing run of ${run.job} is among the ${seen} before this one.`;
  throw new FetchError("not-found", `${finding} Choose another run or a folder to compare with.`);
}

/** Fetches what a comparison reads: metadata, the build log, JUnit, and the logs of the given components. */
export function fetchBaseline(services: Services, run: RunRef, options: BaselineOptions): Promise<FetchResult> {
  const budgetBytes = Math.min(
    options.budgetBytes ?? DEFAULT_BUDGET_BYTES,
    services.settings().budgetBytes ?? Infinity,
  );
  const { signal, onProgress } = options;
  const components = new Set(options.components);
  return fetchRun(services, run, { signal, onProgress, budgetBytes }, (choice) => takeComparable(choice, components));
}

/** Each component gets one log before any gets a second, because a component without a log proves nothing. */
async function takeComparable({ files, transfer, budgetBytes }: Choice, components: Set<string | null>): Promise<void> {
  const described = new Map((await describePaths(files)).map(({ path, component }) => [path, component]));
  const logsSoFar = new Map<string, number>();
  const turns: { file: RemoteFile; turn: number }[] = [];
  for (const file of files.toSorted(byUsefulness)) {
    const component = described.get(file.path) ?? null;
    if (DESCRIBES_SETUP.test(file.path)) {
      turns.push({ file, turn: 0 });
    } else if (component !== null && components.has(component) && !isBulk(file.path)) {
      const turn = logsSoFar.get(component) ?? 0;
      logsSoFar.set(component, turn + 1);
      turns.push({ file, turn });
    }
  }
  const inTurn = turns.sort((a, b) => a.turn - b.turn).map(({ file }) => file);
  return transfer.take(fitting(inTurn, budgetBytes));
}
