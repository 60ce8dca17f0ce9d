import * as vscode from "vscode";
import { FetchError } from "../../model/fetchError";
import { messageOf } from "../../model/format";
import { inert } from "./safeText";

/** A button of a notification. */
export type Action = Pick<vscode.Command, "title" | "command" | "arguments">;

let channel: vscode.LogOutputChannel | undefined;

/** The output channel, made on first use. */
export function output(): vscode.LogOutputChannel {
  return (channel ??= vscode.window.createOutputChannel("Prowlens", { log: true }));
}

export function disposeOutput(): void {
  channel?.dispose();
  channel = undefined;
}

export function showInfo(message: string, ...actions: Action[]): void {
  void vscode.window.showInformationMessage(inert(message), ...actions).then(runAction);
}

export function showWarning(message: string, ...actions: Action[]): void {
  output().warn(inert(message));
  void vscode.window.showWarningMessage(inert(message), ...orShowOutput(actions)).then(runAction);
}

/** Tells the user why something that they asked for failed, with the remedy where there is one. */
export function showError(error: unknown): void {
  if (isCancellation(error)) return;
  logError(error);
  void vscode.window.showErrorMessage(inert(messageOf(error)), ...orShowOutput(remediesFor(error))).then(runAction);
}

/** Records the failure of something that the user did not ask for, such as a hover. Made for `.catch`. */
export function logError(error: unknown): undefined {
  if (!isCancellation(error)) output().error(inert(messageOf(error)));
  return undefined;
}

/** Asks a question that must be answered first. A dialog draws no links or icons. */
export async function confirm(question: string, detail: string, button: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(inert(question), { modal: true, detail }, button)) === button;
}

export function isCancellation(error: unknown): boolean {
  return (error as Partial<Error> | undefined)?.name === "AbortError";
}

export function remediesFor(error: unknown): Action[] {
  if (!(error instanceof FetchError)) return [];
  if (error.kind === "private") return [{ title: "Set token", command: "prowlens.setToken" }];
  if (error.kind !== "settings") return [];
  return [{ title: "Open settings", command: "workbench.action.openSettings", arguments: ["prowlens"] }];
}

/** VS Code cuts a notification that has no button to one line, which hides what to do. */
function orShowOutput(actions: Action[]): Action[] {
  return actions.length > 0 ? actions : [{ title: "Show output", command: "prowlens.showOutput" }];
}

function runAction(action: Action | undefined): void {
  if (action) void vscode.commands.executeCommand(action.command, ...((action.arguments ?? []) as unknown[]));
}
