import { createHash } from "node:crypto";
import { lstat, readdir, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { CACHE_FOLDERS } from "../../model/cache";
import { codeOf } from "../errors";

/** A folder of unpacked copies. */
export interface Store {
  folder: string;
  /** Other users may write beside it. */
  isShared: boolean;
}

const DRAFT = /\.partial-(?:(\w+)-(\d+)-)?/;
/** By now a draft is abandoned, even if its process lives or ran on another machine. */
const OLDEST_DRAFT_MS = 3_600_000;

/** The cache, and then the temporary folder for when the cache is full or cannot be written. */
export function storesOf(cacheDir: string): Store[] {
  return [
    { folder: path.resolve(cacheDir, CACHE_FOLDERS.unpacked), isShared: false },
    { folder: path.join(os.tmpdir(), `prowlens-unpacked-${process.getuid?.() ?? "user"}`), isShared: true },
  ];
}

export async function requireOwn({ folder, isShared }: Store): Promise<void> {
  const user = process.getuid?.();
  if (isShared && user !== undefined && (await lstat(folder)).uid !== user)
    throw new Error("it belongs to another user");
}

/** A draft's name says who writes it. */
export function draftPrefix(key: string): string {
  return `${key}.partial-${digestOf(os.hostname())}-${process.pid}-`;
}

/** Deletes the half-made copies that killed processes have left. */
export async function removeAbandonedDrafts(cacheDir: string): Promise<void> {
  const sweep = async (store: Store): Promise<void> => {
    await requireOwn(store);
    for (const name of await readdir(store.folder)) {
      const [isDraft, host, pid] = DRAFT.exec(name) ?? [];
      if (!isDraft) continue;
      const draft = path.join(store.folder, name);
      const isOrphan = host === digestOf(os.hostname()) && !isRunning(Number(pid));
      if (isOrphan || Date.now() - (await lstat(draft)).mtimeMs > OLDEST_DRAFT_MS)
        await rm(draft, { recursive: true, force: true });
    }
  };
  // A store that is absent or read-only has nothing to give back.
  await Promise.allSettled(storesOf(cacheDir).map(sweep));
}

export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
