import * as vscode from "vscode";
import type { Standing } from "../../model/comparison";
import { addToHover } from "../logs/hover";
import type { Services } from "../services";
import { decorateVisibleRows } from "../shell/visibleRows";

const LABELS: Partial<Record<Standing, string>> = { new: "new", late: "new", frequent: "more" };

/** The label goes before the line, since the end of a log line is seldom in view. */
const STYLE: vscode.DecorationRenderOptions = {
  overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.addedForeground"),
  overviewRulerLane: vscode.OverviewRulerLane.Left,
  before: {
    color: new vscode.ThemeColor("editor.background"),
    backgroundColor: new vscode.ThemeColor("editorWarning.foreground"),
    fontWeight: "bold",
    margin: "0 1ch 0 0",
  },
};

/** Marks the errors that the baseline lacks, and says in a hover how any error stands against it. */
export function registerNewLines({ documents, runs }: Services): vscode.Disposable {
  const marks = decorateVisibleRows(STYLE, async (document, fromRow, toRow) => {
    const located = await documents.locate(document);
    if (!located || !runs.hasBaseline(located.root)) return [];
    const { root, lines } = located;
    const decorations: vscode.DecorationOptions[] = [];
    for (const span of lines.spans(fromRow, toRow)) {
      for (const { line, standing } of (await runs.askQuietly(root, "newLines", span)) ?? []) {
        const row = lines.rowOf({ file: span.file, line });
        const renderOptions = { before: { contentText: `\u00a0${LABELS[standing]}\u00a0` } };
        if (row !== undefined) decorations.push({ range: new vscode.Range(row, 0, row, 0), renderOptions });
      }
    }
    return decorations;
  });
  return vscode.Disposable.from(
    marks,
    runs.onDidChange(marks.refresh),
    addToHover(async ({ root, file, line }) => ({
      note: (runs.hasBaseline(root) && (await runs.ask(root, "standingAt", { file, line }))) || undefined,
    })),
  );
}
