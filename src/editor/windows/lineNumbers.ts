import * as vscode from "vscode";
import { formatCount } from "../../model/format";
import { decorateVisibleRows } from "../shell/visibleRows";
import { isWholeFile, type Windows } from "./windows";

/** Unlike a plain space, it keeps its width in a decoration. */
const NO_BREAK_SPACE = "\u00a0";

/** Shows the file's true line numbers in a window: before each row, and for the cursor in the status bar. */
export function registerLineNumbers(windows: Windows): vscode.Disposable {
  const style = { before: { color: new vscode.ThemeColor("editorLineNumber.foreground"), margin: "0 2ch 0 0" } };
  const gutter = decorateVisibleRows(style, (document, fromRow, toRow) => {
    const extent = windows.extentOf(document.uri);
    if (!extent || extent.fromLine === 1) return [];
    const width = String(extent.toLine).length;
    return Array.from({ length: toRow - fromRow + 1 }, (_, offset) => {
      const row = fromRow + offset;
      const contentText = String(extent.fromLine + row).padStart(width, NO_BREAK_SPACE);
      return { range: new vscode.Range(row, 0, row, 0), renderOptions: { before: { contentText } } };
    });
  });

  const item = vscode.window.createStatusBarItem("prowlens.line", vscode.StatusBarAlignment.Right, 101);
  item.name = "Prowlens line in file";
  item.tooltip = "The line in the whole file. Click to go to another.";
  item.command = "prowlens.goToLine";
  const showCursor = (): void => {
    const editor = vscode.window.activeTextEditor;
    const extent = editor && windows.extentOf(editor.document.uri);
    if (!extent || isWholeFile(extent)) return item.hide();
    item.text = `Line ${extent.fromLine + editor.selection.active.line} of ${formatCount(extent.totalLines, "line")}`;
    item.show();
  };

  return vscode.Disposable.from(
    gutter,
    item,
    vscode.window.onDidChangeActiveTextEditor(showCursor),
    vscode.window.onDidChangeTextEditorSelection(showCursor),
  );
}
