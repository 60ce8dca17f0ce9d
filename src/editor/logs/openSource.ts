import * as vscode from "vscode";
import { findSource } from "../../library/source/findSource";
import { baseName } from "../../model/places";
import { FITS, type SourceCandidate } from "../../model/source";
import { openInBrowser } from "../compare/shortcuts";
import { type CommandArgument, lineOf } from "../runs/subject";
import type { Services } from "../services";
import { output, showWarning } from "../shell/messages";
import { pickOne } from "../shell/pickers";
import { withProgressIfSlow } from "../shell/progress";
import { inert } from "../shell/safeText";

/** Opens the statement that wrote a line: in the workspace, or else on GitHub. When unsure, it asks. */
export async function openSource(services: Services, argument: CommandArgument): Promise<void> {
  const { root, file, line } = await lineOf(services, argument);
  const caller = await services.runs.ask(root, "callerAt", { file, line });
  const name = `${caller.path}:${caller.line}`;
  const { isSure, candidates, notes } = await withProgressIfSlow(`Looking for ${name}`, async (signal) => {
    const uris = await vscode.workspace.findFiles(`**/${baseName(caller.path)}`);
    const files = uris.flatMap(({ scheme, fsPath }) => (scheme === "file" ? fsPath : []));
    const signIn = (): Promise<string | undefined> =>
      Promise.resolve(vscode.authentication.getSession("github", [], { silent: true })).then(
        (session) => session?.accessToken,
        () => undefined,
      );
    const onNotice = (sentence: string): void => output().info(inert(sentence));
    return findSource(caller, files, services.library.github, { signal, signIn, onNotice });
  });
  if (candidates.length === 0) return showWarning([`${name} was not found in the workspace.`, ...notes].join(" "));
  if (!isSure && notes.length > 0) showWarning(notes.join(" "));
  const rows = candidates.map((candidate) => ({
    value: candidate,
    label: `${vscode.workspace.asRelativePath(candidate.path)}:${candidate.line}`,
    description: `${candidate.url ? "on GitHub, " : ""}${FITS[candidate.fit]}`,
    detail: candidate.code,
  }));
  const chosen = isSure ? candidates[0] : await pickOne(`Which of these is ${name}?`, rows);
  if (chosen) await show(chosen);
}

async function show({ path, line, url }: SourceCandidate): Promise<void> {
  if (url !== null) return openInBrowser(url);
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(vscode.Uri.file(path), { selection, viewColumn: vscode.ViewColumn.Beside });
}
