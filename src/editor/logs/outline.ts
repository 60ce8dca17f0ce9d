import * as vscode from "vscode";
import type { Section } from "../../model/failure";
import { formatDuration } from "../../model/format";
import { LOGS } from "../runs/documents";
import type { Services } from "../services";
import { logError } from "../shell/messages";
import { signalOf } from "../shell/progress";
import { inert } from "../shell/safeText";

const MARKS: Record<Section["status"], string> = { failed: "✗ ", passed: "✓ ", skipped: "", step: "" };

/** A log's tests and steps, for the outline, the breadcrumbs and folding. */
export function registerOutline(services: Services): vscode.Disposable {
  const label = { label: "Prowlens" };
  const provideDocumentSymbols = (document: vscode.TextDocument, token: vscode.CancellationToken): Promise<Symbols> =>
    symbolsOf(services, document, signalOf(token)).catch(logError);
  return vscode.Disposable.from(
    vscode.languages.registerDocumentSymbolProvider(LOGS, { provideDocumentSymbols }, label),
    vscode.languages.registerFoldingRangeProvider(LOGS, {
      provideFoldingRanges: async (document, _context, token) =>
        (await provideDocumentSymbols(document, token))?.flatMap(toFolds),
    }),
  );
}

type Symbols = vscode.DocumentSymbol[] | undefined;

async function symbolsOf(
  { documents, runs }: Services,
  document: vscode.TextDocument,
  signal: AbortSignal,
): Promise<Symbols> {
  const located = await documents.locate(document);
  const [shown] = located?.lines.spans(0, document.lineCount - 1) ?? [];
  if (!located?.lines.file || !shown) return undefined;
  const { file } = shown;

  // A window may show only a part of a section.
  const toSymbols = (sections: readonly Section[], first: number, last: number): vscode.DocumentSymbol[] =>
    sections.flatMap(({ name, status, window, fromLine, toLine, children }) => {
      const [from, to] = [Math.max(fromLine, first), Math.min(toLine, last)];
      const [fromRow, toRow] = [from, to].map((line) => located.lines.rowOf({ file, line }));
      if (from > to || fromRow === undefined || toRow === undefined) return [];
      const range = new vscode.Range(fromRow, 0, toRow, document.lineAt(toRow).text.length);
      const detail = [status !== "step" && status, window && formatDuration(window.to - window.from)].filter(Boolean);
      const kind = status === "step" ? vscode.SymbolKind.Event : vscode.SymbolKind.Method;
      const title = `${MARKS[status]}${inert(name) || "Unnamed"}`;
      const symbol = new vscode.DocumentSymbol(title, detail.join(" · "), kind, range, document.lineAt(fromRow).range);
      return [Object.assign(symbol, { children: toSymbols(children, from, to) })];
    });
  const sections = await runs.askUntil(located.root, "outline", { file }, (found) => found.length > 0, signal);
  return toSymbols(sections, shown.fromLine, shown.toLine);
}

function toFolds({ range, children }: vscode.DocumentSymbol): vscode.FoldingRange[] {
  if (range.isSingleLine) return [];
  return [new vscode.FoldingRange(range.start.line, range.end.line), ...children.flatMap(toFolds)];
}
