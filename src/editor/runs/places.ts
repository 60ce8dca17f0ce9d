import { existsSync } from "node:fs";
import * as vscode from "vscode";
import type { FileOverview } from "../../model/navigation";
import { withProgressIfSlow } from "../shell/progress";
import { closeTabs } from "../shell/tabs";
import { LARGEST_WHOLE_FILE, MOST_WHOLE_LINES, type Windows } from "../windows/windows";
import { LOG_LANGUAGE, PLAIN_LANGUAGES, type RunDocuments } from "./documents";
import type { OpenRuns } from "./openRuns";
import { asRoot, pathOnDisk, shortName, type FileInRun, type LineInRun } from "./runPaths";

interface OpenOptions {
  /** Opens it in another editor group, so that the line the user came from stays in view. */
  beside?: boolean;
  /** The group to open it beside, in place of the active one, which lags behind a click in a webview. */
  from?: vscode.ViewColumn;
  /** Goes to the group that already shows the file, if one does. */
  whereShown?: boolean;
  preserveFocus?: boolean;
  /** Gives it a tab that the next file does not replace. */
  pinned?: boolean;
}

/** Takes the user to a line of a run: in the file itself, or in a window when it is large, packed or in an archive. */
export class Places implements vscode.Disposable {
  readonly #runs: OpenRuns;
  readonly #documents: RunDocuments;
  readonly #windows: Windows;
  readonly #highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("prowlens.targetLineBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });

  constructor(runs: OpenRuns, documents: RunDocuments, windows: Windows) {
    this.#runs = runs;
    this.#documents = documents;
    this.#windows = windows;
  }

  /** Without a line, the file opens at its top and nothing is marked. */
  async open(at: FileInRun & { line?: number }, options: OpenOptions = {}): Promise<void> {
    const viewColumn = options.beside ? columnBeside(options.from) : undefined;
    const keepOriginInView = options.beside && vscode.window.tabGroups.all.length === 1 ? viewKeeper() : undefined;
    const line = at.line ?? 1;
    const { indexed, uri } = await withProgressIfSlow(`Opening ${shortName(at.file)}`, async (signal) => {
      const indexed = await this.#indexed(at, signal);
      return { indexed, uri: await this.#uriOf({ ...at, line }, indexed, signal) };
    });
    if (!indexed) {
      // It is no text, or is gone. VS Code shows a picture, or says what is wrong.
      if (!existsSync(uri.fsPath)) throw new Error(`${at.file} cannot be read in this run. Refresh the run.`);
      return vscode.commands.executeCommand("vscode.open", uri, viewColumn);
    }

    let document = await vscode.workspace.openTextDocument(uri);
    if (indexed.content === "log" && uri.scheme === "file" && PLAIN_LANGUAGES.includes(document.languageId)) {
      document = await vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
    }
    const { preserveFocus, pinned } = options;
    const row = at.line === undefined ? undefined : await this.#rowOf(document, { ...at, line });
    const selection = row === undefined ? undefined : new vscode.Range(row, 0, row, 0);
    const editor = await vscode.window.showTextDocument(document, {
      viewColumn: (options.whereShown ? columnShowing(document) : undefined) ?? viewColumn,
      preserveFocus,
      selection,
      preview: !pinned,
    });
    keepOriginInView?.();
    if (row !== undefined) this.mark(editor, row);
  }

  /** Moves within the active editor's file. A window that gives way to another is closed, so that tabs do not pile up. */
  async moveTo(at: LineInRun): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.uri.scheme === "file") return this.mark(editor, await this.#rowOf(editor.document, at));
    await this.open(at);
    const left = editor?.document.uri;
    if (left && this.#windows.extentOf(left) && vscode.window.activeTextEditor?.document !== editor.document) {
      await closeTabs(left);
    }
  }

  /** For the features in which VS Code does the opening, such as references and problems. */
  async locationOf(at: LineInRun, signal?: AbortSignal): Promise<vscode.Location> {
    const uri = await this.#uriOf(at, await this.#indexed(at, signal), signal);
    const shown = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
    const row = shown ? await this.#rowOf(shown, at) : (this.#windows.locate(uri)?.lines.rowOf(at) ?? at.line - 1);
    return new vscode.Location(uri, new vscode.Position(row, 0));
  }

  /** Puts the cursor on a row, in the middle of the editor, and highlights it until the next jump there. */
  mark(editor: vscode.TextEditor, row: number): void {
    const start = editor.document.validatePosition(new vscode.Position(row, 0)).with({ character: 0 });
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
    editor.setDecorations(this.#highlight, [editor.document.lineAt(start).range]);
  }

  dispose(): void {
    this.#highlight.dispose();
  }

  #indexed({ root, file }: FileInRun, signal?: AbortSignal): Promise<FileOverview | null> {
    return this.#runs.askUntil(root, "file", { file }, (answer) => answer !== null, signal);
  }

  async #uriOf(at: LineInRun, indexed: FileOverview | null, signal?: AbortSignal): Promise<vscode.Uri> {
    const onDisk = pathOnDisk(at);
    if (!indexed || opensWhole(indexed, onDisk)) return vscode.Uri.file(onDisk);
    return this.#windows.holding(at, signal);
  }

  async #rowOf(document: vscode.TextDocument, at: LineInRun): Promise<number> {
    return (await this.#documents.locate(document))?.lines.rowOf(at) ?? at.line - 1;
  }
}

function opensWhole({ textPath, textSize, lines }: FileOverview, onDisk: string): boolean {
  return asRoot(textPath) === onDisk && textSize <= LARGEST_WHOLE_FILE && lines <= MOST_WHOLE_LINES;
}

/** Following a chain of links swaps between two groups, where `Beside` would add a narrower one at each click. */
function columnBeside(from = vscode.window.tabGroups.activeTabGroup.viewColumn): vscode.ViewColumn {
  const { all } = vscode.window.tabGroups;
  return all.length > 1 && from === all.length ? from - 1 : from + 1;
}

function columnShowing(document: vscode.TextDocument): vscode.ViewColumn | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor?.document === document)?.viewColumn;
}

/** A split wraps the active editor's lines anew, which can push the cursor's line out of view. */
function viewKeeper(): (() => void) | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor?.visibleRanges.some((range) => range.contains(editor.selection))) return undefined;
  return () => editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
}
