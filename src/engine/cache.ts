import envPaths from "env-paths";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { CACHE_FOLDERS } from "../model/cache";
import { messageOf } from "../model/format";
import { sizeOnDisk } from "./diskUse";

/** Where indexes and unpacked text are kept. All of it can be rebuilt. */
export function cacheFolder(): string {
  const moved = process.env.PROWLENS_CACHE_DIR;
  return moved ? resolve(moved) : envPaths("prowlens", { suffix: "" }).cache;
}

/** Empties the cache and returns the bytes freed. Refresh open runs afterwards, since they read from it. */
export async function clearCache(cacheDir = cacheFolder()): Promise<number> {
  let freed = 0;
  for (const folder of Object.values(CACHE_FOLDERS).map((name) => join(cacheDir, name))) {
    freed += await sizeOnDisk(folder);
    // Another window, or the command line, may write into a folder while it is being emptied.
    await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch((error: unknown) => {
      throw new Error(`Cannot clear the cache in ${cacheDir}: ${messageOf(error)}`, { cause: error });
    });
  }
  return freed;
}
