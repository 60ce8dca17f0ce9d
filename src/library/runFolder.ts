import { createHash } from "node:crypto";
import { createReadStream, type Stats } from "node:fs";
import { mkdir, rm, rmdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Checksum } from "../prow/checksum";
import { download, type DownloadOptions } from "../prow/download";
import { type Storage, type StoredObject, versionOf } from "../prow/storage";
import { keyOf, renameOver, statIfPresent } from "./disk";
import type { Ledger } from "./ledger";
import { Partials } from "./partials";

/** `size` is that of the file on disk. */
type Outcome = { size: number; downloaded: boolean } | { skipped: string };

const NOT_OURS = "a different file that Prowlens did not write is in its place; move it away and fetch again";
const NEVER_SERVED = "the bucket lists it, but it was gone or replaced on every try; fetch again later";
const MAX_REPLACEMENTS = 5;

/** The folder of a fetched run. It gives a file its name only when it is whole, and touches no file but its own. */
export class RunFolder {
  readonly partials: Partials;

  constructor(
    readonly root: string,
    private readonly ledger: Ledger,
  ) {
    this.partials = new Partials(root);
  }

  /** Makes the file at `path` hold the object, or its successor if it is replaced meanwhile. */
  async receive(storage: Storage, listed: StoredObject, path: string, options: DownloadOptions): Promise<Outcome> {
    if (await this.#isBlocked(path)) return { skipped: "a file or link is in the place of its folder" };
    let object: StoredObject | null = listed;
    for (let tries = 0; object !== null && tries < MAX_REPLACEMENTS; tries++) {
      const outcome = await this.#receiveVersion(storage, object, path, options);
      if (outcome !== null) return outcome;
      object = await storage.describe(listed.bucket, listed.name, options.signal);
    }
    return { skipped: object === null ? "deleted from the bucket during the fetch" : NEVER_SERVED };
  }

  async has(path: string): Promise<boolean> {
    return (await statIfPresent(join(this.root, path))) !== null;
  }

  async holdsFetchedFiles(): Promise<boolean> {
    for (const path of this.ledger.paths()) if (await this.#isOurs(path)) return true;
    return false;
  }

  /** Deletes the files that fetches wrote and nobody has changed, and the folders that this leaves empty. */
  async deleteFetchedFiles(): Promise<void> {
    const folders = new Set<string>();
    for (const path of this.ledger.paths()) {
      if (await this.#isOurs(path)) await rm(join(this.root, path), { force: true });
      for (const folder of foldersAbove(path)) folders.add(folder);
    }
    await this.partials.clear();
    for (const folder of [...folders, ""].sort((a, b) => b.length - a.length)) {
      await rmdir(join(this.root, folder)).catch(() => undefined);
    }
  }

  /** Returns null if that version is no longer in the bucket. */
  async #receiveVersion(
    storage: Storage,
    object: StoredObject,
    path: string,
    options: DownloadOptions,
  ): Promise<Outcome | null> {
    const key = keyOf(`${path} ${versionOf(object)}`);
    await this.partials.waitForOthers(key, options.signal);
    const existing = await statIfPresent(join(this.root, path));
    if (existing && !existing.isFile()) return { skipped: NOT_OURS };
    if (existing && (await this.#holds(object, path, existing))) return { size: existing.size, downloaded: false };

    const partial = await this.partials.claim(key);
    try {
      const outcome = (await download(storage, object, partial, options))
        ? await this.#name(partial, object, path)
        : null;
      await rm(partial, { force: true });
      return outcome;
    } catch (error) {
      await this.partials.release(key);
      throw error;
    }
  }

  async #holds(object: StoredObject, path: string, stats: Stats): Promise<boolean> {
    if ((await this.ledger.lineFor(path, stats))?.version === versionOf(object)) return true;
    if (object.gzipEncoded || stats.size !== object.size || (object.md5 ?? object.crc32c) === null) return false;
    const checksum = new Checksum(object);
    await checksum.updateFromFile(join(this.root, path));
    if (checksum.matches()) await this.#recordFound(object, path, stats);
    return checksum.matches();
  }

  async #name(partial: string, object: StoredObject, path: string): Promise<Outcome> {
    const target = join(this.root, path);
    const [whole, existing] = await Promise.all([stat(partial), statIfPresent(target)]);
    const line = existing && (await this.ledger.lineFor(path, existing));
    // Another window got there first.
    if (line?.version === versionOf(object)) return { size: line.size, downloaded: true };
    if (existing && (!line || line.found)) {
      if (!existing.isFile() || !(await startsWith(partial, target, existing.size))) return { skipped: NOT_OURS };
      if (existing.size === whole.size) {
        await this.#recordFound(object, path, existing);
        return { size: whole.size, downloaded: true };
      }
      // A file of ours that was cut short, as a power failure does, holds nothing that the whole one lacks.
      if (!this.ledger.hasWritten(path)) return { skipped: NOT_OURS };
    }
    await mkdir(dirname(target), { recursive: true });
    await this.ledger.add({ path, version: versionOf(object), size: whole.size, modified: whole.mtimeMs });
    await renameOver(partial, target);
    return { size: whole.size, downloaded: true };
  }

  #recordFound(object: StoredObject, path: string, { size, mtimeMs: modified }: Stats): Promise<void> {
    const found = this.ledger.hasWritten(path) ? undefined : true;
    return this.ledger.add({ path, version: versionOf(object), size, modified, found });
  }

  async #isOurs(path: string): Promise<boolean> {
    const stats = await statIfPresent(join(this.root, path));
    const line = stats && (await this.ledger.lineFor(path, stats));
    return Boolean(line && !line.found);
  }

  /** A link to a folder would lead the file out of the run. */
  async #isBlocked(path: string): Promise<boolean> {
    const folders = await Promise.all(foldersAbove(path).map((folder) => statIfPresent(join(this.root, folder))));
    return folders.some((stats) => stats !== null && !stats.isDirectory());
  }
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

async function startsWith(file: string, other: string, length: number): Promise<boolean> {
  const digest = async (path: string): Promise<string> => {
    const hash = createHash("sha256");
    for await (const chunk of createReadStream(path, { end: length - 1 })) hash.update(chunk as Buffer);
    return hash.digest("hex");
  };
  return length === 0 || (await digest(file)) === (await digest(other));
}
