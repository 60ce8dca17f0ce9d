import * as vscode from "vscode";
import { registerCommand } from "./commands";
import { disposeOutput, output } from "./messages";

export function registerHelp(): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.getStarted", () =>
      vscode.commands.executeCommand("workbench.action.openWalkthrough", "prowlens.prowlens#firstMinute"),
    ),
    registerCommand("prowlens.showOutput", () => output().show()),
    new vscode.Disposable(disposeOutput),
  );
}
