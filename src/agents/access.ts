import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";

/** A run's listing never enters these. */
const UNREAD = new Set([".git", "node_modules"]);

/** The path of a run that lies within the allowed folders, as does all that it links to. Else it rejects. */
export async function allowedPath(
  given: string,
  bases: readonly string[],
  allowed: readonly string[],
): Promise<string> {
  const roots = (await Promise.all(allowed.map(realPathOf))).filter((root) => root !== null);
  const isAllowed = (path: string): boolean => roots.some((root) => isWithin(root, path));
  const candidates = isAbsolute(given) ? [resolve(given)] : bases.map((base) => resolve(base, given));
  for (const path of candidates) {
    const real = await realPathOf(path);
    if (real === null || !isAllowed(real)) continue;
    const link = await linkLeadingOut(real, isAllowed, new Set());
    if (link !== null) throw new Error(`${link} is a link to something outside the allowed folders.`);
    return path;
  }
  // Outside, the answer is the same whether or not the path exists.
  const isInside = candidates.some((path) => isAllowed(path) || allowed.some((root) => isWithin(root, path)));
  throw new Error(
    isInside
      ? `There is no ${given} within the allowed folders. A run is a folder, a file, an archive or a link.`
      : `${given} is outside the allowed folders. Ask the user to open or allow it.`,
  );
}

async function linkLeadingOut(
  folder: string,
  isAllowed: (path: string) => boolean,
  seen: Set<string>,
): Promise<string | null> {
  if (seen.has(folder) || !(await stat(folder)).isDirectory()) return null;
  seen.add(folder);
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (UNREAD.has(entry.name) || entry.isFile()) continue;
    const path = join(folder, entry.name);
    const real = entry.isSymbolicLink() ? await realPathOf(path) : path;
    if (real === null) continue;
    const found = isAllowed(real) ? await linkLeadingOut(real, isAllowed, seen) : path;
    if (found !== null) return found;
  }
  return null;
}

function realPathOf(path: string): Promise<string | null> {
  return realpath(path).catch(() => null);
}

function isWithin(root: string, path: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
