import * as vscode from "vscode";
import type { PickItem } from "../../model/navigation";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { pickLive, type Row } from "../shell/pickers";
import { subjectOf, type CommandArgument } from "./subject";

export function registerGoToEvent(services: Services): vscode.Disposable {
  return registerCommand("prowlens.goToEvent", async (argument: CommandArgument) => {
    const root = (await subjectOf(services, argument))?.root;
    if (root === undefined) return;
    const chosen = await pickLive({
      title: "Go to event",
      placeholder: "Type part of a failure, an error, a node or a pod",
      search: async (query, signal) =>
        (await services.runs.ask(root, "pick", { query, kinds: ["failure", "episode"] }, signal)).map(toRow),
    });
    if (chosen) await services.places.open({ root, file: chosen.place.file, line: chosen.place.line });
  });
}

function toRow(item: PickItem): Row<PickItem> {
  const icon = new vscode.ThemeIcon(item.kind === "failure" ? "error" : "pulse");
  return { value: item, label: item.label, detail: item.description, icon };
}
