import type { RunIndex } from "../../indexing/runIndex";
import type { Mark } from "../../model/entry";
import { type Episode, REPEATS } from "../../model/episode";
import type { Section } from "../../model/failure";
import { isError } from "../../model/levels";
import { memoize } from "../../model/memo";
import type { Role } from "../../model/signature";
import { windowAround } from "../../model/windows";
import { announcesStart, signatureOf } from "../episodes";
import { isComponentLog, streamOf, timeOfFailure } from "../runFiles";

const STARTUP_MS = 180_000;
const RESTART_MS = 30_000;
/** A daemon logs some of its start-up noise before the line that announces its start. */
const ANNOUNCED_LATE_MS = 2000;
/** Start-up noise that has gone on for this long, and whose next try was due when a test failed, has not gone away. */
const STILL_REPEATING_MS = 20_000;
/** An informer's waits double up to this. */
const LONGEST_RETRY_MS = 60_000;
/** A program that gives up stops its parts first, and says so. */
const LAST_LINES = 20;

/**
 * A signature's role, corrected by when the run shows it. Null for an episode that no signature knows.
 * `among` holds the other episodes of its file at least, which show when a daemon started again.
 */
export function roleInRun(index: RunIndex, episode: Episode, among: readonly Episode[]): Role | null {
  const signature = signatureOf(index, episode);
  if (!signature) return null;
  // A routine wait that has known effects is a fault once it never ends.
  if (
    signature.role === "context" &&
    signature.explains.length > 0 &&
    episode.count >= REPEATS &&
    lasts(index, episode)
  )
    return "symptom";
  if (!signature.harmlessAtStartup || episode.first.time === null) return signature.role;
  if (lasts(index, episode)) return signature.role === "noise" ? "symptom" : signature.role;
  return beginsAtStartup(index, episode) || followsRestart(index, episode, among) ? "noise" : signature.role;
}

export function beginsAtStartup(index: RunIndex, episode: Episode): boolean {
  return (episode.first.time ?? Infinity) < endOfStartup(index, episode);
}

export function beginsAmidTests(index: RunIndex, { first }: Episode): boolean {
  return index.failures.some(({ kind }) => kind === "test") && (first.time ?? 0) > (firstTestStart(index) ?? Infinity);
}

function endOfStartup(index: RunIndex, episode: Episode): number {
  // Events, a test's copies of them, and a kernel log that holds one report do not begin where their writer started.
  const isOwnStart = isComponentLog(index, episode.first.file) && episode.component !== "kernel";
  const start = (isOwnStart ? streamOf(index, episode)?.first.time : null) ?? clusterStart(index);
  if (start === null) return -Infinity;
  const testsBegin = firstTestStart(index) ?? Infinity;
  return isOwnStart && testsBegin <= start ? start + RESTART_MS : Math.min(testsBegin, start + STARTUP_MS);
}

/** An API server refuses every client until it has read its roles, so its restart is theirs too. */
function followsRestart(index: RunIndex, episode: Episode, among: readonly Episode[]): boolean {
  const { file, time } = episode.first;
  const isRefusal = signatureOf(index, episode)?.shows === "request-denied";
  return startsAmong(among)
    .filter(({ first, component }) => first.file === file || (isRefusal && component === "kube-apiserver"))
    .flatMap(({ first, last }) => [first.time ?? NaN, last.time ?? NaN])
    .some(
      (restart) =>
        restart > endOfStartup(index, episode) &&
        (time ?? NaN) > restart - ANNOUNCED_LATE_MS &&
        (time ?? NaN) < restart + RESTART_MS,
    );
}

function lasts(index: RunIndex, { first, last, count }: Episode): boolean {
  if (first.time === null || last.time === null) return false;
  const [from, to] = [first.time, last.time];
  if (to - from > STARTUP_MS || (count >= REPEATS && givesUpAfter(index, last))) return true;
  return (
    to - from > STILL_REPEATING_MS &&
    index.failures.some((failure) => {
      const failed = timeOfFailure(index, failure, failure.attempts[0]) ?? 0;
      return from < failed && failed < to + Math.min(to - from, LONGEST_RETRY_MS);
    })
  );
}

/** A container's log ends in another error soon after this line. */
function givesUpAfter(index: RunIndex, { file, line }: Mark): boolean {
  const log = index.file(file);
  const end = log?.pod && log.lines - line <= LAST_LINES ? index.entryAt(file, log.lines) : undefined;
  return end !== undefined && end.startLine > line && isError(end.level);
}

const clusterStart = memoize((index: RunIndex): number | null => {
  const daemons = index.streams.filter(({ component }) => component === "kubelet" || component === "kube-apiserver");
  return earliest((daemons.length > 0 ? daemons : index.streams).map(({ first }) => first.time));
});

const firstTestStart = memoize((index: RunIndex): number | null => {
  const logs = new Set(index.failures.map(({ attempts }) => attempts[0].at.file)).add("build-log.txt");
  return firstStartAmong([...logs].flatMap((file) => index.sections(file)));
});

const startsAmong = memoize((episodes: readonly Episode[]) => episodes.filter(announcesStart));

/** What a test holds starts no earlier than the test. */
function firstStartAmong(sections: readonly Section[]): number | null {
  return earliest(
    sections.map(({ status, window, children }) =>
      status !== "step" && window ? window.from : firstStartAmong(children),
    ),
  );
}

function earliest(times: (number | null)[]): number | null {
  return windowAround(times)?.from ?? null;
}
