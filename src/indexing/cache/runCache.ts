import { readFileSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import type { Clock } from "../../log/clock";
import { CACHE_FOLDERS } from "../../model/cache";
import type { RunFile } from "../../model/run";
import type { Frame, PartSummary, Survey, Verdicts } from "../facts";
import { digestOf } from "../hash";
import { readChecked, removeQuietly, writeChecked } from "./checkedFile";
import { childrenOf, statOf } from "./listing";
import type { Shelf } from "./pack";

/** What is remembered of one file. It holds for as long as the file and its clock stay the same. */
export interface FileRecord {
  file: RunFile;
  survey: Survey;
  scan: { clock: Clock; parts: PartRecord[]; verdicts: Verdicts | null } | null;
}

export interface PartRecord {
  from: number;
  to: number;
  frame?: Frame;
  summary: PartSummary;
  shelf: Shelf;
}

/** For callers that scan without a bundle. A bundle's own digest changes with every change to the code. */
const FORMAT_VERSION = 2;
const MANIFEST = "manifest";
/** Another process may be scanning the same run, and not have listed its packs yet. */
const ORPHAN_AGE_MS = 3_600_000;

/** The cached facts of one run under one catalogue. When the cache fails, the files are scanned again. */
export class RunCache {
  readonly folder: string;

  constructor(cacheDir: string, key: { root: string; catalogue: string; codeFiles: readonly string[] }) {
    const code = key.codeFiles.map(codeDigest);
    this.folder = join(
      cacheDir,
      CACHE_FOLDERS.index,
      digestOf(JSON.stringify([FORMAT_VERSION, code, key.root, key.catalogue])),
    );
  }

  load(): FileRecord[] {
    this.#markUsed();
    return (readChecked(join(this.folder, MANIFEST)) as FileRecord[] | undefined) ?? [];
  }

  save(records: readonly FileRecord[]): void {
    if (!writeChecked(join(this.folder, MANIFEST), records)) return;
    const used = new Set(records.flatMap(({ scan }) => scan?.parts.map(({ shelf }) => shelf.pack) ?? []));
    for (const path of childrenOf(this.folder)) {
      if (!used.has(basename(path)) && Date.now() - (statOf(path)?.mtimeMs ?? 0) > ORPHAN_AGE_MS) removeQuietly(path);
    }
  }

  /** Undefined when the answer is not kept. */
  recall(key: string): unknown {
    return readChecked(this.#answerFile(key));
  }

  /** Answers are dropped with the packs that are no longer used. */
  remember(key: string, answer: unknown): void {
    writeChecked(this.#answerFile(key), answer);
  }

  #answerFile(key: string): string {
    return join(this.folder, `${digestOf(key)}.answer`);
  }

  #markUsed(): void {
    try {
      utimesSync(this.folder, new Date(), new Date());
    } catch {
      // A read-only cache is still good to read.
    }
  }
}

export function codeDigest(file: string): string | null {
  try {
    return digestOf(readFileSync(file));
  } catch {
    return null;
  }
}
