import { createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import type { RunFile, Skipped } from "../model/run";
import { causeOf } from "./errors";
import { ARCHIVE_NAME, unpackArchive } from "./unpack/archive";
import { Budget } from "./unpack/budget";
import { encodingOf, toUtf8, whyNotText } from "./unpack/encoding";
import { isGzip, readUnpacked } from "./unpack/gzip";
import { readHead } from "./unpack/head";
import { unpackOnce } from "./unpack/store";

export interface TextFile {
  /** Plain UTF-8 with no byte order mark: the file itself, or a copy in the cache. */
  path: string;
  size: number;
  /** Why the text is only a part of the file, such as a gzip stream that is cut short. */
  problem?: string;
}

/** Presents a file of a run as text that can be read at any offset. It never throws. */
export async function openText(root: string, file: RunFile, cacheDir: string): Promise<TextFile | Skipped> {
  try {
    const stored = await locate(root, file.path, cacheDir);
    const { head, size } = readHead(stored);
    if (!isGzip(head)) {
      const reason = whyNotText(head);
      if (reason) return { file: file.path, reason };
      if (encodingOf(head) === "plain") return { path: stored, size };
    }
    const copy = await unpackOnce(stored, "text", cacheDir, (target) => writeText(stored, size, target));
    const problem = copy.skipped[0]?.reason;
    const text = { path: copy.path, size: (await stat(copy.path)).size };
    if (problem === undefined) return text;
    return text.size === 0 ? { file: file.path, reason: problem } : { ...text, problem };
  } catch (error) {
    return { file: file.path, reason: `Cannot be read: ${causeOf(error)}.` };
  }
}

/** Follows a path through the archives on it, unpacking again any that the cache has dropped. */
async function locate(root: string, file: string, cacheDir: string): Promise<string> {
  let location = root;
  for (const name of file.split("/")) {
    if (location !== root && ARCHIVE_NAME.test(location) && (await stat(location)).isFile()) {
      location = (await unpackArchive(location, cacheDir)).path;
    }
    location = path.join(location, name);
  }
  return location;
}

async function writeText(stored: string, size: number, target: string): Promise<Skipped[]> {
  const skipped: Skipped[] = [];
  const { head, chunks } = await readUnpacked(stored, (reason) => skipped.push({ file: "", reason }));
  const reason = whyNotText(head);
  if (reason) {
    await chunks.return();
    skipped.push({ file: "", reason });
  }
  await pipeline(reason ? [] : toUtf8(new Budget(size).meter(chunks), encodingOf(head)), createWriteStream(target));
  return skipped;
}
