import * as vscode from "vscode";
import { EXCERPT_LANGUAGE, LOG_LANGUAGE, PLAIN_LANGUAGES } from "../runs/documents";
import type { Services } from "../services";
import { logError } from "../shell/messages";
import { ReadOnlyFiles } from "../shell/readOnlyFiles";
import { registerFind } from "./find";
import { registerLargeFileTabs } from "./largeFileTabs";
import { registerLineNumbers } from "./lineNumbers";
import { registerPaging } from "./paging";
import { WINDOW_SCHEME, type Windows } from "./windows";

export function registerWindows(services: Services, windows: Windows): vscode.Disposable {
  return vscode.Disposable.from(
    new ReadOnlyFiles(WINDOW_SCHEME, (uri) => windows.textOf(uri)),
    services.documents.addScheme(WINDOW_SCHEME, (uri) => windows.locate(uri)),
    vscode.workspace.onDidOpenTextDocument((document) => setLanguage(windows, document).catch(logError)),
    registerLineNumbers(windows),
    registerPaging(services, windows),
    registerFind(services),
    registerLargeFileTabs(services),
  );
}

/** The real gutter is right for a window that starts at the top of its file. Any other draws its own. */
async function setLanguage(windows: Windows, document: vscode.TextDocument): Promise<void> {
  const extent = windows.extentOf(document.uri);
  if (!extent) return;
  const isPlain = PLAIN_LANGUAGES.includes(document.languageId);
  const language = extent.fromLine > 1 ? EXCERPT_LANGUAGE : isPlain ? LOG_LANGUAGE : document.languageId;
  if (language !== document.languageId) await vscode.languages.setTextDocumentLanguage(document, language);
}
