import * as vscode from "vscode";
import type { WindowTarget } from "../../model/navigation";
import { shortName, type LineInRun } from "../runs/runPaths";
import { lineOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { withProgressIfSlow } from "../shell/progress";
import { isWholeFile, WINDOW_SCHEME, type Extent, type Windows } from "./windows";

/** Moving about in the whole file, from a window that shows a part of it. */
export function registerPaging(services: Services, windows: Windows): vscode.Disposable {
  const goTo = async (choose: (from: LineInRun) => Promise<WindowTarget | undefined>): Promise<void> => {
    const from = await lineOf(services, undefined);
    const target = await choose(from);
    if (!target) return;
    const line = await withProgressIfSlow(`Searching ${shortName(from.file)}`, (signal) =>
      services.runs.ask(from.root, "locate", { file: from.file, target }, signal),
    );
    await services.places.moveTo({ ...from, line });
  };
  const turnPage = (lineBeyond: (extent: Extent) => number): Promise<void> =>
    goTo(async () => {
      const editor = vscode.window.activeTextEditor;
      const extent = editor && windows.extentOf(editor.document.uri);
      return extent && { line: Math.min(Math.max(1, lineBeyond(extent)), extent.totalLines) };
    });

  return vscode.Disposable.from(
    registerCommand("prowlens.showEarlierLines", () => turnPage(({ fromLine }) => fromLine - 1)),
    registerCommand("prowlens.showLaterLines", () => turnPage(({ toLine }) => toLine + 1)),
    registerCommand("prowlens.goToLine", (line?: unknown) =>
      goTo(async () => (typeof line === "number" ? { line } : askForLine())),
    ),
    registerCommand("prowlens.goToTime", (given?: unknown) =>
      goTo(async () => {
        const time =
          typeof given === "string"
            ? given
            : await ask("Go to time", "A time in UTC, such as 20:49:58, or one copied from a log");
        return time ? { time } : undefined;
      }),
    ),
    vscode.languages.registerCodeLensProvider(
      { scheme: WINDOW_SCHEME },
      { provideCodeLenses: (document) => pagingLenses(windows.extentOf(document.uri)) },
    ),
  );
}

async function askForLine(): Promise<WindowTarget | undefined> {
  const digitsOf = (text: string): string => text.replace(/[\s,]/g, "");
  const typed = await vscode.window.showInputBox({
    title: "Go to line",
    prompt: "A line number of the whole file",
    validateInput: (text) => (/^\d*$/.test(digitsOf(text)) ? undefined : "Type a whole number."),
  });
  return typed ? { line: Math.max(1, Number(digitsOf(typed))) } : undefined;
}

async function ask(title: string, prompt: string): Promise<string | undefined> {
  return vscode.window.showInputBox({ title, prompt });
}

function pagingLenses(extent: Extent | undefined): vscode.CodeLens[] {
  if (!extent || isWholeFile(extent)) return [];
  const { fromLine, toLine, totalLines } = extent;
  const lens = (row: number, title: string, command: string): vscode.CodeLens =>
    new vscode.CodeLens(new vscode.Range(row, 0, row, 0), { title, command });
  return [
    lens(0, `Lines ${fromLine} to ${toLine} of ${totalLines}`, "prowlens.goToLine"),
    ...(fromLine > 1 ? [lens(0, "$(arrow-up) Earlier lines", "prowlens.showEarlierLines")] : []),
    ...(toLine < totalLines ? [lens(toLine - fromLine, "$(arrow-down) Later lines", "prowlens.showLaterLines")] : []),
  ];
}
