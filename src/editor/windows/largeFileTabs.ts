import { stat } from "node:fs/promises";
import * as vscode from "vscode";
import { isKubernetesLogFile } from "../../engine/paths";
import { fileInRun, pathOnDisk } from "../runs/runPaths";
import { lineOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showError } from "../shell/messages";
import { closeTabs } from "../shell/tabs";
import { LARGEST_WHOLE_FILE, WINDOW_SCHEME } from "./windows";

const LOG_OR_TEXT = /\.(log|txt|json|jsonl|ya?ml|out)[\d.-]*(\.gz)?$|\.gz$/;
const ARCHIVE = /\.tar\.gz$/;

/**
 * Turns the user's own click on a large or gzipped Kubernetes log, or file of a run, into a window. VS Code
 * tells extensions nothing of such a file except that it has a tab.
 */
export function registerLargeFileTabs(services: Services): vscode.Disposable {
  const wantedWhole = new Set<string>();
  const underWay = new Set<string>();
  const redirect = (tab: vscode.Tab | undefined): void => {
    if (!tab?.isActive || tab.isDirty || !(tab.input instanceof vscode.TabInputText)) return;
    const { uri } = tab.input;
    if (uri.scheme !== "file" || wantedWhole.has(uri.fsPath) || underWay.has(uri.fsPath)) return;
    underWay.add(uri.fsPath);
    void replaceWithWindow(services, uri, wantedWhole)
      .catch(showError)
      .finally(() => underWay.delete(uri.fsPath));
  };
  redirect(vscode.window.tabGroups.activeTabGroup.activeTab);

  return vscode.Disposable.from(
    // A tab is opened first, and becomes the active one in a later event.
    vscode.window.tabGroups.onDidChangeTabs(({ opened, changed }) => [...opened, ...changed].forEach(redirect)),
    registerCommand("prowlens.openWholeFile", async () => {
      const at = await lineOf(services, undefined);
      const indexed = await services.runs.ask(at.root, "file", { file: at.file });
      const uri = vscode.Uri.file(indexed?.textPath ?? pathOnDisk(at));
      wantedWhole.add(uri.fsPath);
      const selection = new vscode.Range(at.line - 1, 0, at.line - 1, 0);
      await vscode.commands.executeCommand("vscode.open", uri, { selection, preview: false });
    }),
  );
}

async function replaceWithWindow(
  { known, places }: Services,
  uri: vscode.Uri,
  wantedWhole: Set<string>,
): Promise<void> {
  const { fsPath } = uri;
  if (!LOG_OR_TEXT.test(fsPath) || ARCHIVE.test(fsPath)) return;
  const size = (await stat(fsPath).catch(() => undefined))?.size ?? 0;
  if (size === 0 || (size <= LARGEST_WHOLE_FILE && !fsPath.endsWith(".gz"))) return;
  const root = await known.rootOf(fsPath);
  if (root === fsPath && !(await isKubernetesLogFile(fsPath))) return;
  known.meet(root);
  // Closing the tab first stops VS Code from loading the file, unless that would close its group as well.
  const { all, activeTabGroup } = vscode.window.tabGroups;
  if (all.length === 1 || activeTabGroup.tabs.length > 1) await closeTabs(uri);
  await places.open(fileInRun(root, fsPath));
  // A file that turns out to be no text comes back in its own tab, and stays.
  if (vscode.window.activeTextEditor?.document.uri.scheme === WINDOW_SCHEME) await closeTabs(uri);
  else wantedWhole.add(fsPath);
}
