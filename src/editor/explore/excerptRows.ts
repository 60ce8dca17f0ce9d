import * as vscode from "vscode";
import type { LineInRun } from "../runs/runPaths";
import type { Services } from "../services";
import { commandTarget, registerCommand } from "../shell/commands";
import { decorateVisibleRows } from "../shell/visibleRows";
import type { Columns, ExcerptRow } from "./excerpt";
import type { Excerpts } from "./excerpts";

type Lookup = Pick<Excerpts<unknown>, "scheme" | "at">;

/** What the rows of every excerpt share: their styles, and the way back to their files. */
export function registerExcerptRows({ places }: Services, kinds: Lookup[]): vscode.Disposable {
  const excerptOf = ({ uri }: vscode.TextDocument): ReturnType<Lookup["at"]> =>
    kinds.find(({ scheme }) => scheme === uri.scheme)?.at(uri);
  const decorate = (
    style: vscode.DecorationRenderOptions,
    columnsOf: (row: ExcerptRow) => Columns | false | undefined,
  ): vscode.Disposable =>
    decorateVisibleRows(style, (document, fromRow, toRow) =>
      (excerptOf(document)?.rows.slice(fromRow, toRow + 1) ?? []).flatMap((row, offset) => {
        const columns = columnsOf(row);
        return columns ? [{ range: rangeOf(fromRow + offset, columns) }] : [];
      }),
    );

  return vscode.Disposable.from(
    decorate(
      { fontWeight: "bold", color: new vscode.ThemeColor("editor.foreground") },
      ({ style, text }) => style === "heading" && [0, text.length],
    ),
    decorate({ color: new vscode.ThemeColor("descriptionForeground") }, ({ style, link }) => !style && link),
    decorate(
      {
        backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
        outline: "1px dotted",
        outlineColor: new vscode.ThemeColor("editor.findMatchHighlightBorder"),
      },
      ({ match }) => match,
    ),
    vscode.languages.registerDocumentLinkProvider(
      kinds.map(({ scheme }) => ({ scheme })),
      {
        provideDocumentLinks(document) {
          const { root = "", rows = [] } = excerptOf(document) ?? {};
          return rows.flatMap(({ link, leadsTo }, row) =>
            link && leadsTo ? [linkTo(rangeOf(row, link), { root, ...leadsTo })] : [],
          );
        },
      },
    ),
    registerCommand("prowlens.openOriginal", async () => {
      const editor = vscode.window.activeTextEditor;
      const excerpt = editor && excerptOf(editor.document);
      const leadsTo = editor && excerpt?.rows[editor.selection.active.line]?.leadsTo;
      if (excerpt && leadsTo) await places.open({ root: excerpt.root, ...leadsTo }, { beside: true });
    }),
  );
}

export function isOnLink(kinds: Lookup[], { uri }: vscode.TextDocument, position: vscode.Position): boolean {
  const link = kinds.find(({ scheme }) => scheme === uri.scheme)?.at(uri)?.rows[position.line]?.link;
  return link !== undefined && rangeOf(position.line, link).contains(position);
}

/** A target that is resolved only at the click is missing whenever VS Code is asking for the links anew. */
function linkTo(range: vscode.Range, at: LineInRun): vscode.DocumentLink {
  const link = new vscode.DocumentLink(range, commandTarget("prowlens.openBeside", at));
  link.tooltip = "Open this line in its file";
  return link;
}

function rangeOf(row: number, [from, to]: Columns): vscode.Range {
  return new vscode.Range(row, from, row, to);
}
