import type { OpenRun } from "../../engine/run";
import type { Surroundings } from "../../library/comparing";
import { reportProgress } from "../fetching/fetcher";
import { asRoot } from "../runs/runPaths";
import type { Services } from "../services";
import { showWarning } from "../shell/messages";
import { withProgress } from "../shell/progress";

/** Runs a task that may fetch and open other runs, behind one notification, once the run itself is indexed. */
export function withSurroundings<Result>(
  { library, runs }: Services,
  root: string,
  title: string,
  task: (run: OpenRun, around: Surroundings) => Promise<Result>,
): Promise<Result> {
  return withProgress(title, async (signal, report) => {
    const indexed = async (path: string): Promise<OpenRun> => {
      await runs.askUntil(path, "signatureProblems", {}, () => false, signal);
      return runs.get(path);
    };
    return task(await indexed(root), {
      library,
      signal,
      onProgress: (progress) => reportProgress(report, progress),
      warn: showWarning,
      async withRun(path, use) {
        const other = asRoot(path);
        const wasOpen = runs.peek(other) !== undefined;
        report("Reading the baseline");
        runs.refresh(other);
        try {
          return await use(await indexed(other));
        } finally {
          if (!wasOpen) await runs.close(other);
        }
      },
    });
  });
}
