import * as vscode from "vscode";
import { findRunRoot, isExportFolder } from "../../engine/paths";
import type { Services } from "../services";
import { logError } from "../shell/messages";
import { urisInTabs } from "../shell/tabs";
import { showRun } from "./openRunFolder";
import { asRoot } from "./runPaths";

const MARKS = "**/{build-log.txt,prowjob.json,kind-version.txt,docker-info.txt,kubelet.log}";
const MOST_MARKS = 500;
const SHOWN_KEY = "shownFailure";

/** Lists the runs that lie in the workspace, without indexing them. A workspace that is one run opens at its failure. */
export function registerWorkspaceRuns(services: Services, state: vscode.Memento): vscode.Disposable {
  listRuns(services)
    .then((roots) => showOnlyRun(services, state, roots))
    .catch(logError);
  return vscode.workspace.onDidChangeWorkspaceFolders(() => listRuns(services).catch(logError));
}

async function listRuns({ known }: Services): Promise<string[]> {
  const marks = await vscode.workspace.findFiles(MARKS, "**/node_modules/**", MOST_MARKS);
  const roots = new Set<string>();
  for (const { fsPath, scheme } of marks) {
    const root = scheme === "file" ? asRoot(await findRunRoot(fsPath)) : fsPath;
    if (root !== fsPath) roots.add(root);
  }
  // Other exports are marked by their folders, which a search for files does not find.
  for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
    if (uri.scheme === "file" && (await isExportFolder(uri.fsPath))) roots.add(asRoot(uri.fsPath));
  }
  for (const root of roots) known.meet(root);
  return [...roots];
}

/** Only the first time, and never over something that the user has opened. */
async function showOnlyRun(services: Services, state: vscode.Memento, roots: string[]): Promise<void> {
  const [folder, ...others] = vscode.workspace.workspaceFolders ?? [];
  if (!folder || others.length > 0 || !roots.includes(folder.uri.fsPath) || state.get(SHOWN_KEY)) return;
  await state.update(SHOWN_KEY, true);
  if (urisInTabs().length === 0) await showRun(services, folder.uri.fsPath);
}
