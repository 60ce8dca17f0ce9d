import { join, sep } from "node:path";
import { sum } from "es-toolkit";
import { CACHE_FOLDERS } from "../../model/cache";
import { removeQuietly } from "./checkedFile";
import { childrenOf, statOf } from "./listing";

export const DEFAULT_CACHE_LIMIT_BYTES = 4 * 1024 ** 3;
/** A run that was opened this recently may still be open, in this process or another. */
const IN_USE_MS = 3_600_000;

/** Drops the indexes and unpacked copies that were used longest ago, until the rest fit the limit. */
export function pruneCache(cacheDir: string, limitBytes: number, pathsInUse: readonly string[]): void {
  const items = Object.values(CACHE_FOLDERS)
    .flatMap((name) => childrenOf(join(cacheDir, name)))
    .map((path) => ({ path, size: sizeOf(path), used: statOf(path)?.mtimeMs ?? 0 }))
    .sort((a, b) => a.used - b.used);
  let total = sum(items.map(({ size }) => size));
  for (const { path, size, used } of items) {
    if (total <= limitBytes || Date.now() - used < IN_USE_MS) return;
    if (pathsInUse.some((inUse) => `${inUse}${sep}`.startsWith(`${path}${sep}`))) continue;
    removeQuietly(path);
    total -= size;
  }
}

function sizeOf(path: string): number {
  const stats = statOf(path);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return sum(childrenOf(path).map(sizeOf));
}
