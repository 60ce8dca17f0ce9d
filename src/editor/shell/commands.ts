import * as vscode from "vscode";
import { showError } from "./messages";

/** Registers a command whose failure is shown as one line, and whose cancellation is silent. */
export function registerCommand<Args extends unknown[]>(
  id: `prowlens.${string}`,
  handler: (...args: Args) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (...args: Args) => {
    try {
      return await handler(...args);
    } catch (error) {
      return showError(error);
    }
  });
}

const context = new Map<string, boolean>();

/** Sets a key that the `when` clauses of `package.json` read. */
export function setContext(key: `prowlens.${string}`, value: boolean): void {
  if (context.get(key) === value) return;
  context.set(key, value);
  void vscode.commands.executeCommand("setContext", key, value);
}
