import { readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import type { RunFile, Skipped } from "../model/run";
import { causeOf } from "./errors";
import { LIMITS } from "./limits";

export type StoredFile = Pick<RunFile, "path" | "size" | "modified">;

export interface Listing {
  files: StoredFile[];
  skipped: Skipped[];
}

interface Folder {
  /** Empty for the root, else relative to it and ending in `/`. */
  prefix: string;
  realPath: string;
  depth: number;
}

/** What version control, package managers, file managers and Prowlens itself leave in a folder. */
const CLUTTER = /^(\.git|node_modules|__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\._.*|\.prowlens.*)$/;
const FOLDERS_BETWEEN_PAUSES = 200;

/**
 * Every file below a folder. The calls are synchronous because that is several times quicker on thousands of small
 * folders; the walk pauses now and then so that it can be cancelled.
 */
export async function listFolder(root: string, cacheDir: string, signal?: AbortSignal): Promise<Listing> {
  const listing: Listing = { files: [], skipped: [] };
  const realRoot = realpathSync(root);
  const queue: Folder[] = [{ prefix: "", realPath: realRoot, depth: 0 }];
  const visited = new Set([path.resolve(cacheDir)]);

  const add = (folder: Folder, name: string, isLink: boolean): void => {
    const file = folder.prefix + name;
    const location = path.join(folder.realPath, name);
    const stats = statSync(location);
    if (stats.isFile()) {
      listing.files.push({ path: file, size: stats.size, modified: stats.mtimeMs });
      return;
    }
    if (!stats.isDirectory()) throw new Error("it is a pipe, a socket or a device");
    if (folder.depth >= LIMITS.folderDepth) throw new Error(`folders are nested more than ${LIMITS.folderDepth} deep`);
    const realPath = isLink ? realpathSync(location) : location;
    if (isLink && (isWithin(folder.realPath, realPath) || isWithin(realRoot, realPath))) {
      throw new Error("it links back to a folder above it");
    }
    // A link to another folder of the run adds nothing: that folder is listed under its own name.
    if ((isLink && isWithin(realPath, realRoot)) || visited.has(realPath)) return;
    visited.add(realPath);
    queue.push({ prefix: `${file}/`, realPath, depth: folder.depth + 1 });
  };
  const attempt = (file: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      if (file === "") throw error;
      listing.skipped.push({ file, reason: `Cannot be read: ${causeOf(error)}.` });
    }
  };

  for (const [position, folder] of queue.entries()) {
    if (position % FOLDERS_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal });
    attempt(folder.prefix.slice(0, -1), () => {
      for (const entry of readdirSync(folder.realPath, { withFileTypes: true })) {
        if (CLUTTER.test(entry.name)) continue;
        attempt(folder.prefix + entry.name, () => add(folder, entry.name, entry.isSymbolicLink()));
      }
    });
    if (listing.files.length + queue.length > LIMITS.files) {
      throw new Error(`it holds more than ${LIMITS.files} files and folders. Choose the folder of one run`);
    }
  }
  return listing;
}

function isWithin(inner: string, outer: string): boolean {
  return inner === outer || inner.startsWith(outer.endsWith(path.sep) ? outer : outer + path.sep);
}
