import type { Catalogue } from "../../signatures/catalogue";
import type { PartDetail } from "../facts";
import { scanPart } from "../scan/scanPart";
import type { Part, ScannedFile } from "../scannedFile";
import { readSection } from "./pack";
import type { FileRecord, RunCache } from "./runCache";

export interface DetailSources {
  cache: RunCache;
  /** The packs that could not be written, by name. */
  unsavedPacks: ReadonlyMap<string, Uint8Array>;
  catalogue: Catalogue;
}

/** Presents a record as a file whose detail comes from the cache, or from a new scan if the cache has lost it. */
export function scannedFileOf({ file, survey, scan }: FileRecord, sources: DetailSources): ScannedFile | undefined {
  if (!scan) return undefined;
  const { clock } = scan;
  const { cache, unsavedPacks, catalogue } = sources;
  let lines = 0;
  const parts = scan.parts.map(({ from, to, summary, shelf }): Part => {
    let rescanned: PartDetail | undefined;
    const rescan = (): PartDetail => {
      cache.distrust();
      return scanPart({ file, survey, clock, from, to }, catalogue).detail;
    };
    lines += summary.lines;
    return {
      linesBefore: lines - summary.lines,
      summary,
      read: (section) =>
        readSection(unsavedPacks.get(shelf.pack) ?? cache.folder, shelf, section) ?? (rescanned ??= rescan())[section],
    };
  });
  return { file, survey, clock, parts };
}
