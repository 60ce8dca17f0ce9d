import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** Bundled suites run from another folder, so the launcher tells them where the project is. */
export const PROJECT = process.env.PROWLENS_PROJECT ?? resolve(__dirname, "../..");

/** The folder of the run that ships with the extension. */
export function sampleRun(): string {
  const onlyFolderIn = (parent: string): string => {
    const folder = readdirSync(parent, { withFileTypes: true }).find((entry) => entry.isDirectory());
    if (!folder) throw new Error(`${parent} holds no folder.`);
    return join(parent, folder.name);
  };
  return onlyFolderIn(onlyFolderIn(join(PROJECT, "media", "sample")));
}

/** A new empty folder that is removed when this process exits. */
export function scratchFolder(purpose: string): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `prowlens-${purpose}-`)));
  if (scratchFolders.push(folder) === 1) process.once("exit", removeScratchFolders);
  return folder;
}

/** The variables that keep an editor away from the developer's own cache and runs. */
export function privateFolders(): Record<string, string> {
  return { PROWLENS_CACHE_DIR: scratchFolder("cache"), PROWLENS_DATA_DIR: scratchFolder("store") };
}

const scratchFolders: string[] = [];

function removeScratchFolders(): void {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
