import * as vscode from "vscode";
import { formatBytes, formatCount } from "../../model/format";
import type { Services } from "../services";
import { registerCommand, setContext } from "../shell/commands";

/** Shows in the status bar how far the scans have come. A click stops them. */
export function registerIndexingStatus({ runs }: Services): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("prowlens.indexing", vscode.StatusBarAlignment.Left);
  item.name = "Prowlens indexing";
  item.command = "prowlens.stopIndexing";

  const update = (): void => {
    const scans = runs.all().flatMap(({ status }) => (status.state === "indexing" ? [status] : []));
    setContext("prowlens.isIndexing", scans.length > 0);
    if (scans.length === 0) return item.hide();
    const done = scans.reduce((sum, { doneBytes }) => sum + doneBytes, 0);
    const total = scans.reduce((sum, { totalBytes }) => sum + totalBytes, 0);
    item.text = `$(sync~spin) Indexing ${scans.length === 1 ? "run" : formatCount(scans.length, "run")}`;
    if (total > 0) item.text += ` ${Math.floor((100 * done) / total)}%`;
    item.tooltip = `Prowlens has read ${formatBytes(done)} of ${formatBytes(total)}. Click to stop.`;
    item.show();
  };

  return vscode.Disposable.from(
    item,
    runs.onDidChangeStatus(update),
    runs.onDidClose(update),
    registerCommand("prowlens.stopIndexing", () =>
      Promise.all(runs.all().map(({ path, status }) => status.state === "indexing" && runs.stop(path))),
    ),
  );
}
