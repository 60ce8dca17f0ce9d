import * as vscode from "vscode";

/** What the text tabs of all groups show. */
export function urisInTabs(): vscode.Uri[] {
  return allTabs().flatMap(({ input }) => (input instanceof vscode.TabInputText ? [input.uri] : []));
}

/** The file of the active tab, even when VS Code keeps its text from extensions. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText && input.uri.scheme === "file" ? input.uri : undefined;
}

/** Leaves a tab that has unsaved edits. Tabs are looked up here, since VS Code replaces their objects at any time. */
export async function closeTabs(uri: vscode.Uri): Promise<void> {
  const shows = ({ input, isDirty }: vscode.Tab): boolean =>
    !isDirty && input instanceof vscode.TabInputText && input.uri.toString() === uri.toString();
  await vscode.window.tabGroups.close(allTabs().filter(shows), true);
}

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}
