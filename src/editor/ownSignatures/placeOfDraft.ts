import path from "node:path";
import * as vscode from "vscode";
import { personalSignatures } from "../../engine/paths";
import { pickOne, type Row } from "../shell/pickers";
import { signatureFiles, workspaceFiles } from "./signatureFiles";

/** The team's file where there is one. A file inside a run applies to no other run, so that is never assumed. */
export async function placeOfDraft(root: string): Promise<string | undefined> {
  const personal = personalSignatures();
  const isInRun = (file: string): boolean =>
    vscode.Uri.file(file).fsPath.startsWith(vscode.Uri.file(root).fsPath + path.sep);
  const teams = signatureFiles().findLast((file) => /\.ya?ml$/.test(file) && file !== personal && !isInRun(file));
  if (teams !== undefined) return teams;

  const rows: Row<string>[] = [
    {
      value: personal,
      label: "Everywhere",
      description: "for you, in every window and on the command line",
      detail: personal,
      icon: new vscode.ThemeIcon("account"),
    },
    ...workspaceFiles().map((file) => ({
      value: file,
      label: isInRun(file) ? "In this run only" : "In this workspace",
      description: isInRun(file) ? "other runs will not use it" : "to commit and share with your team",
      detail: file,
      icon: new vscode.ThemeIcon("folder"),
    })),
  ];
  return rows.length === 1 ? personal : pickOne("Where should the signature apply?", rows);
}
