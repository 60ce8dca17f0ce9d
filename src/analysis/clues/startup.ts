import type { RunIndex } from "../../indexing/runIndex";
import type { Episode } from "../../model/episode";
import type { Section } from "../../model/failure";
import type { Role } from "../../model/signature";
import { windowAround } from "../../model/windows";
import { announcesStart, signatureOf } from "../episodes";
import { memoize, memoizeByPair } from "../memo";
import { streamOf } from "../runFiles";

const STARTUP_MS = 180_000;
const RESTART_MS = 30_000;
/** A daemon logs some of its start-up noise before the line that announces its start. */
const ANNOUNCED_LATE_MS = 2000;
/** Start-up noise that still repeats this near to a failure has not gone away. */
const STILL_REPEATING_MS = 20_000;

/** A signature's role, corrected by when the run shows it. Null for an episode that no signature knows. */
export function roleInRun(index: RunIndex, episode: Episode): Role | null {
  const signature = signatureOf(index, episode);
  if (!signature) return null;
  if (!signature.harmlessAtStartup || episode.first.time === null) return signature.role;
  if (lasts(index, episode)) return signature.role === "noise" ? "symptom" : signature.role;
  return beginsAtStartup(index, episode) ? "noise" : signature.role;
}

export function beginsAtStartup(index: RunIndex, episode: Episode): boolean {
  const time = episode.first.time;
  if (time === null) return false;
  // Events, and a kernel log that holds one report, do not begin where their writer started.
  const isOwnStart = index.file(episode.first.file)?.content === "log" && episode.component !== "kernel";
  const start = (isOwnStart ? streamOf(index, episode)?.first.time : null) ?? clusterStart(index);
  if (start === null) return false;
  const testsBegin = firstTestStart(index) ?? Infinity;
  if (time < (testsBegin > start ? Math.min(testsBegin, start + STARTUP_MS) : start + RESTART_MS)) return true;
  return restartsIn(index, episode.first.file).some(
    (restart) =>
      restart > Math.min(testsBegin, start + STARTUP_MS) &&
      time > restart - ANNOUNCED_LATE_MS &&
      time < restart + RESTART_MS,
  );
}

function lasts(index: RunIndex, { first, last }: Episode): boolean {
  if (first.time === null || last.time === null) return false;
  const [from, to] = [first.time, last.time];
  if (to - from > STARTUP_MS) return true;
  return (
    to - from > STILL_REPEATING_MS &&
    index.failures.some(
      ({ attempts: [{ at }] }) => at.time !== null && from < at.time && at.time < to + STILL_REPEATING_MS,
    )
  );
}

const clusterStart = memoize((index: RunIndex): number | null => {
  const daemons = index.streams.filter(({ component }) => component === "kubelet" || component === "kube-apiserver");
  return earliest((daemons.length > 0 ? daemons : index.streams).map(({ first }) => first.time));
});

const firstTestStart = memoize((index: RunIndex): number | null => {
  const logs = new Set(index.failures.map(({ attempts }) => attempts[0].at.file)).add("build-log.txt");
  const tests = [...logs].flatMap((file) => index.sections(file)).flatMap(withChildren);
  return earliest(tests.map(({ status, window }) => (status === "step" ? null : (window?.from ?? null))));
});

const restartsIn = memoizeByPair((index: RunIndex, file: string): number[] =>
  index
    .episodesIn(file)
    .filter(announcesStart)
    .flatMap(({ first, last }) => [first.time ?? 0, last.time ?? 0]),
);

function withChildren(section: Section): Section[] {
  return [section, ...section.children.flatMap(withChildren)];
}

function earliest(times: (number | null)[]): number | null {
  return windowAround(times)?.from ?? null;
}
