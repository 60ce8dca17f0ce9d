import * as vscode from "vscode";
import type { SourceLink } from "../../model/navigation";
import { LOGS } from "../runs/documents";
import type { LineInRun } from "../runs/runPaths";
import type { CommandArgument } from "../runs/subject";
import type { Services } from "../services";
import { commandTarget, registerCommand } from "../shell/commands";
import { openSource } from "./openSource";

/** Every line of a klog file has a link, so only those near the view are sent to the window. */
const MARGIN_ROWS = 500;
const SETTLE_MS = 200;

/** Links `file.go:123` to its source. */
export function registerSourceLinks(services: Services): vscode.Disposable {
  const covered = new WeakMap<vscode.TextDocument, vscode.Range>();
  const provider: vscode.DocumentLinkProvider = {
    provideDocumentLinks(document, token) {
      const rows = rowsNearView(document);
      covered.set(document, rows);
      return linksIn(services, document, rows, token);
    },
  };

  // A link provider cannot announce a change, but VS Code asks again when one is registered.
  let registration = vscode.languages.registerDocumentLinkProvider(LOGS, provider);
  let timer: NodeJS.Timeout | undefined;
  const askAgain = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      registration.dispose();
      registration = vscode.languages.registerDocumentLinkProvider(LOGS, provider);
    }, SETTLE_MS);
  };

  return vscode.Disposable.from(
    registerCommand("prowlens.openSource", (argument: CommandArgument) => openSource(services, argument)),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor, visibleRanges: [view] }) => {
      if (view && covered.get(textEditor.document)?.contains(view) === false) askAgain();
    }),
    new vscode.Disposable(() => {
      clearTimeout(timer);
      registration.dispose();
    }),
  );
}

function rowsNearView(document: vscode.TextDocument): vscode.Range {
  const view = vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.visibleRanges[0];
  const { start, end } = view ?? new vscode.Range(0, 0, 0, 0);
  return document.validateRange(new vscode.Range(Math.max(0, start.line - MARGIN_ROWS), 0, end.line + MARGIN_ROWS, 0));
}

async function linksIn(
  { documents, runs }: Services,
  document: vscode.TextDocument,
  { start, end }: vscode.Range,
  token: vscode.CancellationToken,
): Promise<vscode.DocumentLink[]> {
  const located = await documents.locate(document);
  // A document that mixes files puts their names before its lines, so the columns would be wrong.
  const [span] = located?.lines.file ? located.lines.spans(start.line, end.line) : [];
  if (!located || !span) return [];
  const links = (await runs.askQuietly(located.root, "sourceLinks", span, token)) ?? [];
  return links.flatMap((link) => {
    const row = located.lines.rowOf({ file: span.file, line: link.line });
    return row === undefined
      ? []
      : toDocumentLink(document.lineAt(row), link, { root: located.root, file: span.file, line: link.line });
  });
}

/** The columns count colour codes, which a window has lost, so there the link's text lies further left. */
function toDocumentLink(
  { lineNumber, text }: vscode.TextLine,
  source: SourceLink,
  at: LineInRun,
): vscode.DocumentLink[] {
  const column = text.lastIndexOf(source.text, source.fromColumn);
  if (column < 0) return [];
  const range = new vscode.Range(lineNumber, column, lineNumber, column + source.text.length);
  const link = new vscode.DocumentLink(
    range,
    source.url ? vscode.Uri.parse(source.url) : commandTarget("prowlens.openSource", at),
  );
  link.tooltip = source.url
    ? "Open the source at this run's commit"
    : "Find the code that wrote this, in the workspace or on GitHub";
  return [link];
}
