import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { expandHome } from "../../engine/paths";
import { isProblem } from "../../model/levels";
import { addToHover } from "../logs/hover";
import { lineOf, type CommandArgument } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { placeOfDraft } from "./placeOfDraft";

/** Drafts a signature from a line. Nothing applies until the user saves it. A key binding may name the file as `inFile`. */
export function registerCreateSignature(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.createSignature", async (argument: CommandArgument & { inFile?: string }) => {
      const { root, file, line } = await lineOf(services, argument);
      const place = argument?.inFile === undefined ? await placeOfDraft(root) : expandHome(argument.inFile);
      if (place === undefined) return;
      const document = await openOrCreate(place);
      // An earlier draft may not be saved yet, and the run then knows nothing of its id.
      const { header, draft } = await services.runs.ask(root, "draftSignature", {
        file,
        line,
        joining: document.getText(),
      });
      await insertDraft(document, header, draft);
    }),
    addToHover((at, { signature, level }) => {
      const isUnknownFault = signature === null && isProblem(level);
      return isUnknownFault
        ? { links: [{ title: "Create signature", command: "prowlens.createSignature", arguments: [at] }] }
        : {};
    }),
  );
}

async function openOrCreate(file: string): Promise<vscode.TextDocument> {
  const uri = vscode.Uri.file(file);
  if (!existsSync(file)) await vscode.workspace.fs.writeFile(uri, new Uint8Array());
  return vscode.workspace.openTextDocument(uri);
}

/** The draft goes at the top of the `signatures` list, indented like the items that are there. */
async function insertDraft(document: vscode.TextDocument, header: string, draft: string): Promise<void> {
  const text = document.getText();
  const list = /^signatures:[ \t]*(?:\[\])?[ \t]*(?:#.*)?(?:\r?\n|$)/m.exec(text);
  const [from, to] = list ? [list.index, list.index + list[0].length] : [text.length, text.length];
  const indent = /^(?:\s*#.*\n)*(?:\s*\n)?( *)-/.exec(text.slice(to))?.[1] ?? "  ";
  const opening = list
    ? list[0].replace(/[ \t]*\[\]/, "").replace(/\s*$/, "\n")
    : text.trim()
      ? "\nsignatures:\n"
      : header;
  const start = document.positionAt(from);

  const editor = await vscode.window.showTextDocument(document, {
    viewColumn: vscode.ViewColumn.Beside,
    preview: false,
  });
  await editor.edit((edit) =>
    edit.replace(new vscode.Range(start, document.positionAt(to)), opening + draft.replace(/^ {2}/gm, indent)),
  );
  const firstRow = document.lineAt(start.line + opening.split("\n").length - 1).range;
  editor.selection = new vscode.Selection(firstRow.end, firstRow.end);
  editor.revealRange(firstRow);
}
