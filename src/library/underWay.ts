import { resolve } from "node:path";

const downloads = new Set<{ folder: string; controller: AbortController; ended: Promise<unknown> }>();

/** Runs a download into a folder, with a signal that `stopDownloadsInto` aborts too. */
export async function downloadInto<Result>(
  folder: string,
  signal: AbortSignal | undefined,
  task: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const ended = task(signal ? AbortSignal.any([signal, controller.signal]) : controller.signal);
  const download = { folder: resolve(folder), controller, ended };
  downloads.add(download);
  try {
    return await ended;
  } finally {
    downloads.delete(download);
  }
}

/** Resolves once nothing in this process writes to the folder, so that it can be deleted. */
export async function stopDownloadsInto(folder: string): Promise<void> {
  const own = [...downloads].filter((download) => download.folder === resolve(folder));
  for (const { controller } of own) controller.abort();
  await Promise.allSettled(own.map(({ ended }) => ended));
}
