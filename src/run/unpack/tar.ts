import type { ReadEntry } from "tar";
import { readUnpacked } from "./gzip";
import type { ArchiveWriter } from "./writer";

const FILE_TYPES = new Set(["File", "OldFile", "ContiguousFile"]);
const MOST_PADDING_BYTES = 1024 ** 2;

/** Extracts a tar archive, gzipped or not. One that is cut short gives everything before the cut. */
export async function extractTar(archive: string, writer: ArchiveWriter, signal?: AbortSignal): Promise<void> {
  // Most runs are folders, so the archive libraries stay off the start-up path.
  const { Parser } = await import("tar");
  let damage: string | undefined;
  let ended = false;
  let last: ReadEntry | undefined;
  // The parser calls back from within `write`, so whatever the writer throws comes out of the loop below.
  const parser = new Parser({
    onReadEntry: (entry) => {
      last = entry;
      if (FILE_TYPES.has(entry.type)) writer.startFile(entry.path, entry.size, entry.mtime);
      else if (entry.type === "Link") writer.copy(entry.path, entry.linkpath ?? "");
      else if (entry.type !== "Directory") writer.skipLink(entry.path);
      if (FILE_TYPES.has(entry.type)) entry.on("data", (chunk) => writer.write(chunk));
      else entry.resume();
    },
    onwarn: () => (damage ??= "The archive is damaged. Some of its files may be missing."),
  });
  parser.on("eof", () => (ended = true));
  parser.on("ignoredEntry", (entry: ReadEntry) => writer.skip(entry.path, `A tar entry of type ${entry.type}.`));

  const { chunks } = await readUnpacked(archive, (reason) => (damage ??= reason));
  let padding = 0;
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    // Reading goes on a little past the last entry, because gzip's checksum comes after it.
    if (ended) padding += chunk.length;
    else parser.write(chunk);
    if (padding > MOST_PADDING_BYTES) break;
  }
  const cutEntry = last && last.remain > 0 ? last.path : undefined;
  if (cutEntry) writer.skip(cutEntry, "The archive ends inside this file. What comes before the cut was read.");
  if (!ended) damage ??= "The archive is cut short. Download it again.";
  parser.end();
  if (damage) writer.skip("", damage);
}
