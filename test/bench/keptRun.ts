import { createHash } from "node:crypto";
import { cpSync, createWriteStream, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";

const BENCH_FOLDER = join(tmpdir(), "prowlens-bench");
const RECIPE = ["grownRun.ts", "bystander.ts", "busyRun.ts", "../support/lookalikes.ts"];

/** A copy of a run that `grow` has added to. It is kept in the temporary folder, and made only once. */
export async function keptRun(source: string, name: string, grow: (run: string) => Promise<void>): Promise<string> {
  const recipe = RECIPE.reduce((hash, file) => hash.update(readFileSync(join(__dirname, file))), createHash("sha1"));
  const folder = join(BENCH_FOLDER, `${name}-${basename(source).slice(-6)}-${recipe.digest("hex").slice(0, 6)}`);
  if (existsSync(folder)) return folder;

  const draft = `${folder}.${process.pid}`;
  try {
    cpSync(source, draft, { recursive: true });
    await grow(draft);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/** Gzips a file whose name says so. A large file is on disk before anything is timed. */
export async function write(path: string, pieces: Iterable<Buffer | string>, flush = true): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const file = createWriteStream(path, { flush, highWaterMark: 1 << 20 });
  await (path.endsWith(".gz") ? pipeline(pieces, createGzip({ level: 1 }), file) : pipeline(pieces, file));
}
