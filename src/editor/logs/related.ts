import * as vscode from "vscode";
import type { Evidence } from "../../model/answers";
import { shorten } from "../../model/format";
import { whereAndWhen, type LineInRun } from "../runs/runPaths";
import { lineOf, type CommandArgument } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { showInfo } from "../shell/messages";
import { pickOne, type Row } from "../shell/pickers";

const LONGEST_DETAIL = 300;

/** What lenses, hovers and the tree do on a click, and the same for the keyboard. */
export function registerRelated(services: Services): vscode.Disposable {
  const { runs, places } = services;
  return vscode.Disposable.from(
    registerCommand("prowlens.open", (at: LineInRun) => places.open(at)),
    registerCommand("prowlens.openBeside", (at: LineInRun) => places.open(at, { beside: true })),
    registerCommand("prowlens.showRelated", async (argument: CommandArgument) => {
      const { root, file, line } = await lineOf(services, argument);
      const { related } = await runs.ask(root, "lensAt", { file, line });
      if (related.length === 0) return showInfo("Nothing else in this run relates to this line.");
      const chosen = related.length === 1 ? related[0] : await pickOne("Related events", related.map(evidenceRow));
      if (chosen) await places.open({ root, file: chosen.file, line: chosen.line }, { beside: true });
    }),
  );
}

function evidenceRow(event: Evidence): Row<Evidence> {
  return { value: event, label: event.why, detail: `${whereAndWhen(event)} · ${shorten(event.text, LONGEST_DETAIL)}` };
}
