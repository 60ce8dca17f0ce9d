import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { logError } from "../shell/messages";
import type { KnownRuns } from "./knownRuns";
import { contiguousLines, linesWithCarriageReturns, type LineMap } from "./lineMap";
import type { OpenRuns } from "./openRuns";
import { fileInRun, type FileInRun, type LineInRun } from "./runPaths";

export const LOG_LANGUAGE = "prowlog";

/** Has the same colours, and hides the gutter, whose numbers would not be those of the run's files. */
export const EXCERPT_LANGUAGE = "prowlog-excerpt";

/** The languages that VS Code gives to a log whose name Prowlens does not claim. */
export const PLAIN_LANGUAGES = ["log", "plaintext"];

/** Where a log's language features apply, whatever the document's scheme. */
export const LOGS: vscode.DocumentFilter[] = [{ language: LOG_LANGUAGE }, { language: EXCERPT_LANGUAGE }];

/** Evidence also lies in a run's JSON, YAML and XML files. */
export const RUN_FILES: vscode.DocumentFilter[] = [...LOGS, { scheme: "file" }];

/** A document that shows lines of a run. */
export interface RunDocument {
  root: string;
  lines: LineMap;
}

/** Tells which lines of which run a document shows. Hover, lenses and dimming work wherever it has an answer. */
export class RunDocuments {
  readonly #known: KnownRuns;
  readonly #runs: OpenRuns;
  readonly #schemes = new Map<string, (uri: vscode.Uri) => RunDocument | undefined>();
  readonly #files = new WeakMap<vscode.TextDocument, { key: string; located: Promise<RunDocument | undefined> }>();
  /** What a file was found to be holds until a run is added, removed or scanned again. */
  #generation = 0;

  constructor(known: KnownRuns, runs: OpenRuns) {
    this.#known = known;
    this.#runs = runs;
    known.onDidChange(() => this.#generation++);
    runs.onDidChange(() => this.#generation++);
  }

  /** Lets a kind of virtual document say which lines it shows. Its URI's query is JSON that has its `root`. */
  addScheme(scheme: string, locate: (uri: vscode.Uri) => RunDocument | undefined): vscode.Disposable {
    this.#schemes.set(scheme, locate);
    return new vscode.Disposable(() => this.#schemes.delete(scheme));
  }

  async locate(document: vscode.TextDocument): Promise<RunDocument | undefined> {
    if (document.uri.scheme !== "file") return this.#schemes.get(document.uri.scheme)?.(document.uri);
    // The index is of the file on disk, so it would put its answers on the wrong rows of an edited one.
    if (document.isDirty) return undefined;
    const key = `${this.#generation} ${document.version} ${document.languageId}`;
    let cached = this.#files.get(document);
    if (cached?.key !== key) this.#files.set(document, (cached = { key, located: this.#locateFile(document) }));
    return cached.located;
  }

  async lineAt(document: vscode.TextDocument, row: number): Promise<LineInRun | undefined> {
    const located = await this.locate(document);
    const at = located?.lines.lineAt(row);
    return located && at && { root: located.root, ...at };
  }

  /** The line of a run that the cursor is on. */
  async activeLine(): Promise<LineInRun | undefined> {
    const editor = vscode.window.activeTextEditor;
    return editor && this.lineAt(editor.document, editor.selection.active.line);
  }

  /** The file that a tab shows, even when VS Code keeps its text from extensions. */
  async fileOf(uri: vscode.Uri): Promise<FileInRun | undefined> {
    if (uri.scheme === "file") return fileInRun(await this.#known.rootOf(uri.fsPath), uri.fsPath);
    const located = this.#schemes.get(uri.scheme)?.(uri);
    return located?.lines.file ? { root: located.root, file: located.lines.file } : undefined;
  }

  /** The same for a tab of any kind, even one that has not been shown since a reload. */
  async rootOf(uri: vscode.Uri): Promise<string | undefined> {
    if (uri.scheme === "file") return this.#known.rootOf(uri.fsPath);
    return this.#schemes.has(uri.scheme) ? (JSON.parse(uri.query) as { root: string }).root : undefined;
  }

  async #locateFile(document: vscode.TextDocument): Promise<RunDocument | undefined> {
    const filePath = document.uri.fsPath;
    const isLog = document.languageId === LOG_LANGUAGE;
    if (!isLog && !(await this.#known.holding(filePath))) return undefined;
    const { root, file } = fileInRun(await this.#known.rootOf(filePath), filePath);
    this.#known.meet(root);
    const lines = await this.#linesOf({ root, file }, document.lineCount).catch(logError);
    return lines && { root, lines };
  }

  async #linesOf({ root, file }: FileInRun, rows: number): Promise<LineMap> {
    const indexed = await this.#runs.askUntil(root, "file", { file }, (answer) => answer !== null);
    // A last line end makes one more row.
    const hasExtraRows = indexed !== null && rows > indexed.lines + 1;
    if (hasExtraRows) return linesWithCarriageReturns(file, await readFile(indexed.textPath, "latin1"));
    return contiguousLines({ file, fromLine: 1, toLine: rows });
  }
}
