import type { RunFile } from "../model/run";
import type { SignatureProblem } from "../model/signature";
import { openRunFolder } from "../run/open";
import type { Catalogue } from "../signatures/catalogue";
import { largeLogs, noLogs, type SkimRule, workerLogs } from "./depth";
import type { RunIndex } from "./runIndex";
import { RunScan } from "./runScan";

export interface IndexOptions {
  catalogue: Catalogue;
  cacheDir: string;
  /** What the cache may hold before the runs that were used longest ago are dropped. 4 GiB by default. */
  cacheLimitBytes?: number;
  /** The bundle of `scanWorker.ts`. Without it, files are scanned on the calling thread. */
  scanWorkerFile?: string;
  /** Thresholds that change no answer, so that tests can take a small run down the paths of a large one. */
  tuning?: { partBytes?: number; skimAboveBytes?: number; bytesPerThread?: number };
  /** Skims nothing, for a question that needs every node. A file that is scanned late has only one core. */
  readsAll?: boolean;
  signal?: AbortSignal;
  onProgress?(doneBytes: number, totalBytes: number): void;
  /**
   * For a run that stays open. It gets an index of the files scanned so far: first the metadata, build logs and
   * reports, then ever more. The calling thread stays free for questions, and every file is scanned in full.
   * Without it, the workers' logs of a large run are only skimmed, and scanned in full when a question needs them.
   */
  onPartial?(index: RunIndex): void;
  /** A worker's copy of the catalogue stopped one of the user's signatures. */
  onRunaway?(problem: SignatureProblem, id: string): void;
}

const MAX_REREADS = 2;
const FIRST_LOOK_FILE_BYTES = 32 << 20;
/** Each partial index has every question answered anew, so the pause before the next one doubles. */
const FIRST_PARTIAL_PAUSE_MS = 500;
const LONGEST_PARTIAL_PAUSE_MS = 8000;

/** Reads a folder, a file or an archive into an index. It throws only when cancelled, or with nothing to read. */
export async function indexRun(path: string, options: IndexOptions): Promise<RunIndex> {
  const run = await openRunFolder(path, options.cacheDir, options.signal);
  const scan = new RunScan(run, options);
  try {
    const { onPartial, onProgress, readsAll } = options;
    const skimRule = onPartial || readsAll ? noLogs : workerLogs;
    if (onPartial) await scanInStages(scan, run.files, onPartial, onProgress);
    else await scan.update(run.files, skimRule, onProgress);
    await rereadChanged(scan, skimRule, onProgress);
  } finally {
    scan.close();
  }
  const index = scan.index("complete");
  if (index.files.length > 0) return index;
  const [first] = index.skipped;
  throw new Error(
    `Cannot open ${path}: it holds no logs that can be read${first ? ` (${first.file}: ${first.reason})` : ""}.`,
  );
}

async function scanInStages(
  scan: RunScan,
  files: readonly RunFile[],
  onPartial: (index: RunIndex) => void,
  onProgress: IndexOptions["onProgress"],
): Promise<void> {
  let pauseMs = FIRST_PARTIAL_PAUSE_MS;
  let due = performance.now() + pauseMs;
  const offerPartial = (): void => {
    const index = scan.index("partial");
    if (index.files.length > 0) onPartial(index);
    due = performance.now() + pauseMs;
  };
  const onBatch = (doneBytes: number, totalBytes: number): void => {
    onProgress?.(doneBytes, totalBytes);
    if (doneBytes === totalBytes || performance.now() < due) return;
    pauseMs = Math.min(pauseMs * 2, LONGEST_PARTIAL_PAUSE_MS);
    offerPartial();
  };

  if (files.some((file) => !tellsWhatFailed(file) && scan.isNew(file))) {
    await scan.update(files.filter(tellsWhatFailed), largeLogs);
    offerPartial();
  }
  await scan.update(files, largeLogs, onBatch);
  if (!scan.hasSkimmed) return;
  offerPartial();
  await scan.update([], noLogs, onBatch);
}

function tellsWhatFailed({ node, pod, component, path, size }: RunFile): boolean {
  if (component === "build-log") return true;
  return (
    node === null && pod === null && size <= FIRST_LOOK_FILE_BYTES && (!path.includes("/") || /\.xml$/i.test(path))
  );
}

async function rereadChanged(scan: RunScan, skimRule: SkimRule, onProgress: IndexOptions["onProgress"]): Promise<void> {
  let changed = scan.changedFiles();
  for (let round = 0; round < MAX_REREADS && changed.length > 0; round++) {
    await scan.update(changed, skimRule, onProgress);
    changed = scan.changedFiles();
  }
  for (const { path } of changed) scan.notes.push(`${path} is still being written, so its last lines may be missing.`);
}
