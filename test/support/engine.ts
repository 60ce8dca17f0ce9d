import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { RunOptions } from "../../src/engine/run";

/** Written by `npm run build`, which `npm test` runs first. */
export const DIST_DIR = resolve(__dirname, "../../dist");

const scratch = mkdtempSync(join(tmpdir(), "prowlens-engine-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** An empty folder that is removed when the tests end. */
export function scratchFolder(): string {
  return mkdtempSync(join(scratch, "folder-"));
}

/** Options that open a run with the built workers and a cache of its own. */
export function runOptions(): RunOptions {
  return { distDir: DIST_DIR, cacheDir: scratchFolder() };
}
