import * as vscode from "vscode";
import type { Triage } from "../../model/answers";
import { type CommandArgument, subjectOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { logError } from "../shell/messages";
import { COMPARISON_COMMANDS, comparisonPage } from "./comparisonPage";
import { Pages } from "./pages";

/** One page for each compared run, which follows the run and closes when the comparison stops. */
export function registerComparisonView(services: Services): vscode.Disposable {
  const { runs, extensionUri } = services;
  const pages = new Pages("prowlens.comparison", extensionUri, COMPARISON_COMMANDS, "roots");
  // A run that is read again, as after a reload, must not replace a whole page with its first, partial answers.
  const finalFindings = (root: string): Promise<Triage> => runs.askUntil(root, "findings", {}, () => false);
  const draw = async (root: string): Promise<void> => {
    const findings = runs.hasBaseline(root) ? await finalFindings(root) : null;
    if (!findings?.comparison) return pages.close(root);
    const { run, comparison, causes } = findings;
    pages.draw(root, `Compared with ${comparison.baseline.name}`, comparisonPage(root, run, comparison, causes));
  };

  return vscode.Disposable.from(
    pages,
    pages.onDidRestore((root) => draw(root).catch(logError)),
    registerCommand("prowlens.showComparison", async (argument: CommandArgument) => {
      const root = (await subjectOf(services, argument))?.root;
      if (root === undefined) return;
      if (!runs.hasBaseline(root)) return vscode.commands.executeCommand("prowlens.compareWith", { root });
      pages.reveal(root);
      await draw(root);
    }),
    runs.onDidChange((root) => pages.has(root) && draw(root).catch(logError)),
  );
}
