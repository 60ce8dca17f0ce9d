import { stat } from "node:fs/promises";
import * as vscode from "vscode";
import { fileInRun, pathOnDisk } from "../runs/runPaths";
import { lineOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showError } from "../shell/messages";
import { LARGEST_WHOLE_FILE } from "./windows";

/** The logs that are worth a window even when no run surrounds them. */
const NODE_LOG = /(^|[\\/_-])(build-log|kubelet|containerd|crio|etcd|kube-[a-z-]+)\.(log|txt)[\d.-]*(\.gz)?$/;
const LOG_OR_TEXT = /\.(log|txt|json|jsonl|ya?ml|out)[\d.-]*(\.gz)?$|\.gz$/;
const ARCHIVE = /\.tar\.gz$/;

/**
 * Turns the user's own click on a large or gzipped file of a run into a window. VS Code tells extensions nothing of
 * such a file except that it has a tab.
 */
export function registerLargeFileTabs(services: Services): vscode.Disposable {
  const wantedWhole = new Set<string>();
  const seen = new WeakSet<vscode.Tab>();
  const redirect = (tab: vscode.Tab | undefined): void => {
    if (!tab?.isActive || tab.isDirty || !(tab.input instanceof vscode.TabInputText)) return;
    if (seen.has(tab)) return;
    seen.add(tab);
    const { uri } = tab.input;
    if (uri.scheme === "file" && !wantedWhole.has(uri.fsPath)) replaceWithWindow(services, tab, uri).catch(showError);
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

async function replaceWithWindow({ known, places }: Services, tab: vscode.Tab, { fsPath }: vscode.Uri): Promise<void> {
  if (!LOG_OR_TEXT.test(fsPath) || ARCHIVE.test(fsPath)) return;
  const size = (await stat(fsPath).catch(() => undefined))?.size ?? 0;
  if (size === 0 || (size <= LARGEST_WHOLE_FILE && !fsPath.endsWith(".gz"))) return;
  const root = await known.rootOf(fsPath);
  if (root === fsPath && !NODE_LOG.test(fsPath)) return;
  known.meet(root);
  // Closing the tab first stops VS Code from loading the file, unless that would close its group as well.
  const closeTab = async (): Promise<unknown> => tab.group.tabs.includes(tab) && vscode.window.tabGroups.close(tab);
  if (vscode.window.tabGroups.all.length === 1 || tab.group.tabs.length > 1) await closeTab();
  await places.open(fileInRun(root, fsPath));
  await closeTab();
}
