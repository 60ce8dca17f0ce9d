// What the editor and the CLI need of a run before it is open. Nothing here starts a worker or scans a log.
import envPaths from "env-paths";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { RunInfo } from "../model/run";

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

export async function findRunRoot(file: string): Promise<string> {
  return (await import("./peek")).findRunRoot(file);
}

export async function findRunsIn(folder: string): Promise<string[]> {
  return (await import("./peek")).findRunsIn(folder);
}

export async function isExportFolder(folder: string): Promise<boolean> {
  return (await import("./peek")).isExportFolder(folder);
}

export async function isKubernetesLog(head: string): Promise<boolean> {
  return (await import("./peek")).isKubernetesLog(head);
}

export async function isKubernetesLogFile(file: string): Promise<boolean> {
  return (await import("./peek")).isKubernetesLogFile(file);
}

export async function readRunInfo(folder: string): Promise<RunInfo> {
  return (await import("./peek")).readRunInfo(folder);
}
