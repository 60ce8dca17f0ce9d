import * as vscode from "vscode";
import { subjectOf, type CommandArgument } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { logError } from "../shell/messages";
import { inert } from "../shell/safeText";
import { COMPARISON_COMMANDS, comparisonPage } from "./comparisonPage";
import { createPage, drawPage } from "./markup";

/** One page for each compared run, which follows the run and closes when the comparison stops. */
export function registerComparisonView(services: Services): vscode.Disposable {
  const { runs, extensionUri } = services;
  const panels = new Map<string, vscode.WebviewPanel>();
  const draw = async (root: string): Promise<void> => {
    const findings = runs.hasBaseline(root) ? await runs.ask(root, "findings", {}) : null;
    const panel = panels.get(root);
    if (!findings?.comparison) return void panel?.dispose();
    const title = inert(`Compared with ${findings.comparison.baseline.name}`);
    if (panel) drawPage(panel, extensionUri, title, comparisonPage(root, findings.run, findings.comparison));
  };

  return vscode.Disposable.from(
    registerCommand("prowlens.showComparison", async (argument: CommandArgument) => {
      const root = (await subjectOf(services, argument))?.root;
      if (root === undefined) return;
      if (!runs.hasBaseline(root)) return vscode.commands.executeCommand("prowlens.compareWith", { root });
      const panel = panels.get(root) ?? createPage("prowlens.comparison", extensionUri, COMPARISON_COMMANDS);
      if (!panels.has(root)) panel.onDidDispose(() => panels.delete(root));
      panels.set(root, panel);
      panel.reveal();
      await draw(root);
    }),
    runs.onDidChange((root) => panels.has(root) && draw(root).catch(logError)),
  );
}
