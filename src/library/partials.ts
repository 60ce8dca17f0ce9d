import { randomBytes } from "node:crypto";
import { mkdir, readdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { orIfAbsent, statIfPresent } from "./disk";
import { PARTIAL_FOLDER } from "./localNames";

const UNOWNED = "free";
const POLL_MS = 50;
/** A download that has not grown for this long is not worth waiting for. */
const IDLE_MS = 2000;

/**
 * The unfinished downloads of one folder, named `<key>.<owner>`. Only its owner writes to one, and it changes owner by
 * a rename, which only one process can win. So two windows never mix their bytes, and a killed one leaves no lock.
 */
export class Partials {
  readonly #owner = `${process.pid}-${randomBytes(4).toString("hex")}`;
  readonly #folder: string;

  constructor(runFolder: string) {
    this.#folder = join(runFolder, PARTIAL_FOLDER);
  }

  /** Waits while another fetch is busy with this download. */
  async waitForOthers(key: string, signal?: AbortSignal): Promise<void> {
    for (const name of await this.#names(`${key}.`)) {
      while (!isAbandoned(name)) {
        const stats = await statIfPresent(join(this.#folder, name));
        if (stats === null || Math.abs(Date.now() - stats.mtimeMs) > IDLE_MS) break;
        await sleep(POLL_MS, undefined, { signal });
      }
    }
  }

  /** Returns a file to download into, which holds whatever a cancelled or killed fetch had received. */
  async claim(key: string): Promise<string> {
    const file = join(this.#folder, `${key}.${this.#owner}`);
    const abandoned = (await this.#names(`${key}.`)).find((name) => isAbandoned(name) && !name.endsWith(".inflated"));
    if (abandoned) await orIfAbsent(rename(join(this.#folder, abandoned), file), undefined);
    // The folder is made on demand, as another fetch removes it whenever it finds it empty.
    while ((await orIfAbsent(writeFile(file, "", { flag: "a" }), "no folder")) === "no folder") {
      await mkdir(this.#folder, { recursive: true });
    }
    return file;
  }

  /** Leaves an unfinished download for the next fetch. */
  async release(key: string): Promise<void> {
    const file = join(this.#folder, `${key}.${this.#owner}`);
    if ((await statIfPresent(file))?.size) await rename(file, join(this.#folder, `${key}.${UNOWNED}`));
    else await rm(file, { force: true });
  }

  async exist(): Promise<boolean> {
    return (await this.#names("")).length > 0;
  }

  /** Deletes what no running fetch owns. */
  async clear(): Promise<void> {
    const abandoned = (await this.#names("")).filter(isAbandoned);
    await Promise.all(abandoned.map((name) => rm(join(this.#folder, name), { force: true })));
    await this.removeFolderIfEmpty();
  }

  async removeFolderIfEmpty(): Promise<void> {
    await rmdir(this.#folder).catch(() => undefined);
  }

  async #names(prefix: string): Promise<string[]> {
    const names = await orIfAbsent(readdir(this.#folder), []);
    return names.filter((name) => name.startsWith(prefix) && /^[0-9a-f]{20}\./.test(name));
  }
}

function isAbandoned(name: string): boolean {
  const owner = name.split(".")[1] ?? "";
  if (owner === UNOWNED) return true;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(parseInt(owner), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
