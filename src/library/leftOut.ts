import { FetchError } from "../model/fetchError";
import type { FetchOptions, LeftOutFile } from "../model/library";
import { mapInParallel } from "../prow/parallel";
import { explainDiskError } from "./disk";
import { openRunFolder } from "./fetchRun";
import type { Services } from "./services";
import { Transfer } from "./transfer";
import { downloadInto } from "./underWay";

type Options = Pick<FetchOptions, "signal" | "onProgress">;

/** The disk says what is absent, so the answer holds after a cancelled fetch or one in another window. */
export async function leftOutOf(services: Services, root: string): Promise<LeftOutFile[]> {
  const listed = await services.store.listing(root);
  if (listed.length === 0) return [];
  const folder = await openRunFolder(services, root);
  const present = await mapInParallel(listed, (file) => folder.has(file.path).catch(() => false));
  return listed.filter((_, index) => !present[index]).map(({ path, size }) => ({ path, size }));
}

/** Downloads some of a stored run's files. */
export function fetchLeftOut(services: Services, root: string, paths: string[], options: Options): Promise<void> {
  return downloadInto(root, options.signal, (signal) => fetchFiles(services, root, paths, { ...options, signal }));
}

async function fetchFiles(services: Services, root: string, paths: string[], options: Options): Promise<void> {
  const { storage, store } = services;
  const listed = new Map((await store.listing(root)).map((file) => [file.path, file]));
  const wanted = paths.map((path) => {
    const file = listed.get(path);
    if (file === undefined) throw new FetchError("not-found", `The run has no file ${path}. Fetch the run again.`);
    return file;
  });
  const transfer = new Transfer(storage, await openRunFolder(services, root), options);
  try {
    const files = await mapInParallel(wanted, async (file) => {
      const object = await storage.describe(file.bucket, file.name, transfer.signal);
      if (object) return { path: file.path, size: object.size, object };
      throw new FetchError("not-found", `${file.path} is no longer in the bucket. The run has probably expired.`);
    });
    await transfer.take(files);
    await transfer.finish();
  } catch (error) {
    throw explainDiskError(error, root);
  } finally {
    services.changed();
  }
  const [skipped] = transfer.skipped;
  if (skipped) throw new FetchError("disk", `${skipped.file} was not stored: ${skipped.reason}.`);
}
