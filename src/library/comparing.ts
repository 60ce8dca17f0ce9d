import { basename } from "node:path";
import type { OpenRun } from "../engine/run";
import type { RunProfile } from "../model/comparison";
import type { BaselineOptions } from "../model/library";
import type { RunRef } from "../model/remote";
import type { Library } from "./library";

/** What the editor and the command line each do in their own way. */
export interface Surroundings extends Pick<BaselineOptions, "signal" | "onProgress"> {
  library: Library;
  /** Opens a run on this machine for the length of a task, once all of it is indexed. */
  withRun<Result>(path: string, use: (run: OpenRun) => Promise<Result>): Promise<Result>;
  warn(message: string): void;
}

/** The newest pass of the same job before this run. */
export async function lastPassOf(run: OpenRun, { library, signal, warn }: Surroundings): Promise<RunRef> {
  const { info } = await run.ask("overview", {}, signal);
  return (await library.lastPass(await library.originOf(run.path, info, signal), signal, warn)).run;
}

/** Profiles a folder, file or archive, or fetches as much of a run in a bucket as a comparison with `run` reads. */
export async function loadBaseline(run: OpenRun, baseline: RunRef | string, around: Surroundings): Promise<RunProfile> {
  const path = typeof baseline === "string" ? baseline : await fetchFor(run, baseline, around);
  return around.withRun(path, (other) => other.ask("profile", { name: basename(path) }, around.signal));
}

async function fetchFor(
  run: OpenRun,
  baseline: RunRef,
  { library, signal, onProgress, warn }: Surroundings,
): Promise<string> {
  const { files } = await run.ask("overview", {}, signal);
  const components = [...new Set(files.map(({ component }) => component))];
  const { folder, warnings } = await library.orStored(baseline, () =>
    library.fetchBaseline(baseline, { components, signal, onProgress }),
  );
  for (const warning of warnings) warn(`In the baseline: ${warning}`);
  return folder;
}
