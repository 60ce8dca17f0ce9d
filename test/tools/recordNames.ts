// Adds today's public names to those that were promised. It never removes one.
// It also writes the table of tools into the manifest, where the editor's chat reads it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json";
import { chatTools } from "../support/chatTools";
import { currentNames, NAMES_FILE, promisedNames } from "../support/publicNames";

const contributes = { ...manifest.contributes, languageModelTools: chatTools() };
writeFileSync(join(__dirname, "../../package.json"), `${JSON.stringify({ ...manifest, contributes }, null, 2)}\n`);

void currentNames().then((current) => {
  const names = promisedNames();
  for (const [kind, found] of Object.entries(current)) {
    names[kind] = [...new Set([...(names[kind] ?? []), ...found])].sort();
  }
  writeFileSync(NAMES_FILE, `${JSON.stringify(names, null, 2)}\n`);
});
