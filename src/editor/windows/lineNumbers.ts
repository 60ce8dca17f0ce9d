import * as vscode from "vscode";
import { EXCERPT_LANGUAGE } from "../runs/documents";
import { setContext } from "../shell/commands";
import { isWholeFile, WINDOW_SCHEME, type Extent, type Windows } from "./windows";

/** Shows the file's true line numbers in a window: before each row, and for the cursor in the status bar. */
export function registerLineNumbers(windows: Windows): vscode.Disposable {
  // Unlike a decoration, an inlay hint counts when a line is wrapped, so it pushes no text past the edge.
  const gutter = vscode.languages.registerInlayHintsProvider(
    { scheme: WINDOW_SCHEME, language: EXCERPT_LANGUAGE },
    { provideInlayHints: (document, rows) => lineNumbers(windows.extentOf(document.uri), rows) },
  );

  const item = vscode.window.createStatusBarItem("prowlens.line", vscode.StatusBarAlignment.Right, 101);
  item.name = "Prowlens line in file";
  item.tooltip = "The line in the whole file. Click to go to another.";
  item.command = "prowlens.goToLine";
  const showCursor = (): void => {
    const editor = vscode.window.activeTextEditor;
    const extent = editor && windows.extentOf(editor.document.uri);
    setContext("prowlens.inPartOfFile", extent !== undefined && !isWholeFile(extent));
    if (!extent || isWholeFile(extent)) return item.hide();
    item.text = `Line ${extent.fromLine + editor.selection.active.line} of ${extent.totalLines}`;
    item.show();
  };

  return vscode.Disposable.from(
    gutter,
    item,
    vscode.window.onDidChangeActiveTextEditor(showCursor),
    vscode.window.onDidChangeTextEditorSelection(showCursor),
  );
}

function lineNumbers(extent: Extent | undefined, { start, end }: vscode.Range): vscode.InlayHint[] {
  if (!extent) return [];
  return Array.from({ length: end.line - start.line + 1 }, (_, offset) => {
    const row = start.line + offset;
    const label = String(extent.fromLine + row).padStart(String(extent.toLine).length);
    return Object.assign(new vscode.InlayHint(new vscode.Position(row, 0), label), { paddingRight: true });
  });
}
