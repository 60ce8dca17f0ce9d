import * as vscode from "vscode";
import type { JobRef, RunRef } from "../../model/remote";
import { chooseJob } from "../fetching/watchJob";
import type { CommandArgument, Subject } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { withProgress } from "../shell/progress";
import { failureOf } from "./failureOf";
import { HISTORY_COMMANDS, historyPage, type HistoryQuery } from "./historyPage";
import { originOfRun } from "./origin";
import { Pages } from "./pages";

/** A link to a job, a row of the tree, or a run on this machine. */
type JobArgument = string | { job?: JobRef; run?: RunRef; root?: string; subject?: Subject; holds?: string[] };

/** One page for each job. Its links ask again with another test, a second job or more runs. */
export function registerHistoryView(services: Services): vscode.Disposable {
  const { library, runs, extensionUri } = services;
  const pages = new Pages("prowlens.history", extensionUri, HISTORY_COMMANDS);

  const show = async (query: HistoryQuery): Promise<void> => {
    const { job, test, twin, limit } = query;
    const history = await withProgress(`Reading the history of ${job.job}`, (signal, report) =>
      library.history(job, {
        test,
        twin,
        limit,
        signal,
        onProgress: (done, total) => report(`${done} of ${total} runs`, done / Math.max(1, total)),
      }),
    );
    const key = `${job.bucket}/${job.path}`;
    pages.reveal(key);
    pages.draw(key, `History of ${job.job}`, historyPage(history, query));
  };

  return vscode.Disposable.from(
    registerCommand("prowlens.showHistory", async (argument?: JobArgument) => {
      const query = await queryFor(services, argument);
      if (query) await show(query);
    }),
    registerCommand("prowlens.showTestHistory", async (argument: CommandArgument) => {
      const chosen = await failureOf(services, argument);
      if (!chosen) return;
      const { test } = await runs.ask(chosen.root, "shortcuts", { failure: chosen.failure });
      await show({ ...(await queryForRun(services, chosen.root)), test });
    }),
    registerCommand("prowlens.queryHistory", show),
    registerCommand("prowlens.addSecondJob", async (query: HistoryQuery) => {
      const twin = await chooseJob(services, "Add a second job, such as the presubmit");
      if (twin) await show({ ...query, twin });
    }),
  );
}

async function queryFor(services: Services, argument: JobArgument | undefined): Promise<HistoryQuery | undefined> {
  const { library, documents } = services;
  const named = typeof argument === "string" ? {} : (argument ?? (await documents.activeLine()) ?? {});
  const { job, run, root, subject, holds }: Exclude<JobArgument, string> = named;
  const local = root ?? subject?.root;
  if (local !== undefined) return queryForRun(services, local);
  if (!job && holds?.[0] !== undefined) return { job: (await queryForRun(services, holds[0])).job };
  const given = typeof argument === "string" ? argument : (job ?? (run && library.jobOf(run)));
  const chosen = await chooseJob(services, "Show job history", given);
  return chosen && { job: chosen };
}

async function queryForRun(services: Services, root: string): Promise<HistoryQuery> {
  const origin = await originOfRun(services, root);
  return { job: services.library.jobOf(origin), from: { root, id: origin.id } };
}
