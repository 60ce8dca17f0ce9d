import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Clock } from "../../log/clock";
import type { RunFile } from "../../model/run";
import type { PartSummary, Survey } from "../facts";
import { digestOf } from "../hash";
import { PACK_EXTENSION, removeQuietly, type Shelf } from "./pack";

/** What is remembered of one file. It holds for as long as the file and its clock stay the same. */
export interface FileRecord {
  file: RunFile;
  survey: Survey;
  scan: { clock: Clock; parts: PartRecord[] } | null;
}

export interface PartRecord {
  from: number;
  to: number;
  summary: PartSummary;
  shelf: Shelf;
}

export const INDEX_FOLDER = "index";
/** For callers that scan without a bundle. A bundle's own digest changes with every change to the code. */
const FORMAT_VERSION = 1;
const MANIFEST = "manifest";
const CHECKSUM_BYTES = 4;
/** Another process may be scanning the same run, and not have listed its packs yet. */
const ORPHAN_AGE_MS = 3_600_000;

/** The cached facts of one run under one catalogue. No failure of the cache is an error: the files are scanned again. */
export class RunCache {
  readonly folder: string;

  constructor(cacheDir: string, key: { root: string; catalogue: string; scanWorkerFile: string | undefined }) {
    const code = key.scanWorkerFile === undefined ? null : codeDigest(key.scanWorkerFile);
    this.folder = join(
      cacheDir,
      INDEX_FOLDER,
      digestOf(JSON.stringify([FORMAT_VERSION, code, key.root, key.catalogue])),
    );
  }

  load(): FileRecord[] {
    try {
      const stored = readFileSync(join(this.folder, MANIFEST));
      const body = stored.subarray(CHECKSUM_BYTES);
      if (stored.readUInt32LE() !== crc32(body)) return [];
      this.#markUsed();
      return JSON.parse(body.toString()) as FileRecord[];
    } catch {
      return [];
    }
  }

  save(records: readonly FileRecord[]): void {
    const body = Buffer.from(JSON.stringify(records));
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(crc32(body));
    const draft = join(this.folder, `${MANIFEST}.${randomUUID()}`);
    try {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(draft, Buffer.concat([checksum, body]));
      renameSync(draft, join(this.folder, MANIFEST));
      this.#removeUnusedPacks(records);
    } catch {
      removeQuietly(draft);
    }
  }

  /** Has the next opening scan everything anew, rather than stumble over the same damage. */
  distrust(): void {
    removeQuietly(join(this.folder, MANIFEST));
  }

  #removeUnusedPacks(records: readonly FileRecord[]): void {
    const used = new Set(records.flatMap(({ scan }) => scan?.parts.map(({ shelf }) => shelf.pack) ?? []));
    for (const name of readdirSync(this.folder)) {
      if (!name.endsWith(PACK_EXTENSION) || used.has(name)) continue;
      const path = join(this.folder, name);
      if (Date.now() - statSync(path).mtimeMs > ORPHAN_AGE_MS) removeQuietly(path);
    }
  }

  #markUsed(): void {
    try {
      utimesSync(this.folder, new Date(), new Date());
    } catch {
      // A read-only cache is still good to read.
    }
  }
}

function codeDigest(file: string): string | null {
  try {
    return digestOf(readFileSync(file));
  } catch {
    return null;
  }
}
