import * as vscode from "vscode";
import { LOG_LANGUAGE } from "../runs/documents";
import { fileInRun } from "../runs/runPaths";
import type { Services } from "../services";
import { logError } from "../shell/messages";

/**
 * Locks a run's logs, dumps and reports when they are first shown, so that a stray key cannot change the evidence.
 * VS Code's own message offers to unlock one, and it then stays unlocked.
 */
export function registerReadOnlyLogs(services: Services): vscode.Disposable {
  const locked = new Set<string>();
  const lockActive = async (): Promise<void> => {
    const document = vscode.window.activeTextEditor?.document;
    if (document?.uri.scheme !== "file" || document.isDirty || locked.has(document.uri.fsPath)) return;
    if (!(await isEvidence(services, document))) return;
    // VS Code can lock only the active editor.
    if (document !== vscode.window.activeTextEditor?.document || locked.has(document.uri.fsPath)) return;
    locked.add(document.uri.fsPath);
    await vscode.commands.executeCommand("workbench.action.files.setActiveEditorReadonlyInSession");
    const active = vscode.window.activeTextEditor?.document;
    if (active === document) return;
    // The user moved on while the command was on its way, so it may have struck another file.
    locked.delete(document.uri.fsPath);
    if (active) locked.delete(active.uri.fsPath);
    await vscode.commands.executeCommand("workbench.action.files.resetActiveEditorReadonlyInSession");
    follow();
  };
  const follow = (): void => void lockActive().catch(logError);
  follow();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.workspace.onDidOpenTextDocument(follow),
  );
}

/** A log that no run surrounds is the user's own to change, and so are notes and signatures kept beside a run. */
async function isEvidence({ known, runs }: Services, { uri, languageId }: vscode.TextDocument): Promise<boolean> {
  const isLog = languageId === LOG_LANGUAGE;
  const root = isLog ? await known.rootOf(uri.fsPath) : await known.holding(uri.fsPath);
  if (root === undefined || root === uri.fsPath) return false;
  if (isLog) return true;
  const { file } = fileInRun(root, uri.fsPath);
  const content = (await runs.askUntil(root, "file", { file }, (answer) => answer !== null))?.content;
  return content === "objects" || content === "report" || (content !== undefined && file.startsWith("artifacts/"));
}
