import * as vscode from "vscode";
import { shorten } from "../../model/format";
import { EXCERPT_LANGUAGE, type RunDocument } from "../runs/documents";
import { scatteredLines } from "../runs/lineMap";
import type { Services } from "../services";
import { logError } from "../shell/messages";
import { withProgressIfSlow } from "../shell/progress";
import { ReadOnlyFiles } from "../shell/readOnlyFiles";
import type { Excerpt } from "./excerpt";

const LONGEST_NAME = 60;

/** What would start a new row, and so put every later row out of step with its line. */
const LINE_BREAKS = /[\n\r\u0085\u2028\u2029]/g;

interface ExcerptKind<Request> {
  scheme: string;
  /** What the progress notification says. */
  activity: string;
  write(root: string, request: Request, signal?: AbortSignal): Promise<Excerpt>;
}

export type ShownExcerpt<Request> = Excerpt & RunDocument & { request: Request };

/** The documents of one kind. The URI holds the request, so Go Back and a reload can write one again. */
export class Excerpts<Request> implements vscode.Disposable {
  readonly scheme: string;
  readonly #services: Services;
  readonly #kind: ExcerptKind<Request>;
  readonly #shown = new Map<string, ShownExcerpt<Request>>();
  readonly #files: ReadOnlyFiles;
  readonly #subscriptions: vscode.Disposable;

  constructor(services: Services, kind: ExcerptKind<Request>) {
    this.#services = services;
    this.#kind = kind;
    this.scheme = kind.scheme;
    this.#files = new ReadOnlyFiles(kind.scheme, (uri) => this.#textOf(uri));
    this.#subscriptions = vscode.Disposable.from(
      this.#files,
      services.documents.addScheme(kind.scheme, (uri) => this.at(uri)),
      vscode.workspace.onDidOpenTextDocument((document) => this.#setLanguage(document).catch(logError)),
      vscode.workspace.onDidCloseTextDocument((document) => this.#forgetIfClosed(document)),
    );
  }

  at(uri: vscode.Uri): ShownExcerpt<Request> | undefined {
    return this.#shown.get(uri.toString());
  }

  /** Writes it first, so that a bad request gives a message and no empty tab. */
  async show(root: string, request: Request): Promise<void> {
    const excerpt = await withProgressIfSlow(this.#kind.activity, (signal) => this.#write(root, request, signal));
    const path = `/${shorten(excerpt.name, LONGEST_NAME).replace(/[/\\\p{Cc}]/gu, " ")}`;
    const uri = vscode.Uri.from({ scheme: this.scheme, path, query: JSON.stringify({ root, request }) });
    this.#shown.set(uri.toString(), excerpt);
    this.#files.refresh(uri);
    const document = await vscode.workspace.openTextDocument(uri);
    await this.#setLanguage(document);
    const editor = await vscode.window.showTextDocument(document, { preview: false });
    if (excerpt.focus !== undefined) this.#services.places.mark(editor, excerpt.focus);
  }

  /** Shows another request in place of the active tab, so that tabs do not pile up. */
  async replaceActive(root: string, request: Request): Promise<void> {
    const before = vscode.window.activeTextEditor?.document.uri.toString();
    await this.show(root, request);
    if (before === vscode.window.activeTextEditor?.document.uri.toString()) return;
    const { tabGroups } = vscode.window;
    const showsOld = ({ input }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputText && input.uri.toString() === before;
    await tabGroups.close(tabGroups.activeTabGroup.tabs.filter(showsOld));
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  async #write(root: string, request: Request, signal?: AbortSignal): Promise<ShownExcerpt<Request>> {
    // An excerpt does not grow once it is shown, so it waits for the whole run to be scanned.
    await this.#services.runs.askUntil(root, "failures", {}, ({ complete }) => complete, signal);
    const excerpt = await this.#kind.write(root, request, signal);
    const lines = scatteredLines(excerpt.rows.map(({ style, leadsTo }) => (style ? null : (leadsTo ?? null))));
    return { ...excerpt, root, request, lines };
  }

  async #textOf(uri: vscode.Uri): Promise<string> {
    const { root, request } = JSON.parse(uri.query) as { root: string; request: Request };
    const excerpt = this.at(uri) ?? (await this.#write(root, request));
    this.#shown.set(uri.toString(), excerpt);
    return excerpt.rows.map(({ text }) => text.replace(LINE_BREAKS, " ")).join("\n");
  }

  async #setLanguage(document: vscode.TextDocument): Promise<void> {
    if (document.uri.scheme !== this.scheme || document.languageId === EXCERPT_LANGUAGE) return;
    await vscode.languages.setTextDocumentLanguage(document, EXCERPT_LANGUAGE);
  }

  /** A change of language is announced as a close too. */
  #forgetIfClosed(document: vscode.TextDocument): void {
    if (document.isClosed) this.#shown.delete(document.uri.toString());
  }
}
