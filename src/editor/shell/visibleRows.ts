import * as vscode from "vscode";
import { logError } from "./messages";

type Decorations = vscode.DecorationOptions[];

/** Rows beyond the screen that are decorated too, so that a short scroll shows no bare ones. */
const MARGIN_ROWS = 80;
const SETTLE_MS = 30;

/**
 * Keeps one style of decoration on the rows in and near view, since decorating a whole log can freeze the window.
 * `decorate` gets rows that count from 0, both included. `refresh` calls it again for every visible editor.
 */
export function decorateVisibleRows(
  style: vscode.DecorationRenderOptions,
  decorate: (document: vscode.TextDocument, fromRow: number, toRow: number) => Decorations | Promise<Decorations>,
): vscode.Disposable & { refresh(): void } {
  // Most windows never show a log.
  let type: vscode.TextEditorDecorationType | undefined;
  const pending = new Set<vscode.TextEditor>();
  const decorated = new WeakSet<vscode.TextEditor>();
  let timer: NodeJS.Timeout | undefined;

  const draw = async (editor: vscode.TextEditor): Promise<void> => {
    const lastRow = editor.document.lineCount - 1;
    // Folding splits the view into ranges that may lie far apart.
    const spans: [number, number][] = [];
    for (const { start, end } of editor.visibleRanges) {
      const from = Math.max(start.line - MARGIN_ROWS, (spans.at(-1)?.[1] ?? -1) + 1);
      const to = Math.min(end.line + MARGIN_ROWS, lastRow);
      if (from <= to) spans.push([from, to]);
    }
    const found = (await Promise.all(spans.map(async ([from, to]) => decorate(editor.document, from, to)))).flat();
    if (found.length > 0) decorated.add(editor);
    if (decorated.has(editor) && vscode.window.visibleTextEditors.includes(editor))
      editor.setDecorations((type ??= vscode.window.createTextEditorDecorationType(style)), found);
  };
  const schedule = (editors: readonly vscode.TextEditor[]): void => {
    for (const editor of editors) pending.add(editor);
    timer ??= setTimeout(() => {
      timer = undefined;
      for (const editor of pending) draw(editor).catch(logError);
      pending.clear();
    }, SETTLE_MS);
  };
  const refresh = (): void => schedule(vscode.window.visibleTextEditors);

  refresh();
  const subscriptions = vscode.Disposable.from(
    new vscode.Disposable(() => type?.dispose()),
    new vscode.Disposable(() => clearTimeout(timer)),
    vscode.window.onDidChangeVisibleTextEditors(schedule),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => schedule([textEditor])),
    // This is also how a change of language is announced.
    vscode.workspace.onDidOpenTextDocument(refresh),
  );
  return Object.assign(subscriptions, { refresh });
}
