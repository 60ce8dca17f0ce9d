import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { stopDownloadsInto } from "../../library/underWay";
import { formatBytes } from "../../model/format";
import { describeRun } from "../runs/runLabels";
import { pathOnDisk } from "../runs/runPaths";
import { subjectOf, type CommandArgument } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { confirm, showInfo } from "../shell/messages";
import { closeTabs, urisInTabs } from "../shell/tabs";
import type { TreeNode } from "./node";

type Argument = CommandArgument | Pick<TreeNode, "subject" | "run" | "job">;

/** The commands in the menu of a run or a job. */
export function registerRunActions(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.openInProw", async (argument: Argument) => {
      const url = await prowUrlOf(services, argument);
      if (url) await vscode.env.openExternal(vscode.Uri.parse(url));
    }),
    registerCommand("prowlens.copyLink", async (argument: Argument) => {
      const url = await prowUrlOf(services, argument);
      if (!url) return;
      await vscode.env.clipboard.writeText(url);
      vscode.window.setStatusBarMessage("$(check) Link copied", 3000);
    }),
    registerCommand("prowlens.revealOnDisk", (argument: CommandArgument) => revealOnDisk(services, argument)),
    registerCommand("prowlens.stopDownload", async (argument: CommandArgument) => {
      const subject = await subjectOf(services, argument);
      if (subject) await stopDownloadsInto(subject.root);
    }),
    registerCommand("prowlens.deleteRun", (argument: CommandArgument) => removeRun(services, argument)),
    registerCommand("prowlens.forgetRun", (argument: CommandArgument) => removeRun(services, argument)),
  );
}

async function prowUrlOf(services: Services, argument: Argument): Promise<string | undefined> {
  const remote = argument && "run" in argument ? (argument.run ?? argument.job) : undefined;
  if (remote) return services.library.prowUrl(remote);
  const root = (await subjectOf(services, argument))?.root;
  if (root === undefined) return undefined;
  const { stored, url } = await describeRun({ root, stored: await services.library.storedRun(root) });
  if (stored?.summary) return services.library.prowUrl(stored.summary.run);
  // The address comes from a file of the run, so it may be anything.
  if (url && /^https?:\/\//.test(url)) return url;
  throw new Error("This run's files do not say where its page on Prow is.");
}

async function revealOnDisk(services: Services, argument: CommandArgument): Promise<void> {
  const subject = await subjectOf(services, argument);
  if (!subject) return;
  const file = subject.file && pathOnDisk({ root: subject.root, file: subject.file });
  const uri = vscode.Uri.file(file && existsSync(file) ? file : subject.root);
  if (vscode.env.remoteName === undefined) return vscode.commands.executeCommand("revealFileInOS", uri);
  // The files are on another machine than the user's file manager.
  await vscode.env.clipboard.writeText(uri.fsPath);
  showInfo(`The path is on the clipboard: ${uri.fsPath}`);
}

/** Deletes a fetched run, after asking. A folder of the user's own is only taken off the list. */
async function removeRun(services: Services, argument: CommandArgument): Promise<void> {
  const { known, library, runs } = services;
  const root = (await subjectOf(services, argument))?.root;
  const run = (await known.all()).find((candidate) => candidate.root === root);
  if (!run) return;
  const ref = run.stored?.summary?.run;
  if (ref) {
    const detail = `This frees ${formatBytes(await library.diskUse(run.root))}. It can be fetched again until Prow expires it.`;
    if (!(await confirm(`Delete run ${ref.id} of ${ref.job}?`, detail, "Delete"))) return;
  }
  await stopDownloadsInto(run.root);
  await closeTabsOf(services, run.root);
  await runs.release(run.root);
  await known.remove(run);
}

/** A log that stayed open would bring its run back. */
async function closeTabsOf({ documents }: Services, root: string): Promise<void> {
  for (const uri of urisInTabs()) if ((await documents.rootOf(uri)) === root) await closeTabs(uri);
}
