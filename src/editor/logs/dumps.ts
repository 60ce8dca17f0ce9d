import * as vscode from "vscode";
import { formatCount } from "../../model/format";
import type { DumpSummary } from "../../model/stacks";
import { LOG_LANGUAGE } from "../runs/documents";
import type { LineInRun } from "../runs/runPaths";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { logError } from "../shell/messages";
import { pickOne } from "../shell/pickers";
import { inert } from "../shell/safeText";

/** A shorter dump is easier to read as it stands. */
const LEAST_FOLDED = 10;
const HAS_DUMP = /goroutine \d+ (?:\[|gp=)|DATA RACE/;

interface ShownDump extends DumpSummary {
  at: LineInRun;
  row: number;
  foldRows: { start: number; end: number }[];
}

/** Goroutine dumps, progress reports and race reports: a lens that says what matters, and the rest folded. */
export function registerDumps(services: Services): vscode.Disposable {
  const logs = { language: LOG_LANGUAGE };
  const known = new WeakMap<vscode.TextDocument, { version: number; dumps: Promise<ShownDump[]> }>();
  const dumpsOf = (document: vscode.TextDocument): Promise<ShownDump[]> => {
    const { version } = document;
    const kept = known.get(document);
    if (kept?.version === version) return kept.dumps;
    const dumps = findDumps(services, document).catch((error: unknown) => {
      known.delete(document);
      return logError(error) ?? [];
    });
    known.set(document, { version, dumps });
    return dumps;
  };

  // Only once, so that what the user unfolds stays so.
  const folded = new WeakSet<vscode.TextDocument>();
  const foldOthers = async (document: vscode.TextDocument): Promise<void> => {
    const long = (await dumpsOf(document)).filter(({ goroutines }) => goroutines >= LEAST_FOLDED);
    const editor = vscode.window.activeTextEditor;
    if (editor?.document !== document || long.length === 0 || folded.has(document)) return;
    folded.add(document);
    const cursor = editor.selection.active.line;
    const folds = long.flatMap(({ foldRows }) => foldRows).filter(({ start, end }) => cursor < start || cursor > end);
    const selectionLines = folds.map(({ start }) => start);
    if (folds.length > 0) await vscode.commands.executeCommand("editor.fold", { levels: 1, selectionLines });
  };

  return vscode.Disposable.from(
    vscode.languages.registerCodeLensProvider(logs, {
      async provideCodeLenses(document) {
        void foldOthers(document).catch(logError);
        return (await dumpsOf(document)).flatMap(lensesOf);
      },
    }),
    vscode.languages.registerFoldingRangeProvider(logs, {
      provideFoldingRanges: async (document) => (await dumpsOf(document)).flatMap(({ foldRows }) => foldRows),
    }),
    registerCommand("prowlens.showGoroutines", async ({ root, file, line }: LineInRun) => {
      const [dump] = await services.runs.ask(root, "dumps", { file, fromLine: line, toLine: line });
      const rows = [
        ...(dump?.leads ?? []).map(({ text, line }) => ({ value: line, label: text })),
        ...(dump?.groups ?? []).map(({ count, text, line }) => ({ value: line, label: `${count} × ${text}` })),
      ];
      const chosen = await pickOne("Goroutines, with equal stacks grouped", rows);
      if (chosen !== undefined) await services.places.open({ root, file, line: chosen });
    }),
  );
}

async function findDumps({ documents, runs }: Services, document: vscode.TextDocument): Promise<ShownDump[]> {
  const located = HAS_DUMP.test(document.getText()) ? await documents.locate(document) : undefined;
  const [span] = located?.lines.file ? located.lines.spans(0, document.lineCount - 1) : [];
  if (!located || !span) return [];
  const { root, lines } = located;
  const { file } = span;
  const rowOf = (line: number): number | undefined => lines.rowOf({ file, line: Math.min(line, span.toLine) });
  const dumps = await runs.askUntil(root, "dumps", span, (found) => found.length > 0);
  return dumps.flatMap((dump) => {
    const row = rowOf(dump.line);
    const foldRows = dump.folds.flatMap(({ fromLine, toLine }) => {
      const [start, end] = [rowOf(fromLine), rowOf(toLine)];
      return start !== undefined && end !== undefined && start < end ? { start, end } : [];
    });
    return row === undefined ? [] : { ...dump, at: { root, file, line: dump.line }, row, foldRows };
  });
}

function lensesOf({ at, row, headline, leads: [lead], goroutines, groups }: ShownDump): vscode.CodeLens[] {
  const range = new vscode.Range(row, 0, row, 0);
  const toLead = lead && { title: inert(headline), command: "prowlens.open", arguments: [{ ...at, line: lead.line }] };
  const title = `${formatCount(goroutines, "goroutine")}, grouped`;
  const toGroups = groups.length > 0 && { title, command: "prowlens.showGoroutines", arguments: [at] };
  return [toLead, toGroups].flatMap((command) => (command ? new vscode.CodeLens(range, command) : []));
}
