import type { RunFile } from "../model/run";
import { openRunFolder } from "../run/open";
import type { IndexOptions } from "./options";
import type { RunIndex } from "./runIndex";
import { RunScan } from "./runScan";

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
    const { onPartial, onProgress } = options;
    if (onPartial) await scanInStages(scan, run.files, onPartial, onProgress);
    else await scan.update(run.files, onProgress);
    await rereadChanged(scan, onProgress);
  } finally {
    scan.save();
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
    await scan.update(files.filter(tellsWhatFailed));
    offerPartial();
  }
  await scan.update(files, onBatch);
}

function tellsWhatFailed({ node, pod, component, path, size }: RunFile): boolean {
  if (component === "build-log") return true;
  return (
    node === null && pod === null && size <= FIRST_LOOK_FILE_BYTES && (!path.includes("/") || /\.xml$/i.test(path))
  );
}

async function rereadChanged(scan: RunScan, onProgress: IndexOptions["onProgress"]): Promise<void> {
  let changed = scan.changedFiles();
  for (let round = 0; round < MAX_REREADS && changed.length > 0; round++) {
    await scan.update(changed, onProgress);
    changed = scan.changedFiles();
  }
  for (const { path } of changed) scan.notes.push(`${path} is still being written, so its last lines may be missing.`);
}
