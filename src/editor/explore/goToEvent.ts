import * as vscode from "vscode";
import type { PickItem, PickKind } from "../../model/navigation";
import { type CommandArgument, subjectOf } from "../runs/subject";
import type { Services } from "../services";
import { registerCommand } from "../shell/commands";
import { pickLive, type Row } from "../shell/pickers";
import { Preview } from "./preview";

const ICONS: Record<PickKind, string> = {
  failure: "error",
  episode: "pulse",
  test: "beaker",
  entity: "symbol-class",
  signature: "tag",
};

/** A string is text to search all files for. */
type Choice = PickItem | string;

/** One fuzzy picker over a run's failures, episodes, tests, entities and signatures. */
export function registerGoToEvent(services: Services): vscode.Disposable {
  return registerCommand("prowlens.goToEvent", async (argument: CommandArgument) => {
    const root = (await subjectOf(services, argument))?.root;
    if (root === undefined) return;
    const preview = new Preview(services.places);
    let moves = 0;
    const chosen = await pickLive<Choice>({
      title: "Go to event",
      placeholder: "Type part of a test, an error, a node, a pod, an id or a signature",
      search: async (query, signal) => [
        ...(await services.runs.ask(root, "pick", { query }, signal)).map(toRow),
        ...(query.trim() ? [searchRow(query.trim())] : []),
      ],
      onDidChange: services.runs.changesOf(root),
      preview(choice) {
        // The first row is selected as the picker opens, which is no move of the user's.
        if (moves++ > 0 && typeof choice !== "string") preview.show({ root, ...choice.place });
      },
    });
    await preview.stop();
    if (chosen === undefined) return preview.goBack();
    if (typeof chosen === "string") {
      return vscode.commands.executeCommand("prowlens.searchText", { root, query: { pattern: chosen } });
    }
    if (chosen.entity) return vscode.commands.executeCommand("prowlens.trace", { root, what: chosen.entity });
    return services.places.open({ root, ...chosen.place });
  });
}

function toRow(item: PickItem): Row<Choice> {
  return { value: item, label: item.label, detail: item.description, icon: new vscode.ThemeIcon(ICONS[item.kind]) };
}

function searchRow(text: string): Row<Choice> {
  return { value: text, label: `Search all text for "${text}"`, icon: new vscode.ThemeIcon("search") };
}
