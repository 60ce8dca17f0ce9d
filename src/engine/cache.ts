import { resolve } from "node:path";
import envPaths from "env-paths";

/** Where indexes and unpacked text are kept. All of it can be rebuilt. */
export function cacheFolder(): string {
  const moved = process.env.PROWLENS_CACHE_DIR;
  return moved ? resolve(moved) : envPaths("prowlens", { suffix: "" }).cache;
}
