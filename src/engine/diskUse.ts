import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { sum } from "es-toolkit";

/** The bytes in a file or below a folder. What has vanished or cannot be read counts as empty. */
export async function sizeOnDisk(path: string): Promise<number> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  const names = await readdir(path).catch(() => []);
  return sum(await Promise.all(names.map((name) => sizeOnDisk(join(path, name)))));
}
