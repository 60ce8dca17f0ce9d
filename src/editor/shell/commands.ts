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

/** Where a document's link leads in order to run a command. */
export function commandTarget(command: `prowlens.${string}`, argument: unknown): vscode.Uri {
  // VS Code decodes the query once more than it encodes it.
  const query = JSON.stringify([argument]).replaceAll("%", "\\u0025");
  return vscode.Uri.from({ scheme: "command", path: command, query });
}

const context = new Map<string, boolean>();

/** Sets a key that the `when` clauses of `package.json` read. */
export function setContext(key: `prowlens.${string}`, value: boolean): void {
  if (context.get(key) === value) return;
  context.set(key, value);
  void vscode.commands.executeCommand("setContext", key, value);
}
