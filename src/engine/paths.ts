// What the editor and the CLI need of a run before it is open. Nothing here starts a worker or scans a log.
import envPaths from "env-paths";
import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import type { RunInfo } from "../model/run";
import { readRunInfo as readMetadata } from "../run/info";
import { describeFiles } from "../run/layout/describe";
import { PROW_FILES } from "../run/root";
import { startUnpacking } from "../run/unpack/archive";
import { cacheFolder } from "./cache";

export { ESCAPES } from "../log/ansi";
export { isKubernetesLog } from "../log/kubernetesLog";
export { isKubernetesLogFile } from "../run/recognise";
export { findRunRoot, isExportFolder } from "../run/root";
export { findRunsIn } from "../run/runsIn";
export { ARCHIVE_NAME } from "../run/unpack/archive";

/** Where a workspace folder, or the CLI's working directory, keeps its team's signatures. */
export const WORKSPACE_SIGNATURES = ".prowlens/signatures.yaml";

/** Where the user's fetched runs and own signatures are kept. */
export function dataFolder(env = process.env): string {
  return resolve(env.PROWLENS_DATA_DIR || envPaths("prowlens", { suffix: "" }).data);
}

/** The signatures that apply in every window and every working directory. */
export function personalSignatures(): string {
  return join(dataFolder(), "personal.signatures.yaml");
}

/** Reads a leading `~/` as a shell would, for a path that no shell has seen. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=[\\/]|$)/, () => homedir());
}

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
