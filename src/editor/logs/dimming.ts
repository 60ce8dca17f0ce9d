import * as vscode from "vscode";
import type { Services } from "../services";
import { onDidChangeSetting, setting } from "../shell/settings";
import { decorateVisibleRows } from "../shell/visibleRows";

/** Fades the errors and warnings that are harmless in this run. */
export function registerDimming({ documents, runs }: Services): vscode.Disposable {
  const dimming = decorateVisibleRows({ opacity: "0.45" }, async (document, fromRow, toRow) => {
    const located = setting("dimHarmlessLines") ? await documents.locate(document) : undefined;
    const rows: number[] = [];
    if (!located) return [];
    for (const span of located.lines.spans(fromRow, toRow)) {
      const harmless = (await runs.askQuietly(located.root, "harmlessLines", span)) ?? [];
      rows.push(...harmless.flatMap((line) => located.lines.rowOf({ file: span.file, line }) ?? []));
    }
    return rows.map((row) => ({ range: new vscode.Range(row, 0, row + 1, 0) }));
  });
  return vscode.Disposable.from(
    dimming,
    runs.onDidChange(dimming.refresh),
    onDidChangeSetting("dimHarmlessLines", dimming.refresh),
  );
}
