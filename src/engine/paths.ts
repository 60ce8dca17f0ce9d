// What the editor and the CLI need of a run before it is open. Nothing here starts a worker or scans a log.
import envPaths from "env-paths";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export { withoutLabels } from "../failures/names";
export { ESCAPES } from "../log/ansi";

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

export const describePaths = onFirstUse((peek) => peek.describePaths);
export const findRunRoot = onFirstUse((peek) => peek.findRunRoot);
export const findRunsIn = onFirstUse((peek) => peek.findRunsIn);
export const isExportFolder = onFirstUse((peek) => peek.isExportFolder);
export const isKubernetesLog = onFirstUse((peek) => peek.isKubernetesLog);
export const isKubernetesLogFile = onFirstUse((peek) => peek.isKubernetesLogFile);
export const readRunInfo = onFirstUse((peek) => peek.readRunInfo);
export const templateOf = onFirstUse((peek) => peek.templateOf);

/** Loading the readers of a run's files at once would slow the activation. */
function onFirstUse<Args extends unknown[], Result>(
  pick: (peek: typeof import("./peek")) => (...args: Args) => Result | Promise<Result>,
): (...args: Args) => Promise<Result> {
  return async (...args) => pick(await import("./peek"))(...args);
}
