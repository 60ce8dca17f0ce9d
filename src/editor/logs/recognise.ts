import * as vscode from "vscode";
import { isKubernetesLog } from "../../engine/paths";
import { LOG_LANGUAGE, PLAIN_LANGUAGES } from "../runs/documents";
import { logError } from "../shell/messages";

const HEAD = new vscode.Range(0, 0, 200, 0);

/** Claims a Kubernetes log by its first lines, since VS Code goes only by a file's name. */
export function registerLogRecognition(): vscode.Disposable {
  // A change of language is announced as an opening, and the user's own choice must stand.
  const seen = new WeakSet<vscode.TextDocument>();
  const recognise = (document: vscode.TextDocument): void => {
    if (seen.has(document)) return;
    seen.add(document);
    if (document.uri.scheme !== "file" || !PLAIN_LANGUAGES.includes(document.languageId)) return;
    claimIfLog(document).catch(logError);
  };
  vscode.workspace.textDocuments.forEach(recognise);
  return vscode.workspace.onDidOpenTextDocument(recognise);
}

async function claimIfLog(document: vscode.TextDocument): Promise<void> {
  if (await isKubernetesLog(document.getText(HEAD)))
    await vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
}
