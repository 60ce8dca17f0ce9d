import type { ReadEntry } from "tar";
import type { Budget } from "./budget";
import { readUnpacked } from "./gzip";
import type { Tally } from "./tally";
import type { ArchiveWriter } from "./writer";

const FILE_TYPES = new Set(["File", "OldFile", "ContiguousFile"]);
const MOST_PADDING_BYTES = 1024 ** 2;

/** A tar has no table of contents, so this reads it through. */
export async function measureTar(archive: string, tally: Tally, signal?: AbortSignal, budget?: Budget): Promise<void> {
  const count = ({ type, path, size, linkpath = "" }: ReadEntry): void =>
    type === "Link" ? tally.addCopy(path, linkpath) : tally.add(path, size);
  await readEntries(archive, count, signal, budget);
}

/** Extracts a tar archive, gzipped or not. One that is cut short gives everything before the cut. */
export async function extractTar(archive: string, writer: ArchiveWriter, signal?: AbortSignal): Promise<void> {
  const write = (entry: ReadEntry): void => {
    if (entry.ignore) writer.skip(entry.path, `A tar entry of type ${entry.type}.`);
    else if (entry.type === "Link") writer.copy(entry.path, entry.linkpath ?? "");
    else if (FILE_TYPES.has(entry.type)) {
      writer.startFile(entry.path, entry.mtime);
      entry.on("data", (chunk) => writer.write(chunk));
    } else if (entry.type !== "Directory") writer.skipLink(entry.path);
  };
  const { cutEntry, damage } = await readEntries(archive, write, signal);
  if (cutEntry) writer.skip(cutEntry, "The archive ends inside this file. What comes before the cut was read.");
  if (damage) writer.skip("", damage);
}

async function readEntries(
  archive: string,
  take: (entry: ReadEntry) => void,
  signal?: AbortSignal,
  budget?: Budget,
): Promise<{ cutEntry?: string; damage?: string }> {
  // Most runs are folders, so the archive libraries stay off the start-up path.
  const { Parser } = await import("tar");
  let damage: string | undefined;
  let ended = false;
  let last: ReadEntry | undefined;
  // The parser calls back from within `write`, so whatever `take` throws comes out of the loop below.
  const parser = new Parser({
    onReadEntry: (entry) => {
      take((last = entry));
      entry.resume();
    },
    onwarn: () => (damage ??= "The archive is damaged. Some of its files may be missing."),
  });
  parser.on("eof", () => (ended = true));
  parser.on("ignoredEntry", take);

  const { chunks } = await readUnpacked(archive, (reason) => (damage ??= reason), budget);
  let padding = 0;
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    // Reading goes on a little past the last entry, because gzip's checksum comes after it.
    if (ended) padding += chunk.length;
    else parser.write(chunk);
    if (padding > MOST_PADDING_BYTES) break;
  }
  const cutEntry = last && last.remain > 0 ? last.path : undefined;
  if (!ended) damage ??= "The archive is cut short. Download it again.";
  parser.end();
  return { cutEntry, damage };
}
