import { mkdir, readdir, rm, utimes } from "node:fs/promises";
import { join } from "node:path";
import { sum } from "es-toolkit";
import { sizeOnDisk } from "../../engine/diskUse";
import { FetchError } from "../../model/fetchError";
import type { FetchOptions } from "../../model/library";
import type { RunRef } from "../../model/remote";
import { missingRun } from "../../prow/missingRun";
import { explainDiskError, orIfAbsent, statIfPresent } from "../disk";
import { takeFailureFirst } from "../failureFirst";
import { Ledger } from "../ledger";
import { showsFailure } from "../priority";
import { RunFolder } from "../runFolder";
import { RunListing } from "../runListing";
import type { Services } from "../services";
import { Transfer } from "../transfer";

const KEPT = { bytes: 2 * 2 ** 30, ageMs: 7 * 86_400_000 };
/** Another window may still be reading a copy that was used this recently. */
const IN_USE_MS = 10 * 60_000;

/** A run on disk, for as long as a question needs it. */
export interface Copy {
  folder: string;
  /** Where its index goes. Undefined for one of the user's own runs, whose index is in the usual cache. */
  cacheDir: string | undefined;
  /** How many files the budget left out. */
  leftOut: number;
}

interface CopyOptions extends Pick<FetchOptions, "signal"> {
  budgetBytes: number;
  triage(copy: Omit<Copy, "leftOut">, signal: AbortSignal): ReturnType<NonNullable<FetchOptions["triage"]>>;
  onBytes(bytes: number): void;
}

/** Fetches a run failure first into `place`, without making it one of the user's runs. */
export async function copyRun(services: Services, run: RunRef, place: string, options: CopyOptions): Promise<Copy> {
  const { storage } = services;
  const copy = { folder: join(place, "run"), cacheDir: join(place, "index") };
  try {
    await mkdir(copy.folder, { recursive: true });
    await utimes(place, new Date(), new Date());
    const folder = new RunFolder(copy.folder, await Ledger.read(join(place, "ledger")));
    const transfer = new Transfer(storage, folder, { signal: options.signal });
    let leftOut = 0;
    try {
      const listing = new RunListing(storage, run, transfer.signal);
      const own = await listing.everything();
      if (own.length === 0) throw missingRun(run);
      const files = [...own, ...(await listing.linkedFrom(own, services.instances()))];
      const failureTaken = transfer.take(files.filter(({ path }) => showsFailure(path)));
      const fitsWhole = sum(files.map(({ size }) => size)) <= options.budgetBytes;
      // Nobody is waiting for the first files, so their order matters only when some must be left out.
      if (fitsWhole) await transfer.take(files);
      else {
        await failureTaken;
        const choice = { files, folder, transfer, budgetBytes: options.budgetBytes };
        await takeFailureFirst(choice, (_, signal) => options.triage(copy, signal));
      }
      leftOut = files.filter((file) => !transfer.has(file)).length;
    } catch (error) {
      transfer.stop(error);
    }
    await transfer.finish().finally(() => options.onBytes(transfer.downloadedBytes));
    await folder.partials.clear();
    const [skipped] = transfer.skipped;
    if (skipped && transfer.totals.files === 0)
      throw new FetchError("not-found", `${skipped.file}: ${skipped.reason}.`);
    return { ...copy, leftOut: leftOut + transfer.skipped.length };
  } catch (error) {
    throw explainDiskError(error, place);
  }
}

/** Deletes the kept copies that are old, and the least recently used until the rest fit. */
export async function pruneCopies(folder: string): Promise<void> {
  const places = (await orIfAbsent(readdir(folder), [])).map((name) => join(folder, name));
  const copies = await Promise.all(
    places.map(async (place) => ({ place, ageMs: Date.now() - ((await statIfPresent(place))?.mtimeMs ?? 0) })),
  );
  let bytes = 0;
  for (const { place, ageMs } of copies.sort((a, b) => a.ageMs - b.ageMs)) {
    bytes += await sizeOnDisk(place);
    const isSpare = ageMs > KEPT.ageMs || (bytes > KEPT.bytes && ageMs > IN_USE_MS);
    if (isSpare) await rm(place, { recursive: true, force: true });
  }
}
