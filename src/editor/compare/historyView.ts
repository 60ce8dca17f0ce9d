import * as vscode from "vscode";
import { whileReadingRuns } from "../across/reading";
import { chooseJob } from "../fetching/watchJob";
import type { CommandArgument } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { withProgress } from "../shell/progress";
import { failureOf } from "./failureOf";
import { HISTORY_COMMANDS, historyPage, type HistoryQuery } from "./historyPage";
import { type JobArgument, jobAtHand, jobOfRun } from "./origin";
import { Pages } from "./pages";

/** One page for each job. Its links ask again with another test, a second job, more runs, or by cause. */
export function registerHistoryView(services: Services): vscode.Disposable {
  const { library, runs, extensionUri } = services;
  const pages = new Pages("prowlens.history", extensionUri, HISTORY_COMMANDS);

  const show = async (query: HistoryQuery): Promise<void> => {
    const { job, test, twin, limit } = query;
    const history = query.byCause
      ? await whileReadingRuns(`Finding the causes in ${job.job}`, (options) =>
          library.causes(job, { test, twin, limit, ...options }),
        )
      : await withProgress(`Reading the history of ${job.job}`, (signal, report) =>
          library.history(job, {
            ...{ test, twin, limit, signal },
            onProgress: (done, total) => report(`${done} of ${total} runs`, done / Math.max(1, total)),
          }),
        );
    pages.show(`${job.bucket}/${job.path}`, `History of ${job.job}`, historyPage(history, query));
  };

  return vscode.Disposable.from(
    pages,
    registerCommand("prowlens.showHistory", async (argument?: JobArgument) => {
      const query = await jobAtHand(services, argument, "Show job history");
      if (query) await show(query);
    }),
    registerCommand("prowlens.showCauses", async (argument?: JobArgument) => {
      const query = await jobAtHand(services, argument, "Group a job's failures by cause");
      if (query) await show({ ...query, byCause: true });
    }),
    registerCommand("prowlens.showTestHistory", async (argument: CommandArgument) => {
      const chosen = await failureOf(services, argument);
      if (!chosen) return;
      const { test } = await runs.ask(chosen.root, "shortcuts", { failure: chosen.failure });
      await show({ ...(await jobOfRun(services, chosen.root)), test });
    }),
    registerCommand("prowlens.queryHistory", show),
    registerCommand("prowlens.addSecondJob", async (query: HistoryQuery) => {
      const twin = await chooseJob(services, "Add a second job, such as the presubmit");
      if (twin) await show({ ...query, twin });
    }),
  );
}
