import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { Library, type LibraryOptions } from "../../src/library/library";
import type { FetchOptions, FetchResult } from "../../src/model/library";
import type { RunRef, RunSource } from "../../src/model/remote";
import { type Bucket, startBucket } from "./bucket";
import { DIST_DIR } from "./engine";

/** A fresh bucket, an empty folder and a library that knows no other storage host, for each test of a suite. */
export class BucketWorld {
  declare bucket: Bucket;
  declare folder: string;
  declare library: Library;

  constructor() {
    setup(async () => {
      this.bucket = await startBucket();
      this.folder = realpathSync(mkdtempSync(join(tmpdir(), "prowlens-library-")));
      this.library = this.openLibrary();
    });
    teardown(async () => {
      await this.bucket.close();
      rmSync(this.folder, { recursive: true, force: true });
    });
  }

  get env(): NodeJS.ProcessEnv {
    return { STORAGE_EMULATOR_HOST: this.bucket.url, PROWLENS_DATA_DIR: join(this.folder, "store") };
  }

  /** Another window on the same store. */
  openLibrary(options: LibraryOptions = {}): Library {
    const timing = { retryMs: 1, stallMs: 20_000 };
    return new Library({ distDir: DIST_DIR, timing, ...options, env: { ...this.env, ...options.env } });
  }

  async run(link: string): Promise<RunRef> {
    const target = await this.library.resolve(link);
    assert(target.kind === "run");
    return target.run;
  }

  async source(link: string): Promise<RunSource> {
    const target = await this.library.resolve(link);
    assert(target.kind !== "run");
    return target;
  }

  async fetch(link: string, options?: FetchOptions): Promise<FetchResult> {
    return this.library.fetch(await this.run(link), options);
  }
}

/** Every file below a folder, by its path with `/`. Latin-1 keeps each byte. */
export function filesIn(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "latin1")]),
  );
}
