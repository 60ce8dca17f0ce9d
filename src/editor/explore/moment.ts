import type * as vscode from "vscode";
import { baseName, parentOf } from "../../model/places";
import type { LineInRun } from "../runs/runPaths";
import { type CommandArgument, lineOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showInfo } from "../shell/messages";
import { pickOne } from "../shell/pickers";
import { withProgressIfSlow } from "../shell/progress";

/** Opens another file at the time of a line. A key binding or a link may name that file as `inFile`. */
export function registerMoment(services: Services): vscode.Disposable {
  return registerCommand("prowlens.showMomentIn", async (argument: CommandArgument & { inFile?: string }) => {
    const at = await lineOf(services, argument);
    const inFile = argument?.inFile ?? (await pickOtherLog(services, at));
    if (inFile === undefined) return;
    const { line, note } = await withProgressIfSlow("Finding the moment", (signal) =>
      services.runs.ask(at.root, "sameMoment", { file: at.file, line: at.line, inFile }, signal),
    );
    await services.places.open({ root: at.root, file: inFile, line }, { beside: true });
    if (note) showInfo(note);
  });
}

/** The logs of the same node come first. */
async function pickOtherLog({ runs }: Services, { root, file }: LineInRun): Promise<string | undefined> {
  const { files } = await runs.ask(root, "overview", {});
  const node = files.find((candidate) => candidate.file === file)?.node;
  const logs = files
    .filter((other) => other.file !== file && other.content === "log" && other.timed > 0)
    .sort((a, b) => Number(b.node === node) - Number(a.node === node));
  if (logs.length === 0) throw new Error("No other log of this run has times.");
  const rows = logs.map(({ file: path }) => ({ value: path, label: baseName(path), description: parentOf(path) }));
  return pickOne("Show this moment in", rows);
}
