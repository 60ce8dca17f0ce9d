import { createHash } from "node:crypto";
import { lstat, mkdir, mkdtemp, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { CACHE_FOLDERS } from "../../model/cache";
import type { Skipped } from "../../model/run";
import { causeOf } from "../errors";

export interface Unpacked {
  /** The unpacked file or folder. */
  path: string;
  /** What was lost. An empty `file` stands for the packed file as a whole. */
  skipped: Skipped[];
}

interface CopyRecord {
  skipped: Skipped[];
  /** Tells a copy that was cut short after it was made. Null for a folder. */
  size: number | null;
}

/** Part of every key, so that a change to what unpacking writes leaves older copies unused. */
const FORMAT_VERSION = 2;
const CONTENT = "content";
const RECORD = "record.json";

/**
 * The unpacked copy of a file, made by `write` on first use. A copy is built in a folder of its own and then renamed
 * into place, so that no reader sees half of one, and of two processes that race the first wins.
 */
export async function unpackOnce(
  source: string,
  form: "text" | "archive",
  cacheDir: string,
  write: (target: string) => Promise<Skipped[]>,
): Promise<Unpacked> {
  const { size, mtimeMs, ctimeMs } = await stat(source);
  const identity = JSON.stringify([FORMAT_VERSION, form, source, size, mtimeMs, ctimeMs]);
  const key = createHash("sha256").update(identity).digest("hex").slice(0, 24);

  let refusal: unknown;
  for (const openStore of [() => cacheStore(cacheDir), temporaryStore]) {
    let folder: string;
    let draft: string;
    try {
      folder = path.join(await openStore(), key);
      const existing = await readCopy(folder);
      if (existing) return existing;
      draft = await mkdtemp(`${folder}.partial-`);
    } catch (error) {
      refusal ??= error;
      continue;
    }
    try {
      const content = path.join(draft, CONTENT);
      const record: CopyRecord = { skipped: await write(content), size: await sizeOf(content) };
      await writeFile(path.join(draft, RECORD), JSON.stringify(record));
      return await publish(draft, folder);
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }
  throw new Error(`the cache cannot be written (${causeOf(refusal)}). Set PROWLENS_CACHE_DIR to a writable folder`);
}

async function cacheStore(cacheDir: string): Promise<string> {
  const store = path.resolve(cacheDir, CACHE_FOLDERS.unpacked);
  await mkdir(store, { recursive: true });
  return store;
}

/** The temporary folder may be shared, so a store there is used only if it is this user's own. */
async function temporaryStore(): Promise<string> {
  const user = process.getuid?.();
  const store = path.join(os.tmpdir(), `prowlens-unpacked-${user ?? "user"}`);
  await mkdir(store, { recursive: true, mode: 0o700 });
  if (user !== undefined && (await lstat(store)).uid !== user) throw new Error(`${store} belongs to another user`);
  return store;
}

async function readCopy(folder: string): Promise<Unpacked | null> {
  const content = path.join(folder, CONTENT);
  try {
    const { skipped, size } = JSON.parse(await readFile(path.join(folder, RECORD), "utf8")) as CopyRecord;
    if (size !== (await sizeOf(content))) return null;
    // The cache drops its least recently used copies first. One that is read-only is still good to use.
    await utimes(folder, new Date(), new Date()).catch(() => undefined);
    return { path: content, skipped };
  } catch {
    return null;
  }
}

async function sizeOf(content: string): Promise<number | null> {
  const stats = await stat(content);
  return stats.isFile() ? stats.size : null;
}

async function publish(draft: string, folder: string): Promise<Unpacked> {
  try {
    await rename(draft, folder);
  } catch {
    const winner = await readCopy(folder);
    if (winner) return winner;
    // What is in the way is the remains of a copy that was partly deleted.
    await rm(folder, { recursive: true, force: true });
    await rename(draft, folder);
  }
  const copy = await readCopy(folder);
  if (!copy) throw new Error("its unpacked copy was deleted from the cache. Try again");
  return copy;
}
