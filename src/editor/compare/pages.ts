import * as vscode from "vscode";
import { getOrAdd } from "../../model/collections";
import { pageHtml } from "../shell/page";
import { inert } from "../shell/safeText";
import type { Markup } from "./markup";

/** The open pages of one kind, one for each key. They have no script, and their links run only the given commands. */
export class Pages {
  readonly #panels = new Map<string, vscode.WebviewPanel>();

  constructor(
    private readonly type: string,
    private readonly extensionUri: vscode.Uri,
    private readonly commands: string[],
  ) {}

  has(key: string): boolean {
    return this.#panels.has(key);
  }

  /** Opens the page if need be, and brings it to the front. */
  reveal(key: string): void {
    getOrAdd(this.#panels, key, () => this.#create(key)).reveal();
  }

  /** Does nothing to a page that the user has closed meanwhile. */
  draw(key: string, title: string, body: Markup): void {
    const panel = this.#panels.get(key);
    if (!panel) return;
    const page = { title: inert(title), body: body.html, styles: "compare.css" } as const;
    panel.title = page.title;
    panel.webview.html = pageHtml(panel.webview, this.extensionUri, page);
  }

  close(key: string): void {
    this.#panels.get(key)?.dispose();
  }

  #create(key: string): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(this.type, "Prowlens", vscode.ViewColumn.Active, {
      enableCommandUris: this.commands,
      enableFindWidget: true,
      localResourceRoots: [vscode.Uri.joinPath(this.extensionUri, "dist")],
    });
    panel.onDidDispose(() => this.#panels.delete(key));
    return panel;
  }
}
