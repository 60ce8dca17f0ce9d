import { mkdir, mkdtemp, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Skipped } from "../../model/run";
import { causeOf, isDiskFull } from "../errors";
import { listFolder } from "../list";
import { digestOf, draftPrefix, requireOwn, storesOf } from "./storeFolders";

export interface Unpacked {
  /** The unpacked file or folder. */
  path: string;
  /** What was lost. An empty `file` stands for the packed file as a whole. */
  skipped: Skipped[];
}

interface CopyRecord {
  skipped: Skipped[];
  /** Tells a copy in which a file was deleted, cut, changed or added after it was made. */
  fingerprint: string;
}

type Form = "text" | "archive";

/** Part of every key, so that a change to what unpacking writes leaves older copies unused. */
const FORMAT_VERSION = 3;
const CONTENT = "content";
const RECORD = "record.json";

/**
 * The unpacked copy of a file, made by `write` unless a whole one is there. A copy is built in a folder of its own and
 * then renamed into place, so that no reader sees half of one, and of two processes that race the first wins. When a
 * disk fills up, `write` is called again for the next store.
 */
export async function unpackOnce(
  source: string,
  form: Form,
  cacheDir: string,
  write: (target: string) => Promise<Skipped[]>,
): Promise<Unpacked> {
  const key = await keyOf(source, form);
  const stores = storesOf(cacheDir);
  for (const store of stores) {
    const existing = await requireOwn(store).then(
      () => readCopy(path.join(store.folder, key)),
      () => null,
    );
    if (existing) return existing;
  }

  const refusals: string[] = [];
  for (const store of stores) {
    let draft: string | undefined;
    try {
      await mkdir(store.folder, { recursive: true, mode: store.isShared ? 0o700 : undefined });
      await requireOwn(store);
      draft = await mkdtemp(path.join(store.folder, draftPrefix(key)));
      const content = path.join(draft, CONTENT);
      const record: CopyRecord = { skipped: await write(content), fingerprint: await fingerprintOf(content) };
      await writeFile(path.join(draft, RECORD), JSON.stringify(record));
      return await publish(draft, path.join(store.folder, key), record);
    } catch (error) {
      if (draft !== undefined && !isDiskFull(error)) throw error;
      refusals.push(`${store.folder} (${causeOf(error)})`);
    } finally {
      if (draft !== undefined) await rm(draft, { recursive: true, force: true });
    }
  }
  throw new Error(
    `nothing can be unpacked in ${refusals.join(" or in ")}. Set PROWLENS_CACHE_DIR to a writable folder with room`,
  );
}

async function keyOf(source: string, form: Form): Promise<string> {
  const { size, mtimeMs, ctimeMs } = await stat(source);
  return digestOf([FORMAT_VERSION, form, source, size, mtimeMs, ctimeMs]);
}

async function readCopy(folder: string): Promise<Unpacked | null> {
  const content = path.join(folder, CONTENT);
  try {
    const { skipped, fingerprint } = JSON.parse(await readFile(path.join(folder, RECORD), "utf8")) as CopyRecord;
    if (fingerprint !== (await fingerprintOf(content))) return null;
    // The cache drops its least recently used copies first. One that is read-only is still good to use.
    await utimes(folder, new Date(), new Date()).catch(() => undefined);
    return { path: content, skipped };
  } catch {
    return null;
  }
}

/** Names, sizes and times of writing. A checksum of the bytes would cost about as much as unpacking them again. */
async function fingerprintOf(content: string): Promise<string> {
  const stats = await stat(content);
  if (stats.isFile()) return digestOf([stats.size, stats.mtimeMs]);
  const { files } = await listFolder(content, content);
  return digestOf(files.map(({ path, size, modified }) => `${path} ${size} ${modified}`).sort());
}

async function publish(draft: string, folder: string, { skipped }: CopyRecord): Promise<Unpacked> {
  try {
    await rename(draft, folder);
  } catch {
    const winner = await readCopy(folder);
    if (winner) return winner;
    // A damaged copy is moved aside whole, so that a process which repairs it too never finds it half deleted.
    const damaged = `${draft}-damaged`;
    await rename(folder, damaged).catch(() => undefined);
    await rename(draft, folder).catch(async (error: unknown) => {
      if (!(await readCopy(folder))) throw error;
    });
    await rm(damaged, { recursive: true, force: true });
  }
  return { path: path.join(folder, CONTENT), skipped };
}
