// Adds today's public names to those that were promised. It never removes one.
import { writeFileSync } from "node:fs";
import { currentNames, NAMES_FILE, promisedNames } from "../support/publicNames";

void currentNames().then((current) => {
  const names = promisedNames();
  for (const [kind, found] of Object.entries(current)) {
    names[kind] = [...new Set([...(names[kind] ?? []), ...found])].sort();
  }
  writeFileSync(NAMES_FILE, `${JSON.stringify(names, null, 2)}\n`);
});
