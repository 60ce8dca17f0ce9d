import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";

// Another process may be pruning too, so anything can vanish at any time.

export function childrenOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
