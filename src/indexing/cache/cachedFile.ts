import { join } from "node:path";
import type { PartDetail, PartJob } from "../facts";
import type { Scanner } from "../scan/scanner";
import { scanPart } from "../scan/scanPart";
import type { Part, ScannedFile } from "../scannedFile";
import { readChecked, writeChecked } from "./checkedFile";
import { readSection, type Shelf } from "./pack";
import type { FileRecord } from "./runCache";

interface DetailSources {
  folder: string;
  /** The packs that could not be written, by name. */
  unsavedPacks: ReadonlyMap<string, Uint8Array>;
  scanner: Scanner;
  /** When set, a skimmed part has no bursts and no ties yet, and this hears of each file that a question missed. */
  onPutOff: ((path: string) => void) | undefined;
}

const SECTIONS = ["blocks", "bursts", "ties", "objects"] as const;

/** Presents a record as a file whose detail comes from the cache, or from a scan if the cache does not have it. */
export function scannedFileOf({ file, survey, scan }: FileRecord, sources: DetailSources): ScannedFile | undefined {
  if (!scan) return undefined;
  const { clock, depth } = scan;
  let lines = 0;
  const parts = scan.parts.map(({ from, to, summary, shelf }): Part => {
    const read = detailReader({ file, survey, clock, from, to, depth: "full" }, shelf, sources);
    const onPutOff = depth === "skim" ? sources.onPutOff : undefined;
    lines += summary.lines;
    return {
      linesBefore: lines - summary.lines,
      summary,
      read: (section) => {
        if (!onPutOff || section === "blocks") return read(section);
        onPutOff(file.path);
        return [];
      },
    };
  });
  return { file, survey, clock, parts };
}

/** What a late scan finds goes into files beside the pack, so that the manifest need not be written again. */
function detailReader(job: PartJob, shelf: Shelf, { folder, unsavedPacks, scanner }: DetailSources): Part["read"] {
  const lateFile = (section: string): string => join(folder, `${shelf.pack}.${shelf.slot}.${section}`);
  let unsaved: PartDetail | undefined;
  return <Section extends keyof PartDetail>(section: Section): PartDetail[Section] => {
    const stored =
      unsaved?.[section] ??
      readSection(unsavedPacks.get(shelf.pack) ?? folder, shelf, section) ??
      (readChecked(lateFile(section)) as PartDetail[Section] | undefined);
    if (stored) return stored;
    const { detail } = scanPart(job, scanner);
    const isSaved = scanner.catalogue.intact && SECTIONS.every((name) => writeChecked(lateFile(name), detail[name]));
    if (!isSaved) unsaved = detail;
    return detail[section];
  };
}
