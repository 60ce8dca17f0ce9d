import { createWriteStream, type Stats, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { ARCHIVE_NAME } from "../model/places";
import type { RunFile, Skipped } from "../model/run";
import { decoderFor, hasByteOrderMark } from "./decode";
import { causeOf } from "./errors";
import { unpackArchive, type Unpacking } from "./unpack/archive";
import type { Budget } from "./unpack/budget";
import { isGzip, whyNotText } from "./unpack/fileKind";
import { readUnpacked } from "./unpack/gzip";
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
export async function openText(root: string, file: RunFile, unpacking: Unpacking): Promise<TextFile | Skipped> {
  const { cacheDir, budget } = unpacking;
  try {
    const stored = await locate(root, file, unpacking);
    const { head, size } = readHead(stored);
    if (!isGzip(head)) {
      const reason = whyNotText(head);
      if (reason) return { file: file.path, reason };
      if (isReadAsStored(head)) return { path: stored, size };
    }
    const copy = await unpackOnce(stored, "text", cacheDir, (target) => writeText(stored, target, budget));
    const problem = copy.skipped[0]?.reason;
    const text = { path: copy.path, size: (await stat(copy.path)).size };
    if (problem === undefined) return text;
    return text.size === 0 ? { file: file.path, reason: problem } : { ...text, problem };
  } catch (error) {
    return { file: file.path, reason: `Cannot be read: ${causeOf(error)}.` };
  }
}

/** Follows a path through the archives on it, unpacking again any whose copy has changed since it was listed. */
async function locate(root: string, file: RunFile, unpacking: Unpacking): Promise<string> {
  const follow = async (trusted: ReadonlyMap<string, string>): Promise<string> => {
    let location = root;
    for (const name of file.path.split("/")) {
      if (location !== root && ARCHIVE_NAME.test(location) && statOf(location)?.isFile()) {
        location = trusted.get(location) ?? (await unpackArchive(location, unpacking)).path;
      }
      location = path.join(location, name);
    }
    return location;
  };
  // Checking a whole copy for each of its files would take a time that grows with the square of their number.
  const listed = await follow(unpacking.copies);
  return listed === path.join(root, file.path) || statOf(listed)?.size === file.size ? listed : follow(new Map());
}

function statOf(place: string): Stats | undefined {
  return statSync(place, { throwIfNoEntry: false });
}

function isReadAsStored(head: Buffer): boolean {
  return !hasByteOrderMark(head) && !endsLinesWithReturns(head.toString("latin1"));
}

/** The readers take LF and CRLF, and would see such a file as one line. */
function endsLinesWithReturns(start: string): boolean {
  return !start.includes("\n") && start.slice(0, -1).includes("\r");
}

async function writeText(stored: string, target: string, budget: Budget): Promise<Skipped[]> {
  const skipped: Skipped[] = [];
  const { head, chunks } = await readUnpacked(stored, (reason) => skipped.push({ file: "", reason }), budget);
  const reason = whyNotText(head);
  if (reason) {
    await chunks.return();
    skipped.push({ file: "", reason });
  }
  await pipeline(reason ? [] : isReadAsStored(head) ? chunks : decoded(head, chunks), createWriteStream(target));
  return skipped;
}

async function* decoded(head: Buffer, chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = decoderFor(head);
  let hasBareReturns: boolean | undefined;
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    hasBareReturns ??= endsLinesWithReturns(text);
    yield hasBareReturns ? text.replace(/\r(?!\n)/g, "\n") : text;
  }
  yield decoder.decode();
}
