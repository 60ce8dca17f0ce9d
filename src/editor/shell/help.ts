import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { registerCommand } from "./commands";
import { disposeOutput, output } from "./messages";

const WALKTHROUGH = "prowlens.prowlens#firstMinute";
const LOADING_MS = 700;

export function registerHelp(): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.getStarted", showWalkthrough),
    registerCommand("prowlens.showOutput", () => output().show()),
    new vscode.Disposable(disposeOutput),
  );
}

/** In a window that has shown no welcome page, VS Code loads the walkthroughs only after the first request for one. */
async function showWalkthrough(): Promise<void> {
  await vscode.commands.executeCommand("workbench.action.openWalkthrough", WALKTHROUGH);
  await sleep(LOADING_MS);
  if (vscode.window.tabGroups.activeTabGroup.activeTab?.label.includes("Prowlens")) return;
  await vscode.commands.executeCommand("workbench.action.openWalkthrough", WALKTHROUGH);
}
