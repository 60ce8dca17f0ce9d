import { isUtf8 } from "node:buffer";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import type * as Yauzl from "yauzl";
import { causeOf, codeOf } from "../errors";
import type { ArchiveWriter } from "./writer";

const UNIX_TYPE_BITS = 0o170000;
const UNIX_LINK = 0o120000;

/** Extracts a zip archive. A damaged or encrypted entry costs only itself. */
export async function extractZip(archive: string, writer: ArchiveWriter, signal?: AbortSignal): Promise<void> {
  const yauzl = await import("yauzl");
  const zip = await openZip(yauzl, archive);
  try {
    for (let entry = await nextEntry(zip, writer); entry; entry = await nextEntry(zip, writer)) {
      const name = nameOf(yauzl, entry);
      if (/[\\/]$/.test(name)) continue;
      if (((entry.externalFileAttributes >>> 16) & UNIX_TYPE_BITS) === UNIX_LINK) writer.skipLink(name);
      else if (entry.isEncrypted()) writer.skip(name, "Protected by a password. Unpack the archive yourself.");
      else if (writer.startFile(name, entry.uncompressedSize, entry.getLastModDate({ timezone: "UTC" }))) {
        await copy(name, contentOf(zip, entry), writer, signal);
      }
    }
  } finally {
    zip.close();
  }
}

function openZip(yauzl: typeof Yauzl, archive: string): Promise<Yauzl.ZipFile> {
  return new Promise((resolve, reject) => {
    // Left to decode names, yauzl gives up on the whole archive at the first one that it dislikes.
    yauzl.open(archive, { lazyEntries: true, autoClose: false, decodeStrings: false }, (error, zip) => {
      if (error) reject(new Error("the zip archive is cut short or damaged. Download it again", { cause: error }));
      else resolve(zip);
    });
  });
}

function nextEntry(zip: Yauzl.ZipFile, writer: ArchiveWriter): Promise<Yauzl.Entry | null> {
  return new Promise((resolve) => {
    zip.removeAllListeners();
    zip.once("entry", resolve).once("end", () => resolve(null));
    zip.once("error", (error) => {
      writer.skip("", `The archive is damaged (${causeOf(error)}). Some of its files may be missing.`);
      resolve(null);
    });
    zip.readEntry();
  });
}

/** macOS writes names in UTF-8 without setting the flag that says so. */
function nameOf(yauzl: typeof Yauzl, entry: Yauzl.Entry): string {
  if (isUtf8(entry.fileNameRaw)) return entry.fileNameRaw.toString();
  return yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
}

async function* contentOf(zip: Yauzl.ZipFile, entry: Yauzl.Entry): AsyncGenerator<Buffer> {
  const stream = await promisify<Yauzl.Entry, Readable>(zip.openReadStream.bind(zip))(entry);
  yield* stream as AsyncIterable<Buffer>;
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
    if (signal?.aborted || codeOf(error) === "ENOSPC") throw error;
    to.skip(name, `Cannot be unpacked in full: ${causeOf(error)}.`);
  }
}
