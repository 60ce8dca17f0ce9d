// A look at files whose run is not open. The extension loads this apart, since its readers would slow the activation.
import { stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import type { RunFile, RunInfo } from "../model/run";
import { readRunInfo as readMetadata } from "../run/info";
import { describeFiles } from "../run/layout/describe";
import { PROW_FILES } from "../run/root";
import { startUnpacking } from "../run/unpack/archive";
import { cacheFolder } from "./cache";

export { isKubernetesLog } from "../log/kubernetesLog";
export { templateOf } from "../log/template";
export { isKubernetesLogFile } from "../run/recognise";
export { findRunRoot, isExportFolder } from "../run/root";
export { findRunsIn } from "../run/runsIn";

/** What the metadata at the top of a folder says of its run. */
export async function readRunInfo(folder: string): Promise<RunInfo> {
  const root = resolve(folder);
  const present = [];
  for (const path of PROW_FILES) {
    const stats = await stat(join(root, path)).catch(() => undefined);
    if (stats?.isFile()) present.push({ path, size: stats.size, modified: stats.mtimeMs });
  }
  const trail = root.split(sep);
  return (await readMetadata(root, describeFiles(present, trail), trail, startUnpacking(cacheFolder()))).info;
}

/** The node and component that each path tells, for a run that is not on disk. */
export function describePaths(files: { path: string; size: number }[]): RunFile[] {
  const stored = files.map(({ path, size }) => ({ path, size, modified: 0 }));
  return describeFiles(stored, []);
}
