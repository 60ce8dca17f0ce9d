import * as vscode from "vscode";
import { shortName } from "../runs/runPaths";
import { lineOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showInfo } from "../shell/messages";
import { withProgressIfSlow } from "../shell/progress";

/** Next and previous error, over the whole file even where a window shows only a part. */
export function registerAdjacentError(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand("prowlens.nextError", () => goToError(services, "next")),
    registerCommand("prowlens.previousError", () => goToError(services, "previous")),
  );
}

async function goToError(services: Services, direction: "next" | "previous"): Promise<void> {
  const { root, file, line } = await lineOf(services, undefined);
  const error = await withProgressIfSlow(`Looking for the ${direction} error`, (signal) =>
    services.runs.ask(root, "adjacentError", { file, line, direction }, signal),
  );
  if (error) await services.places.moveTo({ root, file, line: error.line });
  else showInfo(`${shortName(file)} has no errors, or only harmless ones.`);
}
