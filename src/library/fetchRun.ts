import { mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { groupBy } from "../model/collections";
import { FetchError } from "../model/fetchError";
import { formatCount } from "../model/format";
import type { FetchOptions, FetchResult } from "../model/library";
import type { RunRef, RunSummary } from "../model/remote";
import type { Skipped } from "../model/run";
import { missingRun } from "../prow/missingRun";
import { summarise } from "../prow/summary";
import { explainDiskError, readIfPresent, removeEmptyFolders } from "./disk";
import { type Choice, takeFailureFirst } from "./failureFirst";
import { Ledger } from "./ledger";
import { showsFailure } from "./priority";
import { RunFolder } from "./runFolder";
import { type RemoteFile, RunListing } from "./runListing";
import type { Services } from "./services";
import { Transfer } from "./transfer";
import { downloadInto } from "./underWay";

const DEFAULT_BUDGET_BYTES = 500 << 20;
/** Listing a scale run takes many requests, and the build log does not wait for them. */
const LISTING_WAIT_MS = 700;
/** No job runs for two days. */
const SURELY_LOST_MS = 2 * 86_400_000;

/** Decides what to download besides the files that show the failure. */
type Chooser = (choice: Choice) => Promise<void>;

/** Brings a run into its folder, or brings the folder up to date. */
export async function fetchRun(
  services: Services,
  run: RunRef,
  options: FetchOptions,
  choose: Chooser = (choice) => takeFailureFirst(choice, options.triage),
): Promise<FetchResult> {
  const root = options.out === undefined ? services.store.folderFor(run) : resolve(options.out);
  return downloadInto(root, options.signal, async (signal) => {
    try {
      const folder = await folderFor(services, run, root);
      return await new RunFetch(services, run, folder, { ...options, signal }).perform(choose);
    } catch (error) {
      throw signal.aborted ? signal.reason : explainDiskError(error, root);
    }
  });
}

export async function openRunFolder({ store }: Services, root: string): Promise<RunFolder> {
  return new RunFolder(root, await Ledger.read(await store.ledgerFile(root)));
}

async function folderFor(services: Services, run: RunRef, root: string): Promise<RunFolder> {
  const held = (await services.store.run(root))?.summary?.run;
  if (held !== undefined && (held.job !== run.job || held.id !== run.id)) {
    if (await (await openRunFolder(services, root)).holdsFetchedFiles()) {
      throw new FetchError("disk", `${root} already holds run ${held.id} of ${held.job}. Choose another folder.`);
    }
    await services.store.forgetRun(root);
  }
  return openRunFolder(services, root);
}

class RunFetch {
  readonly #transfer: Transfer;
  readonly #listing: RunListing;
  /** The topmost folder that this fetch had to make. */
  #madeFolder: string | undefined;
  #isRecorded = false;

  constructor(
    private readonly services: Services,
    private readonly run: RunRef,
    private readonly folder: RunFolder,
    private readonly options: FetchOptions,
  ) {
    this.#transfer = new Transfer(services.storage, folder, options);
    this.#listing = new RunListing(services.storage, run, this.#transfer.signal);
  }

  async perform(choose: Chooser): Promise<FetchResult> {
    const [transfer, { folder, options }] = [this.#transfer, this];
    let files: RemoteFile[] = [];
    try {
      files = await this.#takeFailure();
      // What an earlier fetch or a click brought is kept up to date, whatever the budget.
      const present = await Promise.all(files.map((file) => folder.has(file.path)));
      void transfer.take(files.filter((_, index) => present[index]));
      const budgetBytes = options.budgetBytes ?? this.services.settings().budgetBytes ?? DEFAULT_BUDGET_BYTES;
      await choose({ files, folder, transfer, budgetBytes: options.all ? Infinity : budgetBytes });
    } catch (error) {
      transfer.stop(error);
    }
    await transfer.finish().catch(async (error: unknown) => {
      // The first error is the one to report, even if tidying up fails too.
      await this.#forgetIfEmpty().catch(() => undefined);
      throw error;
    });
    await folder.partials.clear();
    const summary = await this.#record({ complete: true });
    return {
      folder: folder.root,
      summary,
      ...transfer.totals,
      leftOut: files.filter((file) => !transfer.has(file)).map(({ path, size }) => ({ path, size })),
      skipped: transfer.skipped,
      warnings: [...stateWarnings(summary), ...this.#listing.warnings, ...this.#linkWarnings(files)],
    };
  }

  /** Downloads what shows the failure, says that it can be opened, and returns all the files of the run. */
  async #takeFailure(): Promise<RemoteFile[]> {
    const transfer = this.#transfer;
    const isUrgent = (file: RemoteFile): boolean => showsFailure(file.path) || this.#isLinked(file);
    const listed = this.#listing.everything();
    listed.catch((error: unknown) => transfer.stop(error));
    const top = await this.#listing.topLevel();
    if (top.length === 0 && (await listed).length === 0) throw missingRun(this.run);

    this.#madeFolder = await mkdir(this.folder.root, { recursive: true });
    // A run that was whole stays usable offline, even if this fetch fails to bring it up to date.
    const complete = !this.#madeFolder && (await this.services.store.run(this.folder.root))?.complete === true;
    await this.#record({ complete });
    const topTaken = transfer.take(top.filter(isUrgent));
    const patience = this.options.file ? [] : [sleep(LISTING_WAIT_MS, top, { ref: false })];
    const known = await Promise.race([listed, ...patience]);
    await Promise.all([topTaken, transfer.take(known.filter(isUrgent))]);
    transfer.signal.throwIfAborted();
    await this.#record({ complete });
    const linked = known.find((file) => this.#isLinked(file));
    this.options.onOpenable?.({ folder: this.folder.root, file: linked?.path ?? null });

    const own = await listed;
    const files = [...own, ...(await this.#listing.linkedFrom(own, this.services.instances()))];
    const listing = files.map(({ path, size, object: { bucket, name } }) => ({ path, size, bucket, name }));
    await this.services.store.saveListing(this.folder.root, listing);
    await transfer.take(files.filter(isUrgent));
    void transfer.take(this.#inLinkedFolder(files));
    return files;
  }

  #isLinked({ object }: RemoteFile): boolean {
    return Boolean(this.options.file) && object.name === `${this.run.path}/${this.options.file}`;
  }

  /** A link to `artifacts/` as a whole says nothing of what matters. */
  #inLinkedFolder(files: RemoteFile[]): RemoteFile[] {
    const { file } = this.options;
    return file?.includes("/") ? files.filter(({ object }) => object.name.startsWith(`${this.run.path}/${file}/`)) : [];
  }

  #linkWarnings(files: RemoteFile[]): string[] {
    const { file } = this.options;
    const exists = files.some(({ object }) => `${object.name}/`.startsWith(`${this.run.path}/${file}/`));
    return !file || exists ? [] : [`The run has no file ${JSON.stringify(file)}, which the link names.`];
  }

  async #record({ complete }: { complete: boolean }): Promise<RunSummary> {
    const { root } = this.folder;
    if (this.#isRecorded && (await this.services.store.run(root)) === null) {
      // Another window has deleted the run, and with it files that this fetch counts as there.
      await this.folder.deleteFetchedFiles();
      await this.services.store.forgetRun(root);
      throw new FetchError("store", `Run ${this.run.id} was deleted while it was being fetched.`);
    }
    this.#isRecorded = true;
    const summary = await summarise(this.run, (file) => readIfPresent(join(root, file)).catch(() => null));
    await this.services.store.saveRun({ folder: root, summary, complete, storedAt: Date.now() });
    this.services.changed();
    return summary;
  }

  /** A fetch that brought nothing leaves no run behind. */
  async #forgetIfEmpty(): Promise<void> {
    const { folder } = this;
    const record = await this.services.store.run(folder.root);
    if (record?.complete || this.#transfer.totals.files > 0) return;
    if ((await folder.holdsFetchedFiles()) || (await folder.partials.exist())) return;
    if (this.#madeFolder) await removeEmptyFolders(folder.root, this.#madeFolder);
    if (record === null) return;
    await this.services.store.forgetRun(folder.root);
    this.services.changed();
  }
}

/** One warning for each reason, since in the editor each is a notification. */
export function skippedWarnings(skipped: Skipped[]): string[] {
  return [...groupBy(skipped, ({ reason }) => reason)].map(([reason, [first, ...others]]) => {
    const more = others.length === 0 ? "" : ` and ${formatCount(others.length, "other file")}`;
    return `Skipped ${first?.file}${more}: ${reason}.`;
  });
}

function stateWarnings({ state, started }: RunSummary): string[] {
  if (state !== "running") return [];
  return started !== null && Date.now() - started > SURELY_LOST_MS
    ? ["This run is marked as still running after days, so its pod was probably lost. Look for a later run."]
    : ["This run is still running. Prow uploads its build log and artifacts at the end, so fetch it again then."];
}
