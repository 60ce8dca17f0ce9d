import * as vscode from "vscode";
import { formatCount } from "../../model/format";
import { shortName, type LineInRun } from "../runs/runPaths";
import { lineOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { pickLive, type Row } from "../shell/pickers";
import { withProgressIfSlow } from "../shell/progress";

const MOST_ROWS = 200;

/** Takes the place of VS Code's Find in a window, where that would search only the lines that are loaded. */
export function registerFind(services: Services): vscode.Disposable {
  const { runs, places } = services;
  let lastText = "";

  const goToMatch = async (direction: "next" | "previous"): Promise<void> => {
    const from = await lineOf(services, undefined);
    const { root, file, line } = from;
    const match = await withProgressIfSlow(`Searching ${shortName(file)}`, async (signal) =>
      direction === "next"
        ? runs.ask(root, "locate", { file, target: { match: lastText, afterLine: line } }, signal)
        : (await runs.ask(root, "findInFile", { file, line, text: lastText, limit: 0 }, signal)).previous,
    );
    if (match === null) throw new Error(`No line of ${file} holds "${lastText}".`);
    await places.moveTo({ ...from, line: match });
  };
  const find = async (): Promise<void> => {
    const from = await lineOf(services, undefined);
    const editor = vscode.window.activeTextEditor;
    const selected = editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "";
    const chosen = await pickLive({
      title: `Find in all of ${shortName(from.file)}`,
      placeholder: "Text to find, in any case. F3 and Shift+F3 then go to the next and the previous.",
      initialQuery: selected || lastText,
      search: (text, signal) => (text === "" ? [] : matchRows(services, from, text, signal)),
    });
    if (!chosen) return;
    lastText = chosen.text;
    await places.moveTo({ ...from, line: chosen.line });
  };

  return vscode.Disposable.from(
    registerCommand("prowlens.findInFile", (text?: unknown) => {
      if (typeof text !== "string") return find();
      lastText = text;
      return goToMatch("next");
    }),
    registerCommand("prowlens.findNextInFile", () => (lastText ? goToMatch("next") : find())),
    registerCommand("prowlens.findPreviousInFile", () => (lastText ? goToMatch("previous") : find())),
  );
}

async function matchRows(
  { runs }: Services,
  { root, file, line }: LineInRun,
  text: string,
  signal: AbortSignal,
): Promise<Row<{ text: string; line: number } | null>[]> {
  const { count, next } = await runs.ask(root, "findInFile", { file, line, text, limit: MOST_ROWS }, signal);
  if (count === 0) return [{ value: null, label: "No line of the whole file holds this text" }];
  const tally = `${formatCount(count, "line")} in the whole file${count > next.length ? `; the next ${next.length} are listed` : ""}`;
  return next.map((match, position) => ({
    value: { text, line: match.line },
    label: `${match.line}: ${match.text}`,
    detail: position === 0 ? tally : undefined,
  }));
}
