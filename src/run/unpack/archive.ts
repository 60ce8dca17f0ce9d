import { mkdir, stat } from "node:fs/promises";
import { Budget } from "./budget";
import { isTar, isZip } from "./encoding";
import { isGzip, readUnpacked } from "./gzip";
import { readHead } from "./head";
import { type Unpacked, unpackOnce } from "./store";
import { extractTar } from "./tar";
import { ArchiveWriter } from "./writer";
import { extractZip } from "./zip";

export const ARCHIVE_NAME = /\.(zip|tgz|tar|tar\.gz)$/i;

/** Goes by content, because Prow drops `.gz` from names and browsers unpack downloads without renaming them. */
export async function isArchive(file: string): Promise<boolean> {
  const { head, size } = readHead(file);
  // A download that failed leaves an empty file, which is to be reported and not read as an empty log.
  if (size === 0) return ARCHIVE_NAME.test(file);
  if (!isGzip(head)) return isZip(head) || isTar(head);
  const unpacked = await readUnpacked(file, () => undefined);
  await unpacked.chunks.return();
  return isTar(unpacked.head);
}

/** Unpacks a zip or tar archive into the cache, once. Only plain files are written, and only inside that folder. */
export function unpackArchive(archive: string, cacheDir: string, signal?: AbortSignal): Promise<Unpacked> {
  return unpackOnce(archive, "archive", cacheDir, async (folder) => {
    await mkdir(folder);
    const writer = new ArchiveWriter(folder, new Budget((await stat(archive)).size));
    const extract = isZip(readHead(archive).head) ? extractZip : extractTar;
    try {
      await extract(archive, writer, signal);
    } finally {
      writer.endFile();
    }
    return writer.skipped;
  });
}
