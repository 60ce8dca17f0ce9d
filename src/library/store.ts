import { readdir, realpath, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { compareText } from "../model/collections";
import { FetchError } from "../model/fetchError";
import type { StoredRun } from "../model/library";
import type { JobRef, RunRef } from "../model/remote";
import { parseJson, textAt, valueAt } from "../prow/json";
import { keyOf, orIfAbsent, prune, readIfPresent, statIfPresent, writeJson } from "./disk";
import { safeSegment } from "./localNames";

const FORMAT_VERSION = 1;
const PRUNE_INTERVAL_MS = 86_400_000;
/** A history seldom reaches further back, and whatever is dropped is read again when it is needed. */
const CACHE_LIMITS = { ageMs: 90 * 86_400_000, bytes: 200 << 20 };

/** An object of a run, and the path that it has or would have in the run's folder. */
interface ListedFile {
  path: string;
  size: number;
  bucket: string;
  name: string;
}

/**
 * What is known of the user's runs and jobs. Each has files of its own, replaced whole, so two windows need no lock and
 * a damaged record costs only itself. Nothing is kept in a run's folder, which holds the run and no more.
 */
export class Store {
  #prunedAt = 0;

  /** `origin` is the emulator in use, if any. Its runs are kept apart from real ones with the same names. */
  constructor(
    private readonly home: string,
    private readonly origin: string,
  ) {}

  async runs(): Promise<StoredRun[]> {
    const records = (await this.#readAll("records")).filter(isStoredRun);
    const present = await Promise.all(records.map((record) => statIfPresent(record.folder)));
    return records.filter((_, index) => present[index]).sort((a, b) => b.storedAt - a.storedAt);
  }

  async run(folder: string): Promise<StoredRun | null> {
    const record = await this.#read(await this.#recordFile(folder, "json"));
    return isStoredRun(record) ? record : null;
  }

  async saveRun(record: StoredRun): Promise<void> {
    await this.#write(await this.#recordFile(record.folder, "json"), record);
  }

  async forgetRun(folder: string): Promise<void> {
    await this.#checkVersion();
    for (const kind of ["json", "listing", "ledger"]) await rm(await this.#recordFile(folder, kind), { force: true });
  }

  async listing(folder: string): Promise<ListedFile[]> {
    const files = await this.#read(await this.#recordFile(folder, "listing"));
    return Array.isArray(files) ? (files as ListedFile[]) : [];
  }

  async saveListing(folder: string, files: ListedFile[]): Promise<void> {
    await this.#write(await this.#recordFile(folder, "listing"), files);
  }

  ledgerFile(folder: string): Promise<string> {
    return this.#recordFile(folder, "ledger");
  }

  /** Where a run goes unless the user names a folder. The path names its job even if its metadata does not. */
  folderFor(run: RunRef): string {
    const bucket = this.origin === "" ? run.bucket : `${run.bucket}@${keyOf(this.origin).slice(0, 8)}`;
    return join(this.home, "runs", ...[bucket, "logs", run.job, run.id].map((name) => safeSegment(name, "win32")));
  }

  /** Where the runs that a search went through wait for the next search. It is safe to delete. */
  get copiesFolder(): string {
    return join(this.home, "searched");
  }

  async jobs(): Promise<JobRef[]> {
    const jobs = (await this.#readAll("jobs")).filter((job): job is JobRef => textAt(job, "job") !== null);
    return jobs.sort((a, b) => compareText(a.job, b.job));
  }

  saveJob(job: JobRef): Promise<void> {
    return this.#write(this.#jobFile(job), job);
  }

  async forgetJob(job: JobRef): Promise<void> {
    await this.#checkVersion();
    await rm(this.#jobFile(job), { force: true });
  }

  /** Returns what was worked out under this key before, or works it out and keeps it if it can no longer change. */
  async remembered<T>(
    key: string,
    compute: () => Promise<T>,
    isFinal: (value: T) => boolean,
    isEnough: (kept: T) => boolean = () => true,
  ): Promise<T> {
    const file = join(this.home, "cache", `${keyOf(`${this.origin} ${key}`)}.json`);
    const kept = await this.#read(file);
    if (kept !== undefined && isEnough(kept as T)) return kept as T;
    const value = await compute();
    // The answer stands even if the disk has no room to remember it.
    if (isFinal(value)) await this.#remember(file, value).catch(() => undefined);
    return value;
  }

  async #remember(file: string, value: unknown): Promise<void> {
    await this.#write(file, value);
    if (Date.now() - this.#prunedAt < PRUNE_INTERVAL_MS) return;
    this.#prunedAt = Date.now();
    await prune(dirname(file), CACHE_LIMITS);
  }

  #jobFile({ bucket, path }: JobRef): string {
    return join(this.home, "jobs", `${keyOf(`${bucket}/${path}`)}.json`);
  }

  async #recordFile(folder: string, kind: string): Promise<string> {
    return join(this.home, "records", `${keyOf(await canonicalPath(resolve(folder)))}.${kind}`);
  }

  async #readAll(folder: string): Promise<unknown[]> {
    await this.#checkVersion();
    const names = (await orIfAbsent(readdir(join(this.home, folder)), [])).filter((name) => name.endsWith(".json"));
    return Promise.all(names.map(async (name) => parseJson(await readIfPresent(join(this.home, folder, name)))));
  }

  async #read(file: string): Promise<unknown> {
    await this.#checkVersion();
    return parseJson(await readIfPresent(file));
  }

  async #write(file: string, value: unknown): Promise<void> {
    if ((await this.#checkVersion()) === "new") await this.#create();
    await writeJson(file, value);
  }

  async #create(): Promise<void> {
    try {
      await writeJson(join(this.home, "store.json"), { version: FORMAT_VERSION });
    } catch (error) {
      const advice = "Set PROWLENS_DATA_DIR to a folder that you may write to and that has room.";
      const { code } = error as NodeJS.ErrnoException;
      throw new FetchError("store", `Cannot make the store in ${this.home} (${code}). ${advice}`);
    }
  }

  /** Checked on each use, because another window may be running a newer version. */
  async #checkVersion(): Promise<"new" | "current"> {
    const file = join(this.home, "store.json");
    const text = await readIfPresent(file);
    if (text === null) return "new";
    const version = valueAt(parseJson(text), "version");
    if (version === FORMAT_VERSION) return "current";
    throw new FetchError(
      "store",
      typeof version === "number" && version > FORMAT_VERSION
        ? `A newer Prowlens wrote the store in ${this.home} (format ${version}). Update Prowlens to use it.`
        : `${file} is damaged. Delete that one file; your runs and jobs are kept.`,
    );
  }
}

function isStoredRun(record: unknown): record is StoredRun {
  const isWhole = valueAt(record, "summary") === null || textAt(record, "summary", "run", "id") !== null;
  return textAt(record, "folder") !== null && isWhole;
}

/** One folder has one record, however it is reached and whether or not it exists yet. */
async function canonicalPath(path: string): Promise<string> {
  const real = await orIfAbsent(realpath(path), null);
  return real ?? (dirname(path) === path ? path : join(await canonicalPath(dirname(path)), basename(path)));
}
