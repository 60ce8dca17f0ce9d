import { existsSync } from "node:fs";
import { isAbsolute, posix, relative, resolve, sep } from "node:path";
import { openRunInProcess } from "../engine/openRunInProcess";
import { expandHome, personalSignatures, WORKSPACE_SIGNATURES } from "../engine/paths";
import type { OpenRun } from "../engine/run";
import { formatBytes } from "../model/format";
import type { FetchOptions } from "../model/library";
import type { Target } from "../model/remote";
import { dieOnInterrupt, interrupted } from "./exit";
import type { AnalysisOptions } from "./options";
import { hideProgress, showProgress, warn } from "./terminal";

interface OpenOptions extends AnalysisOptions {
  cacheDir?: string;
  /** The questions to come need every node's errors. */
  readsAll?: boolean;
}

/** Fetches a run if it is a link, indexes all of it, and closes it again after use. */
export async function withRun<Result>(
  pathOrLink: string,
  options: OpenOptions,
  use: (run: OpenRun) => Promise<Result>,
): Promise<Result> {
  const path = existsSync(pathOrLink)
    ? pathOrLink
    : await (await import("./remote")).folderOf(pathOrLink, options, triageSoFar(options));
  return withLocalRun(path, options, async (run) => {
    const result = await use(run);
    await warnOfSignatureProblems(run);
    return result;
  });
}

/** What a fetch asks of the files that have arrived, to learn which to take next. */
export function triageSoFar(options: AnalysisOptions): FetchOptions["triage"] {
  return (folder, signal) => withLocalRun(folder, options, (run) => run.ask("triage", { withoutFacts: true }, signal));
}

/** What a link leads to, or null for a path on this machine. */
export async function targetOf(pathOrLink: string): Promise<Target | null> {
  if (existsSync(pathOrLink)) return null;
  return (await import("./remote")).targetIfLink(pathOrLink);
}

export async function withLocalRun<Result>(
  path: string,
  { signatures = [], cacheDir, readsAll }: OpenOptions,
  use: (run: OpenRun) => Promise<Result>,
): Promise<Result> {
  interrupted.throwIfAborted();
  const run = openRunInProcess(path, {
    distDir: __dirname,
    cacheDir,
    readsAll,
    signatureFiles: signatureFiles(signatures),
  });
  const close = (): void => void run.close();
  interrupted.addEventListener("abort", close);
  // The usual cache survives a kill, whereas a scratch one has to be removed.
  const listenAgain = cacheDir === undefined ? dieOnInterrupt() : null;
  run.onStatus((status) => {
    if (status.state !== "indexing" || status.totalBytes === 0) return;
    showProgress(`Indexing ${formatBytes(status.doneBytes)} of ${formatBytes(status.totalBytes)}`);
  });
  try {
    await run.ready();
    return await use(run);
  } finally {
    listenAgain?.();
    hideProgress();
    interrupted.removeEventListener("abort", close);
    await run.close();
  }
}

/** Call it after the questions, since a runaway pattern may show only while they are answered. */
export async function warnOfSignatureProblems(run: OpenRun): Promise<void> {
  for (const { file, line, message } of await run.ask("signatureProblems", {})) warn(`${file}:${line}: ${message}`);
}

/** The run's name for a file that was given relative to the run, or as the shell completes it. */
export async function fileInRun(run: OpenRun, given: string): Promise<string> {
  const asGiven = posix.normalize(given.replaceAll(sep, "/"));
  if (!isAbsolute(given) && (await run.ask("file", { file: asGiven }))) return asGiven;
  const fromRun = relative(run.path, given) || (resolve(given).split(sep).at(-1) ?? given);
  return existsSync(given) && !fromRun.startsWith(`..${sep}`) ? fromRun.replaceAll(sep, "/") : asGiven;
}

export function signatureFiles(given: string[]): string[] {
  // A shell leaves the `~` of `--signatures=~/x` as it is.
  const named = given.map(expandHome);
  const missing = named.find((path) => !existsSync(path));
  if (missing !== undefined) throw new Error(`There is no signature file ${missing}.`);
  const all = [personalSignatures(), WORKSPACE_SIGNATURES, ...named].filter((path) => existsSync(path));
  return [...new Set(all.map((path) => resolve(path)))];
}
