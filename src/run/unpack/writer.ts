import { closeSync, copyFileSync, futimesSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Skipped } from "../../model/run";
import { causeOf, codeOf, isDiskFull } from "../errors";
import { LIMITS } from "../limits";

/** Writes an archive's entries, one at a time. It makes no links, so no later entry can be led out of the folder. */
export class ArchiveWriter {
  readonly skipped: Skipped[] = [];
  readonly #folder: string;
  #current: { descriptor: number; modified: Date | undefined } | null = null;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Returns false for an entry that is skipped. The archive readers hold each entry to the size that it declares. */
  startFile(name: string, modified: Date | undefined): boolean {
    this.endFile();
    return this.#create(name, (target) => (this.#current = { descriptor: openSync(target, "w"), modified }));
  }

  write(chunk: Buffer): void {
    if (this.#current) writeFileSync(this.#current.descriptor, chunk);
  }

  endFile(): void {
    if (!this.#current) return;
    const { descriptor, modified } = this.#current;
    this.#current = null;
    // A log without years is dated by its file.
    if (modified && modified.getTime() > 0) futimesSync(descriptor, modified, modified);
    closeSync(descriptor);
  }

  /** A hard link: a second name for an earlier entry. */
  copy(name: string, original: string): void {
    this.endFile();
    this.#create(name, (target) => copyFileSync(this.#locate(original), target));
  }

  skip(name: string, reason: string): void {
    this.skipped.push({ file: segmentsOf(name).join("/"), reason });
  }

  skipLink(name: string): void {
    this.skip(name, "A link or a device. In an archive, only plain files are read.");
  }

  #create(name: string, make: (target: string) => void): boolean {
    try {
      const target = this.#locate(name);
      mkdirSync(path.dirname(target), { recursive: true });
      make(target);
      return true;
    } catch (error) {
      if (isDiskFull(error)) throw error;
      this.skip(
        name,
        `Cannot be unpacked: ${codeOf(error) === "EEXIST" ? "a file has its folder's name" : causeOf(error)}.`,
      );
      return false;
    }
  }

  #locate(name: string): string {
    const segments = segmentsOf(name);
    if (segments.includes("..")) throw new Error("its name leads out of the archive");
    if (segments.length === 0 || name.includes("\0")) throw new Error("its name is not valid");
    if (segments.length > LIMITS.folderDepth)
      throw new Error(`folders are nested more than ${LIMITS.folderDepth} deep`);
    return path.join(this.#folder, ...(process.platform === "win32" ? segments.map(windowsName) : segments));
  }
}

/** Windows' own archiver separates folders with backslashes. */
export function segmentsOf(name: string): string[] {
  return name.split(/[\\/]/).filter((segment) => segment !== "" && segment !== ".");
}

function windowsName(name: string): string {
  return name.replace(/[<>:"|?*\p{Cc}]|[. ]$/gu, "_").replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_");
}
