import * as vscode from "vscode";
import type { Level } from "../../model/entry";
import { formatCount } from "../../model/format";
import type { MergedQuery } from "../../model/merged";
import type { Services } from "../services";
import { pickOne, type Row } from "../shell/pickers";
import { inert } from "../shell/safeText";

export type Filters = Omit<MergedQuery, "around" | "limit" | "wholeSecondsLast">;

type Choice = () => Promise<Filters | undefined> | Filters;

const LEVELS: Row<{ level: Level | undefined }>[] = [
  { value: { level: undefined }, label: "Every level" },
  { value: { level: "warning" }, label: "Warnings and errors" },
  { value: { level: "error" }, label: "Errors" },
];

const NO_FILTERS: Record<keyof Filters, undefined> = {
  level: undefined,
  nodes: undefined,
  components: undefined,
  files: undefined,
  text: undefined,
  hideNoise: undefined,
  foldRepeats: undefined,
};

/** Asks which filter to change, and how. Gives undefined when the user does not choose. */
export async function chooseFilter({ runs }: Services, root: string, now: Filters): Promise<Filters | undefined> {
  const listRow = (
    label: string,
    key: "nodes" | "components" | "files",
    all: () => Promise<string[]>,
  ): Row<Choice> => ({
    label: `${label}...`,
    description: now[key] ? formatCount(now[key].length, "chosen", "chosen") : "all",
    async value() {
      const chosen = await pickSeveral(label, await all(), now[key] ?? []);
      return chosen && { [key]: chosen.length > 0 ? chosen : undefined };
    },
  });
  const ofFiles = async (key: "node" | "component" | "file"): Promise<string[]> => {
    const { files } = await runs.ask(root, "overview", {});
    return [...new Set(files.flatMap((file) => (file.timed > 0 ? (file[key] ?? []) : [])))].sort();
  };
  const choice = await pickOne<Choice>("Filter merged log", [
    { label: now.hideNoise ? "Show noise" : "Hide noise", value: () => ({ hideNoise: !now.hideNoise }) },
    { label: now.foldRepeats ? "Unfold repeats" : "Fold repeats", value: () => ({ foldRepeats: !now.foldRepeats }) },
    { label: "Level...", description: now.level ?? "all", value: () => pickOne("Level", LEVELS) },
    { label: "Text...", description: now.text || "any", value: () => askForText(now.text) },
    listRow("Nodes", "nodes", () => ofFiles("node")),
    listRow("Components", "components", () => ofFiles("component")),
    listRow("Files", "files", () => ofFiles("file")),
    { label: "Clear all filters", value: () => NO_FILTERS },
  ]);
  return choice?.();
}

async function askForText(value: string | undefined): Promise<Filters | undefined> {
  const text = await vscode.window.showInputBox({ value, prompt: "Keep the entries that hold this text, in any case" });
  return text === undefined ? undefined : { text };
}

async function pickSeveral(title: string, all: string[], chosen: string[]): Promise<string[] | undefined> {
  const items = all.map((value) => ({ value, label: inert(value), picked: chosen.includes(value) }));
  const options = { title, placeHolder: "Choose none to show all", canPickMany: true } as const;
  return (await vscode.window.showQuickPick(items, options))?.map(({ value }) => value);
}
