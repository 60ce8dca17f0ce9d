import * as vscode from "vscode";
import type { LineRef } from "../../model/entry";
import { messageOf } from "../../model/format";
import type { Cursor, FromPage, PageState, Timeline, TimelineQuery, ToPage } from "../../model/timeline";
import { describeRun } from "../runs/runLabels";
import type { LineInRun } from "../runs/runPaths";
import type { Services } from "../services";
import { isCancellation, logError, showError } from "../shell/messages";
import { escapeHtml, pageHtml } from "../shell/page";

/** One run's timeline. The page holds the filters and the view, and this answers its questions. */
export class TimelinePanel {
  readonly #services: Services;
  readonly #panel: vscode.WebviewPanel;
  readonly #root: string;
  readonly #title: Promise<string>;
  #query: TimelineQuery | undefined;
  #cursor: Cursor | null = null;
  #asking = new AbortController();
  #isClosed = false;
  #wasComplete = false;

  constructor(services: Services, panel: vscode.WebviewPanel, root: string, at?: LineRef) {
    this.#services = services;
    this.#panel = panel;
    this.#root = root;
    this.#title = this.#name();
    const start: PageState = { root, query: { at }, view: null };
    const dist = vscode.Uri.joinPath(services.extensionUri, "dist");
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    panel.webview.html = pageHtml(panel.webview, services.extensionUri, {
      title: "Timeline",
      body: `<div id="page" data-start="${escapeHtml(JSON.stringify(start))}"></div>`,
      styles: "timeline.css",
      script: "timeline.js",
    });
    panel.webview.onDidReceiveMessage((message: FromPage) => this.#receive(message).catch(showError));
    const following = services.runs.onDidChange((changed) => changed === root && this.#draw());
    panel.onDidDispose(() => {
      this.#isClosed = true;
      this.#asking.abort();
      following.dispose();
    });
  }

  reveal(at?: LineRef): void {
    this.#panel.reveal();
    if (at) this.#post({ type: "openOn", at });
  }

  async showCursor({ file, line }: LineInRun): Promise<void> {
    const time = await this.#services.runs.askQuietly(this.#root, "timeOfLine", { file, line });
    this.#cursor = typeof time === "number" ? { file, line, time } : null;
    this.#post({ type: "cursor", cursor: this.#cursor });
  }

  async #receive(message: FromPage): Promise<void> {
    const { runs } = this.#services;
    const root = this.#root;
    switch (message.type) {
      case "query":
        this.#query = message.query;
        return this.#draw();
      case "explain": {
        const explanation = await runs.askQuietly(root, "explanation", message.at);
        return explanation && this.#post({ type: "explanation", explanation });
      }
      case "open":
        return this.#open({ root, file: message.at.file, line: message.at.line });
      case "openAtTime": {
        const { files, time } = message;
        const file = await runs.ask(root, "fileAtTime", { files, time });
        if (file === null) return;
        return this.#open({ root, file, line: await runs.ask(root, "locate", { file, target: { time } }) });
      }
    }
  }

  /** The page keeps the focus, so that the keyboard can go on to the next item. */
  async #open(at: LineInRun): Promise<void> {
    await this.#services.places.open(at, { beside: true, from: this.#panel.viewColumn, preserveFocus: true });
    await this.showCursor(at);
  }

  async #draw(): Promise<void> {
    if (!this.#query) return;
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    try {
      // A run that was closed as idle is read again, and its first, partial answers must not replace a whole picture.
      const isEnough = ({ complete }: Timeline): boolean => complete || !this.#wasComplete;
      const timeline = await this.#services.runs.askUntil(this.#root, "timeline", this.#query, isEnough, signal);
      this.#wasComplete = timeline.complete;
      this.#post({ type: "timeline", title: await this.#title, timeline });
      this.#post({ type: "cursor", cursor: this.#cursor });
    } catch (error) {
      logError(error);
      if (!isCancellation(error)) this.#post({ type: "error", message: messageOf(error) });
    }
  }

  async #name(): Promise<string> {
    const { job, name } = await describeRun({ root: this.#root, stored: null });
    if (!this.#isClosed) this.#panel.title = `Timeline of ${name}`;
    return job ? `${job} ${name}` : name;
  }

  #post(message: ToPage): void {
    if (!this.#isClosed) void this.#panel.webview.postMessage(message);
  }
}
