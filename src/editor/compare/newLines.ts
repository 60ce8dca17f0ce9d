import * as vscode from "vscode";
import type { Standing } from "../../model/comparison";
import { addToHover } from "../logs/hover";
import type { Services } from "../services";
import { decorateVisibleRows } from "../shell/visibleRows";

const LABELS: Partial<Record<Standing, string>> = {
  new: "new",
  late: "new after start-up",
  frequent: "far more frequent",
};

/** The label goes after the line, because before it, it would push wrapped text out of view. */
const STYLE: vscode.DecorationRenderOptions = {
  overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.addedForeground"),
  overviewRulerLane: vscode.OverviewRulerLane.Left,
  after: {
    color: new vscode.ThemeColor("editor.background"),
    backgroundColor: new vscode.ThemeColor("editorWarning.foreground"),
    fontWeight: "bold",
    margin: "0 0 0 1ch",
  },
};

/** Marks the errors that the baseline lacks, and says in a hover how any error stands against it. */
export function registerNewLines({ documents, runs, extensionUri }: Services): vscode.Disposable {
  const style = {
    ...STYLE,
    gutterIconPath: vscode.Uri.joinPath(extensionUri, "media", "new.svg"),
    gutterIconSize: "75%",
  };
  const marks = decorateVisibleRows(style, async (document, fromRow, toRow) => {
    const located = await documents.locate(document);
    if (!located || !runs.hasBaseline(located.root)) return [];
    const { root, lines } = located;
    const decorations: vscode.DecorationOptions[] = [];
    for (const span of lines.spans(fromRow, toRow)) {
      for (const { line, standing } of (await runs.askQuietly(root, "newLines", span)) ?? []) {
        const row = lines.rowOf({ file: span.file, line });
        const renderOptions = { after: { contentText: `\u00a0${LABELS[standing]}\u00a0` } };
        if (row !== undefined && row < document.lineCount) {
          decorations.push({ range: document.lineAt(row).range, renderOptions });
        }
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
