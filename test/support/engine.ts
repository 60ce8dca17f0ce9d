import { resolve } from "node:path";
import type { RunOptions } from "../../src/engine/run";
import { emptyFolder } from "./run";

/** Written by `npm run build`, which `npm test` runs first. */
export const DIST_DIR = resolve(__dirname, "../../dist");

/** Options that open a run with the built workers and a cache of its own. */
export function runOptions(): RunOptions {
  return { distDir: DIST_DIR, cacheDir: emptyFolder() };
}
