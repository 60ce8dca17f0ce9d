import { settingsIn } from "../library/environment";
import { isLink, Library } from "../library/library";
import { formatBytes } from "../model/format";
import type { FetchOptions } from "../model/library";
import type { RunSource, RunTarget, Target } from "../model/remote";
import { interrupted } from "./exit";
import type { AnalysisOptions } from "./options";
import { showProgress, warn } from "./terminal";
import { withLocalRun } from "./withRun";

export const library = new Library({ settings: () => settingsIn(process.env) });

/** The folder that holds a link's run, fetched if need be. Anything else is left for the engine to open or refuse. */
export async function folderOf(pathOrLink: string, options: AnalysisOptions): Promise<string> {
  if (!isLink(pathOrLink)) return pathOrLink;
  const target = await resolveRun(pathOrLink);
  const { folder, warnings } = await library.fetchOrReuse(target.run, fetchOptions(target, options));
  warnings.forEach(warn);
  return folder;
}

export async function resolveRun(link: string): Promise<RunTarget> {
  const target = await resolve(link);
  if (target.kind === "run") return target;
  const what = target.kind === "job" ? "a job" : "a pull request";
  throw new Error(`That link leads to ${what}, not to one run. List its runs with: prowlens runs ${link}`);
}

/** The job or pull request that a link leads to. A run stands for its job. */
export async function sourceOf(link: string): Promise<RunSource> {
  const target = await resolve(link);
  return target.kind === "run" ? library.jobOf(target.run) : target;
}

/** The line stays until the bucket answers, which on a poor connection takes some retries. */
function resolve(link: string): Promise<Target> {
  showProgress("Asking the bucket");
  return library.resolve(link, interrupted);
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
    triage: (folder, signal) => withLocalRun(folder, options, (run) => run.ask("triage", {}, signal)),
  };
}
