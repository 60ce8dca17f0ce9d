import type { RunFile } from "../model/run";
import type { SignatureProblem } from "../model/signature";
import { openRunFolder } from "../run/open";
import type { Catalogue } from "../signatures/catalogue";
import type { RunIndex } from "./runIndex";
import { RunScan } from "./runScan";

export interface IndexOptions {
  catalogue: Catalogue;
  cacheDir: string;
  /** What the cache may hold before the runs that were used longest ago are dropped. 4 GiB by default. */
  cacheLimitBytes?: number;
  /** The bundle of `scanWorker.ts`. Without it, files are scanned on the calling thread. */
  scanWorkerFile?: string;
  /** How much of a long log one worker takes. It changes no answer. */
  partBytes?: number;
  signal?: AbortSignal;
  onProgress?(doneBytes: number, totalBytes: number): void;
  /**
   * Gets an index of the files scanned so far: first the metadata, build logs and reports, then ever more. With it, the
   * calling thread leaves a large run to the workers, and stays free for questions.
   */
  onPartial?(index: RunIndex): void;
  /** A worker's copy of the catalogue stopped one of the user's signatures. */
  onRunaway?(problem: SignatureProblem, id: string): void;
}

const MAX_REREADS = 2;
const FIRST_LOOK_FILE_BYTES = 32 << 20;
const SHORTEST_PARTIAL_PAUSE_MS = 500;
/** Merging partial indexes takes at most this share of the time. */
const PARTIAL_SHARE = 0.1;

/** Reads a folder, a file or an archive into an index. It throws only when cancelled or when there is nothing to read. */
export async function indexRun(path: string, options: IndexOptions): Promise<RunIndex> {
  const run = await openRunFolder(path, options.cacheDir, options.signal);
  const scan = new RunScan(run, options);
  try {
    await scanAll(scan, run.files, options);
    await rereadChanged(scan);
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

async function scanAll(
  scan: RunScan,
  files: readonly RunFile[],
  { onPartial, onProgress }: IndexOptions,
): Promise<void> {
  let partialDue = 0;
  const offerPartial = (): void => {
    const start = performance.now();
    if (!onPartial || start < partialDue) return;
    const index = scan.index("partial");
    partialDue = start + Math.max(SHORTEST_PARTIAL_PAUSE_MS, (performance.now() - start) / PARTIAL_SHARE);
    if (index.files.length > 0) onPartial(index);
  };
  if (onPartial && files.some((file) => !tellsWhatFailed(file) && scan.isNew(file))) {
    await scan.update(files.filter(tellsWhatFailed));
    offerPartial();
  }
  await scan.update(files, (doneBytes, totalBytes) => {
    onProgress?.(doneBytes, totalBytes);
    if (doneBytes < totalBytes) offerPartial();
  });
}

function tellsWhatFailed({ node, pod, component, path, size }: RunFile): boolean {
  if (component === "build-log") return true;
  return (
    node === null && pod === null && size <= FIRST_LOOK_FILE_BYTES && (!path.includes("/") || /\.xml$/i.test(path))
  );
}

async function rereadChanged(scan: RunScan): Promise<void> {
  let changed = scan.changedFiles();
  for (let round = 0; round < MAX_REREADS && changed.length > 0; round++) {
    await scan.update(changed);
    changed = scan.changedFiles();
  }
  for (const { path } of changed) scan.notes.push(`${path} is still being written, so its last lines may be missing.`);
}
