import * as vscode from "vscode";
import type { LineRef } from "../../model/entry";
import type { PageState } from "../../model/timeline";
import { tiePageToRun } from "../runs/activePage";
import { type CommandArgument, subjectOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { logError } from "../shell/messages";
import { TimelinePanel } from "./timelinePanel";

const VIEW_TYPE = "prowlens.timeline";

/** Each run has at most one timeline, which follows the editor's cursor and comes back after a restart. */
export function registerTimeline(services: Services): vscode.Disposable {
  const timelines = new Map<string, TimelinePanel>();
  const adopt = (panel: vscode.WebviewPanel, root: string, at?: LineRef): TimelinePanel => {
    const timeline = new TimelinePanel(services, panel, root, at);
    timelines.set(root, timeline);
    tiePageToRun(panel, root);
    panel.onDidDispose(() => timelines.get(root) === timeline && timelines.delete(root));
    return timeline;
  };
  const followCursor = async (): Promise<void> => {
    const at = timelines.size > 0 ? await services.documents.activeLine() : undefined;
    if (at) await timelines.get(at.root)?.showCursor(at);
  };

  return vscode.Disposable.from(
    registerCommand("prowlens.showTimeline", async (argument: CommandArgument) => {
      const subject = await subjectOf(services, argument);
      if (!subject) return;
      const { root, file, line } = subject;
      const at = file !== undefined && line !== undefined ? { file, line } : undefined;
      timelines.get(root)?.reveal(at);
      const timeline = timelines.get(root) ?? adopt(createPanel(), root, at);
      if (at) await timeline.showCursor({ root, ...at });
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel, state: PageState | undefined) {
        if (state?.root) adopt(panel, state.root);
        else panel.dispose();
      },
    }),
    vscode.window.onDidChangeTextEditorSelection(() => followCursor().catch(logError)),
    vscode.window.onDidChangeActiveTextEditor(() => followCursor().catch(logError)),
  );
}

function createPanel(): vscode.WebviewPanel {
  return vscode.window.createWebviewPanel(VIEW_TYPE, "Timeline", vscode.ViewColumn.Active, {
    retainContextWhenHidden: true,
  });
}
