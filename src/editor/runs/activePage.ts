import type * as vscode from "vscode";

const roots = new Map<vscode.WebviewPanel, string>();

/** Makes commands act on this run while the page is in front, as they do on the run of the active editor. */
export function tiePageToRun(panel: vscode.WebviewPanel, root: string): void {
  roots.set(panel, root);
  panel.onDidDispose(() => roots.delete(panel));
}

export function rootOfActivePage(): string | undefined {
  return [...roots].find(([panel]) => panel.active)?.[1];
}
