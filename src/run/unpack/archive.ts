import { mkdir } from "node:fs/promises";
import { ARCHIVE_NAME } from "../../model/places";
import { Budget } from "./budget";
import { isGzip, isTar, isZip } from "./fileKind";
import { readUnpacked } from "./gzip";
import { readHead } from "./head";
import { type Unpacked, unpackOnce } from "./store";
import { Tally } from "./tally";
import { extractTar, measureTar } from "./tar";
import { ArchiveWriter } from "./writer";
import { extractZip, measureZip } from "./zip";

/** What the packed files of one run share. */
export interface Unpacking {
  cacheDir: string;
  budget: Budget;
  /** Each archive's copy, as last checked. */
  copies: Map<string, string>;
}

export function startUnpacking(cacheDir: string): Unpacking {
  return { cacheDir, budget: new Budget(), copies: new Map() };
}

/** Goes by content, because Prow drops `.gz` from names and browsers unpack downloads without renaming them. */
export async function isArchive(file: string, budget: Budget): Promise<boolean> {
  const { head, size } = readHead(file);
  // A download that failed leaves an empty file, which is to be reported and not read as an empty log.
  if (size === 0) return ARCHIVE_NAME.test(file);
  if (!isGzip(head)) return isZip(head) || isTar(head);
  const unpacked = await readUnpacked(file, () => undefined, budget);
  await unpacked.chunks.return();
  return isTar(unpacked.head);
}

/** Unpacks a zip or tar archive into the cache, once. Only plain files are written, and only inside that folder. */
export async function unpackArchive(
  archive: string,
  { cacheDir, budget, copies }: Unpacking,
  signal?: AbortSignal,
): Promise<Unpacked> {
  const unpacked = await unpackOnce(archive, "archive", cacheDir, async (folder) => {
    const { head, size } = readHead(archive);
    const [measure, extract] = isZip(head) ? [measureZip, extractZip] : [measureTar, extractTar];
    const tally = new Tally(size, budget.filesLeft);
    await measure(archive, tally, signal, budget);
    budget.spend(tally.bytes, tally.files);

    await mkdir(folder);
    const writer = new ArchiveWriter(folder);
    try {
      await extract(archive, writer, signal);
    } finally {
      writer.endFile();
    }
    return writer.skipped;
  });
  copies.set(archive, unpacked.path);
  return unpacked;
}
