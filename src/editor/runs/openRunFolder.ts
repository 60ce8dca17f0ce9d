import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import { findRunsIn } from "../../engine/paths";
import { ARCHIVE_NAME } from "../../model/places";
import type { Overview } from "../../model/navigation";
import type { RunInfo } from "../../model/run";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showInfo } from "../shell/messages";
import { withProgressIfSlow } from "../shell/progress";
import { activeFile, closeTabs } from "../shell/tabs";
import { LOG_LANGUAGE, PLAIN_LANGUAGES } from "./documents";
import { openAtFailure } from "./openAtFailure";
import { asRoot, fileInRun } from "./runPaths";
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
    registerCommand("prowlens.openWith", async (uri?: unknown) =>
      openWith(services, uri instanceof vscode.Uri ? uri : (activeFile() ?? (await browse({ title: "Open a log" })))),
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
  return (await vscode.window.showOpenDialog({ title: "Open a run", openLabel: "Open", ...options }))?.[0];
}

/** Opens anything: a folder or an archive as a run, and a file as a log, whatever its name and size. */
async function openWith(services: Services, uri: vscode.Uri | undefined): Promise<void> {
  if (!uri) return;
  const { known, places } = services;
  if (ARCHIVE_NAME.test(uri.fsPath) || (await stat(uri.fsPath)).isDirectory()) return addRun(services, uri);
  const at = fileInRun(await known.rootOf(uri.fsPath), uri.fsPath);
  await read(services, at.root);
  known.meet(at.root);
  await places.open(at, { pinned: true });
  const document = vscode.window.activeTextEditor?.document;
  if (document?.uri.scheme !== "file") await closeTabs(uri);
  else if (document.uri.fsPath === uri.fsPath && PLAIN_LANGUAGES.includes(document.languageId)) {
    await vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
  }
}

async function addRun(services: Services, uri: vscode.Uri | undefined): Promise<void> {
  if (!uri) return;
  const root = asRoot(uri.fsPath);
  const inner = await findRunsIn(root);
  if (inner.length > 1) return addSeveral(services, root, inner);
  const info = await read(services, root);
  await services.known.add(root, ARCHIVE_NAME.test(root) ? info : undefined);
  await showRun(services, root);
}

async function addSeveral({ known }: Services, folder: string, roots: string[]): Promise<void> {
  for (const root of roots) await known.add(root);
  const whole = (await known.all()).find(({ root, stored }) => root === folder && !stored?.summary);
  if (whole) await known.remove(whole);
  await vscode.commands.executeCommand("prowlens.runs.focus");
  showInfo(`${path.basename(folder)} holds ${roots.length} runs. Choose one in the Runs view.`);
}

/** A folder without logs is refused here, before it is listed. */
async function read({ runs }: Services, root: string): Promise<RunInfo> {
  const wasOpen = runs.peek(root) !== undefined;
  runs.refresh(root);
  try {
    const ask = (signal: AbortSignal): Promise<Overview> => runs.ask(root, "overview", {}, signal);
    return (await withProgressIfSlow(`Reading ${path.basename(root)}`, ask)).info;
  } catch (error) {
    if (!wasOpen) await runs.close(root);
    throw error;
  }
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
