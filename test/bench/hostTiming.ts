// What the benchmarks that run in the extension host share. Commands go through the window, as a user's do.
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { activeEditor, execute, lensAt } from "../editor/support/host";

const WORKBENCH_START_MS = 20_000;

/** On two cores, VS Code's own start keeps both busy, and would be measured in the extension's place. */
export function untilWorkbenchRests(): Promise<void> {
  return sleep(WORKBENCH_START_MS);
}

export async function openUntilLens(root: string): Promise<void> {
  await execute("prowlens.openRunFolder", vscode.Uri.file(root));
  const { document, selection } = activeEditor();
  await lensAt(document.uri, selection.active.line + 1, /^Likely cause/);
}

export async function timed(task: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}
