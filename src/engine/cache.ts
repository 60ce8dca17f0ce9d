import { lstat, readdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { messageOf } from "../model/format";

/** `PROWLENS_CACHE_DIR` may name a folder that holds other things too, so only these are ever deleted. */
const OWN_FOLDERS = ["index", "unpacked"];

/** Where indexes and unpacked text are kept. All of it can be rebuilt. */
export function cacheFolder(): string {
  const moved = process.env.PROWLENS_CACHE_DIR;
  return moved ? resolve(moved) : envPaths("prowlens", { suffix: "" }).cache;
}

/** Empties the cache and returns the bytes freed. Refresh open runs afterwards, since they read from it. */
export async function clearCache(cacheDir = cacheFolder()): Promise<number> {
  let freed = 0;
  for (const folder of OWN_FOLDERS.map((name) => join(cacheDir, name))) {
    freed += await sizeOf(folder);
    await rm(folder, { recursive: true, force: true }).catch((error: unknown) => {
      throw new Error(`Cannot clear the cache in ${cacheDir}: ${messageOf(error)}`, { cause: error });
    });
  }
  return freed;
}

async function sizeOf(path: string): Promise<number> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  let size = 0;
  for (const name of await readdir(path).catch(() => [])) size += await sizeOf(join(path, name));
  return size;
}
