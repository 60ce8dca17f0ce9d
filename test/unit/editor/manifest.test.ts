import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../../tools/paths";

/** They take a link or a path, or give help, so they apply in any window. */
const ALWAYS_APPLY = [
  "clearCache",
  "fetchRun",
  "getStarted",
  "listPulls",
  "openRunArchive",
  "openRunFolder",
  "openSampleRun",
  "openWith",
  "searchRuns",
  "setToken",
  "showCauses",
  "showHistory",
  "showOutput",
  "triagePull",
  "watchJob",
].map((name) => `prowlens.${name}`);

suite("the manifest", () => {
  const { activationEvents, contributes } = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8")) as {
    activationEvents: string[];
    contributes: { commands: { command: string }[]; menus: Record<string, { command?: string; when?: string }[]> };
  };
  const editor = join(PROJECT, "src", "editor");
  const source = readdirSync(editor, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => readFileSync(join(editor, file), "utf8"))
    .join("\n");
  const found = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = ""]) => name);

  test("shows each command in the palette only where it applies", () => {
    const limited = contributes.menus.commandPalette?.filter(({ when }) => when).map(({ command }) => command);
    const everywhere = contributes.commands.map(({ command }) => command).filter((id) => !limited?.includes(id));
    assert.deepEqual(everywhere.sort(), ALWAYS_APPLY);
  });

  test("has no condition on a key that nothing sets", () => {
    const clauses = found(JSON.stringify(contributes), /"when":"([^"]*)"/g).join(" ");
    const keys = found(clauses, /(?<!== |view\.)\b(prowlens\.\w+)/g);
    assert.ok(keys.includes("prowlens.inRun"));
    assert.deepEqual([...new Set(keys.filter((key) => !source.includes(`setContext("${key}"`)))], []);
  });

  test("starts the extension for each kind of tab that VS Code restores", () => {
    const needed = [
      ...found(source, /(?:scheme:|SCHEME =) "(prowlens-[\w-]+)"/g).map((scheme) => `onFileSystem:${scheme}`),
      ...found(source, /(?:new Pages\(|VIEW_TYPE = )"([\w.]+)"/g).map((type) => `onWebviewPanel:${type}`),
    ];
    assert.ok(needed.includes("onFileSystem:prowlens-trace") && needed.includes("onWebviewPanel:prowlens.cause"));
    assert.deepEqual(
      needed.filter((event) => !activationEvents.includes(event)),
      [],
    );
  });
});
