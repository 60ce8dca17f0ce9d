import { readdir } from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { withProgressIfSlow } from "../shell/progress";
import { openAtFailure } from "./openAtFailure";
import { asRoot } from "./runPaths";
import { subjectOf, type CommandArgument } from "./subject";

const ARCHIVES = { Archives: ["zip", "tar", "tgz", "gz"] };

export function registerOpenCommands(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.openRunFolder", async (uri?: unknown) =>
      addRun(
        services,
        uri instanceof vscode.Uri ? uri : await browse({ canSelectFolders: true, canSelectFiles: false }),
      ),
    ),
    registerCommand("prowlens.openRunArchive", async (uri?: unknown) =>
      addRun(services, uri instanceof vscode.Uri ? uri : await browse({ filters: ARCHIVES })),
    ),
    registerCommand("prowlens.openSampleRun", async () => {
      const root = asRoot(await sampleRun(services.extensionUri));
      services.known.meet(root);
      await showRun(services, root);
    }),
    registerCommand("prowlens.goToFailure", async (argument: CommandArgument) => {
      const subject = await subjectOf(services, argument);
      if (subject) await openAtFailure(services, subject.root);
    }),
  );
}

/** Shows a run in the tree, and its failure in the editor. */
export async function showRun(services: Services, root: string): Promise<void> {
  await Promise.all([openAtFailure(services, root), revealRun(root)]);
}

export async function revealRun(root: string): Promise<void> {
  await vscode.commands.executeCommand("prowlens.revealRun", { root });
}

async function browse(options: vscode.OpenDialogOptions): Promise<vscode.Uri | undefined> {
  return (await vscode.window.showOpenDialog({ ...options, title: "Open a run", openLabel: "Open run" }))?.[0];
}

async function addRun(services: Services, uri: vscode.Uri | undefined): Promise<void> {
  if (!uri) return;
  const { runs, library } = services;
  const root = asRoot(uri.fsPath);
  runs.refresh(root);
  try {
    // A folder without logs is refused here, before it is listed.
    await withProgressIfSlow(`Reading ${path.basename(root)}`, (signal) => runs.ask(root, "failures", {}, signal));
  } catch (error) {
    await runs.close(root);
    throw error;
  }
  await library.addFolder(root);
  await showRun(services, root);
}

/** It is laid out as Prow lays out a run, in `<job>/<id>`. */
async function sampleRun(extensionUri: vscode.Uri): Promise<string> {
  const firstFolderIn = async (parent: string): Promise<string> => {
    const folder = (await readdir(parent, { withFileTypes: true })).find((entry) => entry.isDirectory());
    if (!folder) throw new Error("The sample run is missing. Install Prowlens again.");
    return path.join(parent, folder.name);
  };
  return firstFolderIn(await firstFolderIn(path.join(extensionUri.fsPath, "media", "sample")));
}
