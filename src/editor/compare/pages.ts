import * as vscode from "vscode";
import { tiePageToRun } from "../runs/activePage";
import { escapeHtml, pageHtml } from "../shell/page";
import { inert } from "../shell/safeText";
import type { Markup } from "./markup";

/** All that is needed to draw a page. The page itself keeps it, so it is there after a reload with no request. */
interface Drawn {
  key: string;
  title: string;
  html: string;
}

/**
 * The open pages of one kind, one for each key. Their links run only the given commands. A page comes back after a
 * reload as it was last drawn, if its type has an `onWebviewPanel:` activation event.
 */
export class Pages implements vscode.Disposable {
  readonly #panels = new Map<string, vscode.WebviewPanel>();
  readonly #drawn = new WeakMap<vscode.WebviewPanel, string>();
  readonly #restored = new vscode.EventEmitter<string>();
  readonly #serializer: vscode.Disposable;

  /** Gives the key of a page that is back after a reload, for a page that should then be brought up to date. */
  readonly onDidRestore = this.#restored.event;

  constructor(
    private readonly type: string,
    private readonly extensionUri: vscode.Uri,
    private readonly commands: string[],
    /** Whether each key is the root of the run that its page is about. */
    private readonly keys: "roots" | "names" = "names",
  ) {
    this.#serializer = vscode.window.registerWebviewPanelSerializer(type, {
      deserializeWebviewPanel: async (panel, state: { page?: Drawn } | undefined) => this.#restore(panel, state?.page),
    });
  }

  has(key: string): boolean {
    return this.#panels.has(key);
  }

  /** Opens the page if need be, and brings it to the front. */
  reveal(key: string, column = vscode.ViewColumn.Active): void {
    const open = this.#panels.get(key);
    if (open) open.reveal();
    else this.#adopt(key, vscode.window.createWebviewPanel(this.type, "Prowlens", column, { enableFindWidget: true }));
  }

  /** Does nothing to a page that the user has closed meanwhile. */
  draw(key: string, title: string, { html }: Markup): void {
    const panel = this.#panels.get(key);
    const drawn = JSON.stringify({ key, title, html } satisfies Drawn);
    // Drawing loads the page anew, which would swallow a click.
    if (!panel || this.#drawn.get(panel) === drawn) return;
    this.#drawn.set(panel, drawn);
    panel.title = inert(title);
    panel.webview.html = pageHtml(panel.webview, this.extensionUri, {
      title: inert(title),
      body: `${html}<template data-page="${escapeHtml(drawn)}"></template>`,
      styles: "compare.css",
      script: "keepPage.js",
    });
  }

  show(key: string, title: string, page: Markup): void {
    this.reveal(key);
    this.draw(key, title, page);
  }

  close(key: string): void {
    this.#panels.get(key)?.dispose();
  }

  dispose(): void {
    this.#serializer.dispose();
  }

  /** VS Code restores a page only when it is first shown, and by then the same page may have been opened anew. */
  #restore(panel: vscode.WebviewPanel, page: Drawn | undefined): void {
    if (!page || this.has(page.key)) {
      panel.dispose();
      return page && this.reveal(page.key);
    }
    this.#adopt(page.key, panel);
    this.draw(page.key, page.title, page);
    this.#restored.fire(page.key);
  }

  #adopt(key: string, panel: vscode.WebviewPanel): void {
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      enableCommandUris: this.commands,
      localResourceRoots: [vscode.Uri.joinPath(this.extensionUri, "dist")],
    };
    this.#panels.set(key, panel);
    if (this.keys === "roots") tiePageToRun(panel, key);
    panel.onDidDispose(() => this.#panels.delete(key));
  }
}
