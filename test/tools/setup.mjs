// Installs the npm dependencies when they are absent or differ from the lock file. It uses Node alone, since it runs first.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../../", import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), "utf8"));

const isInstalled = ([folder, { version }]) =>
  existsSync(new URL(`${folder}/package.json`, root)) && readJson(`${folder}/package.json`).version === version;
const required = Object.entries(readJson("package-lock.json").packages).filter(
  ([folder, { optional }]) => folder && !optional,
);

if (!required.every(isInstalled)) {
  // `npm pack` prints the package's name on standard output, and passes its own flags on in the environment.
  execSync("npm ci --include=dev --ignore-scripts --no-global --no-dry-run", {
    cwd: fileURLToPath(root),
    stdio: ["ignore", 2, 2],
  });
}
