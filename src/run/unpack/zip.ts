import { isUtf8 } from "node:buffer";
import type * as Yauzl from "yauzl";
import { causeOf, isDiskFull } from "../errors";
import type { Tally } from "./tally";
import type { ArchiveWriter } from "./writer";

const UNIX_TYPE_BITS = 0o170000;
const UNIX_LINK = 0o120000;

/** Reads only the table of contents. */
export async function measureZip(archive: string, tally: Tally, signal?: AbortSignal): Promise<void> {
  for await (const { zip, entry, name } of entriesOf(archive, () => undefined)) {
    signal?.throwIfAborted();
    tally.requireRoomFor(zip.entryCount);
    tally.add(name, entry.uncompressedSize);
  }
}

/** Extracts a zip archive. A damaged or encrypted entry costs only itself. */
export async function extractZip(archive: string, writer: ArchiveWriter, signal?: AbortSignal): Promise<void> {
  const noteDamage = (error: unknown): void =>
    writer.skip("", `The archive is damaged (${causeOf(error)}). Some of its files may be missing.`);
  for await (const { zip, entry, name } of entriesOf(archive, noteDamage)) {
    signal?.throwIfAborted();
    if (/[\\/]$/.test(name)) continue;
    if (((entry.externalFileAttributes >>> 16) & UNIX_TYPE_BITS) === UNIX_LINK) writer.skipLink(name);
    else if (entry.isEncrypted()) writer.skip(name, "Protected by a password. Unpack the archive yourself.");
    else if (writer.startFile(name, entry.getLastModDate({ timezone: "UTC" })))
      await copy(name, contentOf(zip, entry), writer, signal);
  }
}

async function* entriesOf(
  archive: string,
  onDamage: (error: unknown) => void,
): AsyncGenerator<{ zip: Yauzl.ZipFile; entry: Yauzl.Entry; name: string }> {
  const yauzl = await import("yauzl");
  // Left to decode names, yauzl gives up on the whole archive at the first one that it dislikes.
  const zip = await yauzl.openPromise(archive, { autoClose: false, decodeStrings: false }).catch((error: unknown) => {
    throw new Error("the zip archive is cut short or damaged. Download it again", { cause: error });
  });
  try {
    for await (const entry of zip.eachEntry()) yield { zip, entry, name: nameOf(yauzl, entry) };
  } catch (error) {
    onDamage(error);
  } finally {
    zip.close();
  }
}

/** macOS writes names in UTF-8 without setting the flag that says so. */
function nameOf(yauzl: typeof Yauzl, entry: Yauzl.Entry): string {
  if (isUtf8(entry.fileNameRaw)) return entry.fileNameRaw.toString();
  return yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
}

async function* contentOf(zip: Yauzl.ZipFile, entry: Yauzl.Entry): AsyncGenerator<Buffer> {
  yield* (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>;
}

async function copy(
  name: string,
  content: AsyncIterable<Buffer>,
  to: ArchiveWriter,
  signal?: AbortSignal,
): Promise<void> {
  try {
    for await (const chunk of content) {
      signal?.throwIfAborted();
      to.write(chunk);
    }
  } catch (error) {
    if (signal?.aborted || isDiskFull(error)) throw error;
    to.skip(name, `Cannot be unpacked in full: ${causeOf(error)}.`);
  }
}
