import * as vscode from "vscode";
import type { Places } from "../runs/places";
import type { LineInRun } from "../runs/runPaths";
import { logError } from "../shell/messages";

/** Holding an arrow key opens nothing until the selection rests. */
const SETTLE_MS = 120;

/** Shows lines behind a picker as its selection moves, and can go back to where the user was. */
export class Preview {
  readonly #places: Places;
  readonly #origin = vscode.window.activeTextEditor;
  readonly #selection = this.#origin?.selection;
  readonly #inView = this.#origin?.visibleRanges[0];
  #timer: NodeJS.Timeout | undefined;
  #opening: Promise<void> | undefined;

  constructor(places: Places) {
    this.#places = places;
  }

  show(at: LineInRun): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const open = (): Promise<void> => this.#places.open(at, { preserveFocus: true }).catch(logError);
      this.#opening = Promise.resolve(this.#opening).then(open);
    }, SETTLE_MS);
  }

  /** After this, no preview can land on top of what the user chose. */
  async stop(): Promise<void> {
    clearTimeout(this.#timer);
    await this.#opening;
  }

  async goBack(): Promise<void> {
    if (!this.#opening || !this.#origin) return;
    const { uri } = this.#origin.document;
    const editor = await vscode.window.showTextDocument(uri, { selection: this.#selection, preserveFocus: true });
    if (this.#inView) editor.revealRange(this.#inView, vscode.TextEditorRevealType.AtTop);
  }
}
