import { posix } from "node:path";
import { holdsEntries, type RunIndex } from "../../indexing/runIndex";
import { getOrAdd } from "../../model/collections";
import type { LogProfile, RunProfile, RunSetup } from "../../model/comparison";
import type { Episode } from "../../model/episode";
import { memoize } from "../../model/memo";
import { roleInRun } from "../clues/startup";
import { kindOfEpisode, signatureOf } from "../episodes";
import { measurementsOf } from "../measurements/read";
import { setupOf } from "./setup";

/** Kinds are counted in full. This many messages of one shape in a file are enough to say which kinds those are. */
const PER_SHAPE = 50;

/** The whole run's episodes, as a comparison reads them. */
export const comparedEpisodes = memoize((index: RunIndex) => index.readEpisodes({ perShape: PER_SHAPE }));

/** Sums a run up for use as a baseline. `fallbackName` stands in where it has no build id. */
export async function profileOf(index: RunIndex, fallbackName: string): Promise<RunProfile> {
  return { ...(await ownProfile(index)), name: index.info.id ?? fallbackName };
}

export const ownProfile = memoize(async (index: RunIndex): Promise<RunProfile> => ({
  ...(await ownSetup(index)),
  logs: await logsOf(index),
}));

export const ownSetup = memoize(async (index: RunIndex): Promise<RunSetup> => {
  const { info, failures } = index;
  const isUndecided = info.result === null || info.result === "PENDING";
  const failed = isUndecided ? failures.some(({ flaky }) => !flaky) : info.result !== "SUCCESS";
  return {
    name: info.id ?? "this run",
    info,
    failed,
    setup: await setupOf(index),
    measurements: measurementsOf(index),
  };
});

/** Which log an episode is compared within. Events name their source, but are no part of that component's log. */
export function logOfEpisode(index: RunIndex, { component, first }: Episode): string {
  return logName(index, first.file, component);
}

export function isStartupNoise(index: RunIndex, episode: Episode, among: readonly Episode[]): boolean {
  return signatureOf(index, episode)?.harmlessAtStartup === true && roleInRun(index, episode, among) === "noise";
}

async function logsOf(index: RunIndex): Promise<Map<string, LogProfile>> {
  const logs = new Map<string, LogProfile>();
  const logNamed = (name: string): LogProfile =>
    getOrAdd(logs, name, () => ({ writers: 0, durationMs: 0, kinds: new Map() }));
  for (const file of index.files) if (holdsEntries(file) && file.lines > 0) logNamed(logName(index, file.path, null));
  for (const { component, first, last } of index.streams) {
    if (index.file(first.file)?.content !== "log") continue;
    const log = logNamed(logName(index, first.file, component));
    log.writers++;
    if (first.time !== null && last.time !== null) log.durationMs += last.time - first.time;
  }
  const episodes = await comparedEpisodes(index);
  for (const episode of episodes) {
    const { kinds } = logNamed(logOfEpisode(index, episode));
    const seen = getOrAdd(kinds, kindOfEpisode(episode), () => ({ count: 0, afterStartup: 0 }));
    seen.count += episode.count;
    if (!isStartupNoise(index, episode, episodes)) seen.afterStartup += episode.count;
  }
  return logs;
}

function logName(index: RunIndex, path: string, writer: string | null): string {
  const file = index.file(path);
  // A build log is one log, however many programs write into it.
  const isOneLog = file?.content !== "log" || file.component === "build-log";
  const component = (isOneLog ? null : writer) ?? file?.component;
  if (/(?:^|\/)nodes\/[^/]+\.(?:json|ya?ml)$/.test(path)) return "nodes";
  // The number in a file's name is that of a shard, an attempt or a day.
  return component ?? posix.basename(file?.log ?? path, ".gz").replace(/(?<![a-z\d])[\da-f]*\d[\da-f]*/gi, "*");
}
