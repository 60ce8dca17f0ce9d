import { settingsIn } from "../library/environment";
import { isLink, Library } from "../library/library";
import { getOrAdd } from "../model/collections";
import { formatBytes } from "../model/format";
import type { FetchOptions } from "../model/library";
import type { JobRef, RunSource, RunTarget, Target } from "../model/remote";
import { interrupted } from "./exit";
import type { AnalysisOptions } from "./options";
import { showProgress, warn } from "./terminal";

export const library = new Library({ settings: () => settingsIn(process.env) });

const resolved = new Map<string, Promise<Target>>();

/** The folder that holds a link's run, fetched if need be. Anything else is left for the engine to open or refuse. */
export async function folderOf(
  pathOrLink: string,
  options: AnalysisOptions,
  triage: FetchOptions["triage"],
): Promise<string> {
  if (!isLink(pathOrLink)) return pathOrLink;
  const target = await resolveRun(pathOrLink);
  const { folder, warnings } = await library.fetchOrReuse(target.run, { ...fetchOptions(target, options), triage });
  warnings.forEach(warn);
  return folder;
}

export async function resolveRun(link: string): Promise<RunTarget> {
  const target = await resolve(link);
  if (target.kind === "run") return target;
  const what = target.kind === "job" ? "a job" : "a pull request";
  const across = target.kind === "job" ? `, or its causes with: prowlens history --causes ${link}` : "";
  throw new Error(`That link leads to ${what}, not to one run. List its runs with: prowlens runs ${link}${across}`);
}

/** The job or pull request that a link leads to. A run stands for its job. */
export async function sourceOf(link: string): Promise<RunSource> {
  const target = await resolve(link);
  return target.kind === "run" ? library.jobOf(target.run) : target;
}

export async function jobOfLink(link: string): Promise<JobRef> {
  const source = await sourceOf(link);
  if (source.kind === "job") return source;
  throw new Error(`That link leads to a pull request, not to a job. Try: prowlens triage ${link}`);
}

export async function targetIfLink(text: string): Promise<Target | null> {
  return isLink(text) ? resolve(text) : null;
}

/** The line stays until the bucket answers, which on a poor connection takes some retries. */
function resolve(link: string): Promise<Target> {
  showProgress("Asking the bucket");
  return getOrAdd(resolved, link, () => library.resolve(link, interrupted));
}

export function fetchOptions({ file }: Pick<RunTarget, "file">, options: AnalysisOptions = {}): FetchOptions {
  return {
    file,
    budgetBytes: options.budget,
    signal: interrupted,
    onProgress: ({ doneFiles, totalFiles, doneBytes, totalBytes }) =>
      showProgress(
        `Fetching ${doneFiles} of ${totalFiles} files, ${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`,
      ),
  };
}
