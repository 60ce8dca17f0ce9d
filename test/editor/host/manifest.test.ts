import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { PROJECT } from "../../tools/paths";
import "../support/hostBucket";

interface Contributions {
  commands: { command: string; title: string; category: string }[];
  menus: Record<string, { command?: string }[]>;
  configuration: { properties: Record<string, unknown> };
}

suite("The manifest", () => {
  const read = (file: string): string => readFileSync(join(PROJECT, file), "utf8");
  const { commands, menus, configuration } = (JSON.parse(read("package.json")) as { contributes: Contributions })
    .contributes;

  test("offers only commands that exist, all in the category Prowlens", async () => {
    const registered = await vscode.commands.getCommands(true);
    const offered = [...commands, ...Object.values(menus).flat()].flatMap(({ command }) => command ?? []);
    assert.deepEqual(
      offered.filter((command) => !registered.includes(command)),
      [],
    );
    assert.deepEqual(
      commands.filter(({ category }) => category !== "Prowlens"),
      [],
    );
  });

  test("has every command and setting in the manual", () => {
    const manual = read("docs/commands.md");
    const names = [...commands.map(({ command }) => command), ...Object.keys(configuration.properties)];
    assert.deepEqual(
      names.filter((name) => !manual.includes(`\`${name}\``)),
      [],
    );
  });
});
