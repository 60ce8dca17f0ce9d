import { causeOf } from "../run/errors";
import { openRunFolder } from "../run/open";
import type { Catalogue } from "../signatures/catalogue";
import { settleClocks, type SurveyedFile } from "./clocks";
import { MergedRun } from "./merge/mergedRun";
import type { RunIndex } from "./runIndex";
import { scanPart } from "./scan/scanPart";
import type { ScannedFile } from "./scannedFile";
import { surveyFile } from "./survey";

export interface IndexOptions {
  catalogue: Catalogue;
  cacheDir: string;
  /** The bundle of `scanWorker.ts`. Without it, files are scanned on the calling thread. */
  scanWorkerFile?: string;
  signal?: AbortSignal;
  onProgress?(doneBytes: number, totalBytes: number): void;
  /** Gets an index of the files scanned so far: first the metadata, build logs and reports, then ever more. */
  onPartial?(index: RunIndex): void;
}

/** Reads a folder, a file or an archive into an index. It throws only when there is nothing to read. */
export async function indexRun(path: string, options: IndexOptions): Promise<RunIndex> {
  const { catalogue, cacheDir, signal } = options;
  const { root, info, files, skipped } = await openRunFolder(path, cacheDir, signal);
  const surveyed: SurveyedFile[] = [];
  for (const file of files) {
    const survey = await surveyFile(root, file, cacheDir);
    if ("reason" in survey) skipped.push(survey);
    else surveyed.push({ file, survey });
  }
  const { clocks, notes } = settleClocks(info, surveyed);
  const scanned: ScannedFile[] = [];
  for (const { file, survey } of surveyed) {
    signal?.throwIfAborted();
    const clock = clocks.get(file);
    if (!clock) continue;
    try {
      const { summary, detail } = scanPart({ file, survey, clock, from: 0, to: survey.textSize }, catalogue);
      scanned.push({ file, survey, clock, parts: [{ linesBefore: 0, summary, read: (section) => detail[section] }] });
    } catch (error) {
      skipped.push({ file: file.path, reason: `Cannot be read: ${causeOf(error)}.` });
    }
  }
  if (scanned.length === 0) throw new Error(`Cannot open ${path}: it holds no logs that can be read.`);
  return new MergedRun({ info, catalogue, complete: true, files: scanned, skipped, notes });
}
