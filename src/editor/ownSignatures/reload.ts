import path from "node:path";
import * as vscode from "vscode";
import { checkSignatures } from "../../engine/checkSignatures";
import type { SignatureProblem } from "../../model/signature";
import type { Services } from "../services";
import { logError, showWarning } from "../shell/messages";
import { inert } from "../shell/safeText";
import { onDidChangeSetting } from "../shell/settings";
import { possibleSignatureFiles, signatureFiles } from "./signatureFiles";

/** A save arrives both as an editor event and from the file watcher. */
const SETTLE_MS = 150;

/** Applies the user's signature files again whenever they change, and reports their problems at their lines. */
export function registerSignatureReload({ runs, extensionUri }: Services): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection("prowlens.signatures");
  let problems = new Map<string, SignatureProblem>();
  let watchers = new vscode.Disposable(() => undefined);
  let timer: NodeJS.Timeout | undefined;

  const report = (found: SignatureProblem[]): void => {
    const [firstNew] = found.filter((problem) => !problems.has(keyOf(problem)));
    for (const problem of found) problems.set(keyOf(problem), problem);
    diagnostics.clear();
    diagnostics.set([...problems.values()].map(toDiagnostic));
    if (firstNew) announce(firstNew);
  };
  const check = async (): Promise<void> => {
    const files = signatureFiles();
    const found = files.length > 0 ? await checkSignatures(files, path.join(extensionUri.fsPath, "dist")) : [];
    problems = new Map([...problems].filter(([key]) => found.some((problem) => keyOf(problem) === key)));
    report(found);
  };
  const reload = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const run of runs.all()) runs.refresh(run.path);
      check().catch(logError);
    }, SETTLE_MS);
  };
  const watch = (): void => {
    watchers.dispose();
    watchers = vscode.Disposable.from(...possibleSignatureFiles().map((file) => watchFile(file, reload)));
  };
  const watchAndReload = (): void => {
    watch();
    reload();
  };

  watch();
  check().catch(logError);
  return vscode.Disposable.from(
    diagnostics,
    onDidChangeSetting("signatureFiles", watchAndReload),
    vscode.workspace.onDidChangeWorkspaceFolders(watchAndReload),
    vscode.workspace.onDidGrantWorkspaceTrust(watchAndReload),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      if (signatureFiles().some((file) => path.relative(file, uri.fsPath) === "")) reload();
    }),
    // A runaway pattern shows only when it meets a run's lines.
    runs.onDidChange(async (root) => {
      if (!runs.peek(root) || signatureFiles().length === 0) return;
      report((await runs.askQuietly(root, "signatureProblems", {})) ?? []);
    }),
    new vscode.Disposable(() => {
      clearTimeout(timer);
      watchers.dispose();
    }),
  );
}

function watchFile(file: string, listener: () => void): vscode.Disposable {
  // The file's own folder may not exist yet, so the watch starts from the workspace where it can.
  const base = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file))?.uri.fsPath ?? path.dirname(file);
  const pattern = new vscode.RelativePattern(base, path.relative(base, file).replaceAll(path.sep, "/"));
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(listener);
  return watcher;
}

function keyOf({ file, line, message }: SignatureProblem): string {
  return `${file}:${line}: ${message}`;
}

function toDiagnostic({ file, line, message }: SignatureProblem): [vscode.Uri, vscode.Diagnostic[]] {
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER),
    inert(message),
  );
  diagnostic.source = "Prowlens";
  return [vscode.Uri.file(file), [diagnostic]];
}

function announce({ file, line, message }: SignatureProblem): void {
  const showProblems = { title: "Show problems", command: "workbench.actions.view.problems" };
  showWarning(`${path.basename(file)}, line ${line}: ${message} The other signatures still apply.`, showProblems);
}
