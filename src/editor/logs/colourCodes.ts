import * as vscode from "vscode";
import { ESCAPES } from "../../engine/paths";
import { LOGS } from "../runs/documents";
import { decorateVisibleRows } from "../shell/visibleRows";

/** VS Code draws no more of a line than this. */
const DRAWN_COLUMNS = 10_000;

/** Hides a terminal's colour codes. The file, and what is copied from it, stay as they are. */
export function registerColourCodeHiding(): vscode.Disposable {
  // A decoration has no property for hiding text, but this one is passed on as CSS. The text keeps a box, of no
  // size, since a lens hangs on its line's first character and vanishes with `display: none`.
  return decorateVisibleRows(
    { textDecoration: "none; font-size: 0; visibility: hidden" },
    (document, fromRow, toRow) => {
      const codes: vscode.DecorationOptions[] = [];
      if (!vscode.languages.match(LOGS, document)) return codes;
      for (let row = fromRow; row <= toRow; row++) {
        for (const { index, 0: code } of document.lineAt(row).text.slice(0, DRAWN_COLUMNS).matchAll(ESCAPES)) {
          codes.push({ range: new vscode.Range(row, index, row, index + code.length) });
        }
      }
      return codes;
    },
  );
}
