import path from "node:path";
import * as vscode from "vscode";
import type { TextWindow } from "../../model/navigation";
import type { RunDocument } from "../runs/documents";
import { contiguousLines } from "../runs/lineMap";
import type { OpenRuns } from "../runs/openRuns";
import type { LineInRun } from "../runs/runPaths";

export const WINDOW_SCHEME = "prowlens-window";

/** Above this size a remote VS Code asks before it opens a file, and above this many lines it drops lenses. */
export const LARGEST_WHOLE_FILE = 10 * 1024 * 1024;
export const MOST_WHOLE_LINES = 300_000;

/** A line this near a window's cut gets a new window, so that what led up to it is in view. */
const MARGIN_LINES = 20;

/** Which part of which file a window shows. */
export type Extent = Omit<TextWindow, "text"> & { root: string; uri: vscode.Uri };

/** Read-only documents that each show a few megabytes of a file. The URI says what to show, so they outlast a restart. */
export class Windows {
  readonly #runs: OpenRuns;
  readonly #extents = new Map<string, Extent>();
  /** The text of the newest window, kept until VS Code asks for it. */
  #unread: { uri: string; text: string } | undefined;

  constructor(runs: OpenRuns) {
    this.#runs = runs;
  }

  /** A window that shows this line. */
  async holding({ root, file, line }: LineInRun, signal?: AbortSignal): Promise<vscode.Uri> {
    const known = [...this.#extents.values()].findLast((extent) => shows(extent, { root, file, line }));
    if (known) return known.uri;
    const window = await this.#runs.ask(root, "window", { file, around: { line } }, signal);
    const uri = windowUri({ root, file, line });
    this.#unread = { uri: uri.toString(), text: window.text };
    this.#remember(uri, root, window);
    return uri;
  }

  extentOf(uri: vscode.Uri): Extent | undefined {
    return this.#extents.get(uri.toString());
  }

  locate(uri: vscode.Uri): RunDocument | undefined {
    const extent = this.extentOf(uri);
    return extent && { root: extent.root, lines: contiguousLines(extent) };
  }

  async textOf(uri: vscode.Uri): Promise<string> {
    const unread = this.#unread;
    this.#unread = undefined;
    if (unread?.uri === uri.toString()) return unread.text;
    const { root, file, line } = JSON.parse(uri.query) as LineInRun;
    await this.#runs.askUntil(root, "file", { file }, (indexed) => indexed !== null);
    const window = await this.#runs.ask(root, "window", { file, around: { line } });
    this.#remember(uri, root, window);
    return window.text;
  }

  #remember(uri: vscode.Uri, root: string, { file, fromLine, toLine, totalLines, focusLine }: TextWindow): void {
    this.#extents.set(uri.toString(), { uri, root, file, fromLine, toLine, totalLines, focusLine });
  }
}

export function isWholeFile({ fromLine, toLine, totalLines }: Extent): boolean {
  return fromLine === 1 && toLine >= totalLines;
}

function shows(extent: Extent, { root, file, line }: LineInRun): boolean {
  const first = extent.fromLine === 1 ? 1 : extent.fromLine + MARGIN_LINES;
  const last = extent.toLine >= extent.totalLines ? extent.toLine : extent.toLine - MARGIN_LINES;
  return extent.root === root && extent.file === file && (line === extent.focusLine || (line >= first && line <= last));
}

/** VS Code takes the tab's name and the language from the path, so it ends in the name of the unpacked file. */
function windowUri(at: LineInRun): vscode.Uri {
  const name = `/${path.basename(at.root)}/${at.file.replace(/\.gz$/, "")}`;
  return vscode.Uri.from({ scheme: WINDOW_SCHEME, path: name, query: JSON.stringify(at) });
}
