import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import * as vscode from "vscode";
import { expandHome } from "../../engine/paths";
import type { RunRef, RunSource, RunSummary } from "../../model/remote";
import { describeSummary } from "../runs/runLabels";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { pickOne, type Row } from "../shell/pickers";
import { withProgressIfSlow } from "../shell/progress";
import type { Fetcher, Wanted } from "./fetcher";

export function registerFetchRun(services: Services, fetcher: Fetcher): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.fetchRun", async (given?: unknown) => {
      const link = typeof given === "string" ? given : await askForLink(services);
      if (!link) return;
      const path = expandHome(link);
      // A link from outside the editor must not open whatever is on the disk.
      if (given === undefined && isAbsolute(path) && existsSync(path))
        return vscode.commands.executeCommand("prowlens.openRunFolder", vscode.Uri.file(path));
      const target = await withProgressIfSlow("Looking up the link", (signal) =>
        services.library.resolve(link, signal),
      );
      if (target.kind === "run") return fetcher.fetch(target);
      const run = await pickListedRun(services, target, "Fetch");
      if (run) await fetcher.fetch({ run });
    }),
    registerCommand("prowlens.fetchListedRun", ({ run, file, line, test }: Wanted) =>
      fetcher.fetch({ run, file, line, test }),
    ),
  );
}

async function askForLink({ library }: Services): Promise<string | undefined> {
  // A browser may refuse to share the clipboard.
  const clipboard = await vscode.env.clipboard.readText().then(undefined, () => "");
  const typed = await vscode.window.showInputBox({
    title: "Fetch prow run",
    prompt: "Paste a link to a run, a job, a pull request's runs or a TestGrid tab",
    placeHolder: "https://prow.k8s.io/view/gs/… or gs://…",
    value: library.findLink(clipboard) ?? undefined,
    ignoreFocusOut: true,
  });
  return typed?.trim();
}

/** Offers the runs of a job or a pull request, a page at a time. */
export async function pickListedRun(
  { library }: Services,
  source: RunSource,
  verb: string,
): Promise<RunRef | undefined> {
  const name = source.kind === "job" ? source.job : `pull request ${source.pull}`;
  const listed: RunSummary[] = [];
  for (let before: string | undefined; ;) {
    const page = await withProgressIfSlow(`Listing ${name}`, (signal) => library.listRuns(source, { before, signal }));
    listed.push(...page.runs);
    if (listed.length === 0) throw new Error(`The bucket holds no runs of ${name}. They may have expired.`);

    const rows: Row<RunRef | "more" | "watch" | "triage">[] = listed.map((summary) => runRow(source, summary));
    if (source.kind === "pull" && verb === "Fetch")
      rows.unshift({
        value: "triage",
        label: "Triage its red jobs",
        description: "Is it this change, or is it seen elsewhere?",
        icon: new vscode.ThemeIcon("git-pull-request"),
      });
    if (page.next !== null) rows.push({ value: "more", label: "Load more", icon: new vscode.ThemeIcon("ellipsis") });
    if (source.kind === "job")
      rows.push({ value: "watch", label: "Watch this job", icon: new vscode.ThemeIcon("eye") });
    const chosen = await pickOne(`${verb} a run of ${name}`, rows);
    if (chosen === "watch") return void (await vscode.commands.executeCommand("prowlens.watchJob", { job: source }));
    if (chosen === "triage")
      return void (await vscode.commands.executeCommand("prowlens.triagePull", { pull: source }));
    if (chosen !== "more") return chosen;
    before = page.next ?? undefined;
  }
}

function runRow(source: RunSource, summary: RunSummary): Row<RunRef> {
  const { headline, details, icon } = describeSummary(summary);
  const label = source.kind === "job" ? headline : `${summary.run.job}: ${headline}`;
  return { value: summary.run, label, description: details, icon };
}
