import * as vscode from "vscode";
import type { Services } from "../services";
import { setContext } from "../shell/commands";
import { logError } from "../shell/messages";
import { fileInRun } from "./runPaths";

const IDLE_MS = 3 * 60_000;
const SWEEP_EVERY_MS = 30_000;

/** Keeps the open runs in step with the editor: opens those on screen, rescans changed files, and closes idle runs. */
export function registerRunLifetime(services: Services): vscode.Disposable {
  const sweeper = setInterval(() => closeIdleRuns(services).catch(logError), SWEEP_EVERY_MS);
  const followEditor = (): void => void followActiveEditor(services).catch(logError);
  const followRuns = (): void => {
    followEditor();
    services.known.all().then((runs) => setContext("prowlens.hasRuns", runs.length > 0), logError);
    services.library.watchedJobs().then((jobs) => setContext("prowlens.hasJobs", jobs.length > 0), logError);
  };
  const followBaselines = (): void => setContext("prowlens.isComparing", services.runs.isComparing);
  followRuns();
  followBaselines();
  return vscode.Disposable.from(
    new vscode.Disposable(() => clearInterval(sweeper)),
    vscode.window.onDidChangeActiveTextEditor(followEditor),
    services.known.onDidChange(followRuns),
    services.runs.onDidChange(followBaselines),
    vscode.workspace.onDidOpenTextDocument((document) => {
      if (document === vscode.window.activeTextEditor?.document) followEditor();
      return scanIfChanged(services, document).catch(logError);
    }),
    // A document changes and is clean when it is saved, or read again from disk.
    vscode.workspace.onDidChangeTextDocument(({ document }) => scanIfChanged(services, document).catch(logError)),
  );
}

async function followActiveEditor({ documents, known }: Services): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  const located = document && (await documents.locate(document));
  if (document !== vscode.window.activeTextEditor?.document) return;
  setContext("prowlens.inRun", located !== undefined);
  // After a reload, a trace or a window may be all that names its run.
  if (located) known.meet(located.root);
}

async function scanIfChanged({ known, runs }: Services, document: vscode.TextDocument): Promise<void> {
  if (document.uri.scheme !== "file" || document.isDirty) return;
  const root = await known.holding(document.uri.fsPath);
  if (root === undefined || runs.peek(root)?.status.state !== "ready") return;
  const { file } = fileInRun(root, document.uri.fsPath);
  const [indexed, { size }] = await Promise.all([
    runs.ask(root, "file", { file }),
    vscode.workspace.fs.stat(document.uri),
  ]);
  if (indexed?.size !== size || document.version > 1) runs.refresh(root);
}

async function closeIdleRuns({ runs, documents }: Services): Promise<void> {
  const idle = runs.unusedSince(Date.now() - IDLE_MS).filter((root) => runs.peek(root)?.status.state !== "indexing");
  if (idle.length === 0) return;
  const onScreen = await Promise.all(
    vscode.window.visibleTextEditors.map(({ document }) => documents.locate(document)),
  );
  const unseen = idle.filter((root) => !onScreen.some((located) => located?.root === root));
  await Promise.all(unseen.map((root) => runs.suspend(root)));
}
