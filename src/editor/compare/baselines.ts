import * as vscode from "vscode";
import type { OpenRun } from "../../engine/run";
import { lastPassOf, loadBaseline, type Surroundings } from "../../library/comparing";
import { isLink } from "../../library/library";
import { FetchError } from "../../model/fetchError";
import type { RunRef } from "../../model/remote";
import { pickListedRun } from "../fetching/fetchRun";
import { describeRun } from "../runs/runLabels";
import { type CommandArgument, rowOfRun, subjectOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showWarning } from "../shell/messages";
import { pickOne, type Row } from "../shell/pickers";
import { withProgressIfSlow } from "../shell/progress";
import { fetchedRoot, originOfRun } from "./origin";
import { withSurroundings } from "./surroundings";

/** A run in a bucket, or the path of one on this machine. */
type Baseline = RunRef | string;
type Choose = () => Promise<Baseline | undefined>;

/** The commands that give a run its baseline, and take it away. */
export function registerBaselines(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.compareWithLastPass", async (argument: CommandArgument) => {
      const root = (await subjectOf(services, argument))?.root;
      if (root === undefined) return;
      await compare(services, root, lastPassOf).catch((error: unknown) => {
        if (!(error instanceof FetchError) || error.kind !== "not-found") throw error;
        showWarning(error.message, { title: "Choose a run", command: "prowlens.compareWith", arguments: [{ root }] });
      });
    }),
    registerCommand("prowlens.compareWith", async (argument: CommandArgument, given?: unknown) => {
      const root = (await subjectOf(services, argument))?.root;
      if (root === undefined) return;
      const baseline =
        typeof given === "string" ? await baselineNamed(services, given) : await pickBaseline(services, root);
      if (baseline !== undefined) await compare(services, root, async () => baseline);
    }),
    registerCommand("prowlens.compareListedRuns", async ({ run, baseline }: { run: RunRef; baseline: RunRef }) => {
      const root = await fetchedRoot(services, { run });
      if (root !== undefined) await compare(services, root, async () => baseline);
    }),
    registerCommand("prowlens.stopComparing", async (argument: CommandArgument) => {
      const root = (await subjectOf(services, argument))?.root;
      if (root !== undefined) services.runs.compareWith(root, null);
    }),
  );
}

async function compare(
  services: Services,
  root: string,
  find: (run: OpenRun, around: Surroundings) => Promise<Baseline>,
): Promise<void> {
  const profile = await withSurroundings(services, root, "Comparing", async (run, around) =>
    loadBaseline(run, await find(run, around), around),
  );
  services.runs.compareWith(root, profile);
  await vscode.commands.executeCommand("prowlens.showComparison", { root });
}

async function pickBaseline(services: Services, root: string): Promise<Baseline | undefined> {
  const all = await Promise.all((await services.known.all()).map(describeRun));
  const own = all.find((run) => run.root === root);
  const others = all
    .filter((run) => run !== own)
    .sort((a, b) => Number(b.job === own?.job) - Number(a.job === own?.job));
  const way = (label: string, icon: string, value: Choose): Row<Choose> => ({
    label,
    value,
    icon: new vscode.ThemeIcon(icon),
  });
  const choose = await pickOne<Choose>("Compare with", [
    ...others.map((run) => rowOfRun(run, async () => run.root)),
    ...(own?.job ? [way("Another run of this job…", "history", () => pickRunOfJob(services, root))] : []),
    way("A link…", "link", () => askForLink(services)),
    way("A folder…", "folder-opened", askForFolder),
  ]);
  return choose?.();
}

async function pickRunOfJob(services: Services, root: string): Promise<RunRef | undefined> {
  return pickListedRun(services, services.library.jobOf(await originOfRun(services, root)), "Compare with");
}

async function askForLink(services: Services): Promise<Baseline | undefined> {
  const prompt = "Paste a link to a run or a job, or the path of a folder or an archive";
  const typed = (await vscode.window.showInputBox({ title: "Compare with", prompt, ignoreFocusOut: true }))?.trim();
  return typed ? baselineNamed(services, typed) : undefined;
}

async function askForFolder(): Promise<string | undefined> {
  const options = { title: "Compare with", openLabel: "Compare", canSelectFolders: true, canSelectFiles: false };
  return (await vscode.window.showOpenDialog(options))?.[0]?.fsPath;
}

async function baselineNamed(services: Services, text: string): Promise<Baseline | undefined> {
  if (!isLink(text)) return text;
  const target = await withProgressIfSlow("Looking up the link", (signal) => services.library.resolve(text, signal));
  return target.kind === "run" ? target.run : pickListedRun(services, target, "Compare with");
}
