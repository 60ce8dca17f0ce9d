// What the suites that run in the extension host share. They use the extension as VS Code does, through commands.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { TreeElement } from "../../../src/editor/tree/provider";
import type { ProwlensApi } from "../../../src/extension";

const PATIENCE_MS = 45_000;

export async function prowlens(): Promise<ProwlensApi> {
  const extension = vscode.extensions.getExtension<ProwlensApi>("prowlens.prowlens");
  assert.ok(extension, "Prowlens is not installed.");
  return extension.activate();
}

export async function execute<T>(command: string, ...args: unknown[]): Promise<T> {
  return vscode.commands.executeCommand<T>(command, ...args);
}

export function click(command: vscode.Command | undefined): Promise<unknown> {
  assert.ok(command, "There is nothing to click.");
  return execute(command.command, ...(command.arguments ?? []));
}

/** Repeats a check until it stops throwing, since answers improve while a run is scanned. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export function activeEditor(): vscode.TextEditor {
  assert.ok(vscode.window.activeTextEditor, "No editor is active.");
  return vscode.window.activeTextEditor;
}

export function textAtCursor(): string {
  const { document, selection } = activeEditor();
  return document.lineAt(selection.active).text;
}

/** Asserts that the cursor comes to rest on a line of a file that is open whole. */
export function landsOn(file: string, line: number): Promise<void> {
  return eventually(() => {
    const { document, selection } = activeEditor();
    assert.equal(`${document.uri.path.slice(-file.length)}:${selection.active.line + 1}`, `${file}:${line}`);
  });
}

/** Opens a file as a click in the explorer does. */
export async function openFile(root: string, file: string, line = 1): Promise<vscode.Uri> {
  const uri = vscode.Uri.file(join(root, file));
  await execute("vscode.open", uri, { selection: new vscode.Range(line - 1, 0, line - 1, 0) });
  return uri;
}

/** The command of the lens with this title. `line` counts in the document. */
export function lensAt(uri: vscode.Uri, line: number, title: RegExp): Promise<vscode.Command> {
  return eventually(async () => {
    const lenses = await execute<vscode.CodeLens[]>("vscode.executeCodeLensProvider", uri, 200);
    const commands = lenses.filter(({ range }) => range.start.line === line - 1).map(({ command }) => command);
    const command = commands.find((candidate) => title.test(candidate?.title ?? ""));
    assert.ok(command, `Line ${line} has the lenses ${JSON.stringify(commands.map((other) => other?.title))}.`);
    return command;
  });
}

/** The hover's Markdown, without its escapes. */
export async function hoverAt(uri: vscode.Uri, line: number): Promise<string> {
  const hovers = await execute<vscode.Hover[]>("vscode.executeHoverProvider", uri, new vscode.Position(line - 1, 3));
  const parts = hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]);
  return parts.map(({ value }) => value.replace(/\\(.)/g, "$1")).join("\n");
}

/** The row that a path of labels leads to. */
export function treeRow(...path: (string | RegExp)[]): Promise<TreeElement & { item: vscode.TreeItem }> {
  return eventually(async () => {
    const { tree } = await prowlens();
    let element: TreeElement | undefined;
    for (const label of path) {
      const children = await tree.freshChildren(element);
      element = children.find((child) =>
        typeof label === "string" ? nameOf(child) === label : label.test(nameOf(child)),
      );
      assert.ok(element, `${label} is not among ${JSON.stringify(children.map(nameOf))}.`);
    }
    assert.ok(element);
    return { ...element, item: tree.getTreeItem(element) };
  });
}

export function closeEditors(): Promise<void> {
  return execute("workbench.action.closeAllEditors");
}

/** Changes a setting for the length of a task. */
export async function withSetting(name: string, value: unknown, task: () => Promise<void>): Promise<void> {
  const settings = vscode.workspace.getConfiguration("prowlens");
  await settings.update(name, value, vscode.ConfigurationTarget.Global);
  try {
    await task();
  } finally {
    await settings.update(name, undefined, vscode.ConfigurationTarget.Global);
  }
}

/** The labels of the rows under a row, or of those at the top. */
export async function labelsUnder(element?: TreeElement): Promise<string[]> {
  const { tree } = await prowlens();
  return (await tree.freshChildren(element)).map(nameOf);
}

/** A run of a job goes by its build id, and any other row by its label. */
function nameOf({ node, parent }: TreeElement): string {
  const isRunOfJob = node.tags?.includes("run") && parent?.node.tags?.includes("job");
  return (isRunOfJob ? node.description?.split(" · ").at(-1) : undefined) ?? node.label;
}
