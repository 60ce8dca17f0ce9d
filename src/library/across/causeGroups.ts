import type { CauseGroup, FingerprintedCause, RunCauses } from "../../model/across";
import type { Confidence } from "../../model/answers";
import { groupBy, median } from "../../model/collections";
import type { Rate } from "../../model/history";
import type { RunSummary } from "../../model/remote";
import { changePoint } from "../history/changePoint";
import { commitsBetween, onlyPullOf, rateOfCounts } from "../history/trend";
import type { Survey } from "./survey";

const CONFIDENCES: Confidence[] = ["high", "medium", "low"];
const PASSED: RunCauses = { causes: [], failures: [] };

/** A run that counts: it passed, or it was red and has been read. */
export interface ReadRun extends RunCauses {
  summary: RunSummary;
}

export interface ReadRuns {
  /** Newest first. */
  counted: ReadRun[];
  /** Build ids. */
  unexplained: string[];
  unread: string[];
}

/** A run that Prow lost or never started costs a retest too, and has a cause of its own. */
export function isRed({ state }: Pick<RunSummary, "state">): boolean {
  return state === "failed" || state === "error" || state === "never-started";
}

/** Finds the causes of the red runs among these. */
export async function readRuns(survey: Survey, runs: readonly RunSummary[]): Promise<ReadRuns> {
  const finished = runs.filter((run) => isRed(run) || run.state === "passed");
  const results = await Promise.all(finished.map(async (run) => (isRed(run) ? survey.causesOf(run) : PASSED)));
  const counted = finished.flatMap((summary, position) => {
    const result = results[position];
    return result ? [{ ...result, summary: plainSummary(summary) }] : [];
  });
  const unread = runs.filter((run) => run.state === "unknown" || results[finished.indexOf(run)] === null);
  return {
    counted,
    unexplained: counted.filter(isUnexplained).map(({ summary }) => summary.run.id),
    unread: unread.map(({ run }) => run.id),
  };
}

export function isUnexplained({ summary, causes }: ReadRun): boolean {
  return isRed(summary) && causes.length === 0;
}

export function hasCause({ causes }: ReadRun, fingerprint: string): boolean {
  return causes.some((cause) => cause.fingerprint === fingerprint);
}

export function rateOfCause(runs: readonly ReadRun[], fingerprint: string): Rate {
  return rateOfCounts(runs.filter((run) => hasCause(run, fingerprint)).length, runs.length);
}

/** Groups runs, newest first, by the fingerprints of their causes. The group with the most runs comes first. */
export function groupByCause(counted: readonly ReadRun[]): CauseGroup[] {
  const sightings = counted.flatMap((run) => run.causes.map((cause) => ({ run, cause })));
  return [...groupBy(sightings, ({ cause }) => cause.fingerprint).values()]
    .flatMap(([newest, ...older]) => (newest ? [groupOf(newest, older, counted)] : []))
    .sort((a, b) => b.runs.length - a.runs.length);
}

interface Sighting {
  run: ReadRun;
  cause: FingerprintedCause;
}

function groupOf(newest: Sighting, older: Sighting[], counted: readonly ReadRun[]): CauseGroup {
  const all = [newest, ...older];
  const { title, fingerprint, signature, owner, evidence } = newest.cause;
  const { run: first } = older.at(-1) ?? newest;
  const firstAt = counted.indexOf(first);
  const before = counted[firstAt + 1]?.summary ?? null;
  const onlyPull = onlyPullOf(all.map(({ run }) => run.summary));
  const start = changePoint(counted.map((run) => hasCause(run, fingerprint)).reverse());
  const tests = all.flatMap(({ run, cause }) => cause.explains.flatMap((at) => run.failures[at]?.test ?? []));
  const [root] = evidence;
  return {
    title,
    fingerprint,
    runs: all.map(({ run }) => run.summary.run.id),
    signature,
    owner,
    confidence: CONFIDENCES[median(all.map(({ cause }) => CONFIDENCES.indexOf(cause.confidence))) ?? 0] ?? "low",
    rate: rateOfCause(counted, fingerprint),
    since: rateOfCause(counted.slice(0, firstAt + 1), fingerprint),
    first: first.summary,
    last: newest.run.summary,
    before,
    commits: before && onlyPull === null ? commitsBetween(before, first.summary) : [],
    hasClearStart: all.length > 1 && onlyPull === null && start === counted.length - 1 - firstAt,
    changes: null,
    onlyPull,
    tests: [...groupBy(tests, (test) => test)].sort(([, a], [, b]) => b.length - a.length).map(([test]) => test),
    example: root ? { file: root.file, line: root.line, time: root.time, text: root.quote ?? root.text } : null,
    inTwin: null,
  };
}

/** A history's runs carry their failures too, which an answer should not repeat. */
function plainSummary({ run, state, result, description, started, finished, commits }: RunSummary): RunSummary {
  return { run, state, result, description, started, finished, commits };
}
