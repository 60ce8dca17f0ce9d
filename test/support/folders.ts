import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { Header, type HeaderData } from "tar";
import { ZipFile } from "yazl";

/** Contents by path, with `/`. */
export type Files = Record<string, string | Buffer>;

const BLOCK = 512;
const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), "prowlens_test_")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files, which is removed when the tests end. */
export function folderOf(files: Files = {}): string {
  const folder = mkdtempSync(path.join(scratch, "Folder"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

export function fileOf(name: string, content: string | Buffer): string {
  return path.join(folderOf({ [name]: content }), name);
}

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

export function zipOf(files: Files): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

/** `first` puts entries other than plain files, such as links, before them. */
export function tarOf(files: Files, first: HeaderData[] = []): Buffer {
  const entries = Object.entries(files).flatMap(([name, content]) => {
    const body = Buffer.from(content);
    return [headerOf({ path: name, type: "File", size: body.length }), body, Buffer.alloc(-body.length & (BLOCK - 1))];
  });
  return Buffer.concat([...first.map(headerOf), ...entries, Buffer.alloc(2 * BLOCK)]);
}

function headerOf(data: HeaderData): Buffer {
  const block = Buffer.alloc(BLOCK);
  new Header({ mode: 0o644, size: 0, mtime: new Date("2026-01-02T15:00:00Z"), ...data }).encode(block);
  return block;
}
