import { availableParallelism } from "node:os";
import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { distinct, getOrAdd, sum } from "../model/collections";
import type { RunFile, Skipped } from "../model/run";
import type { RunFolder } from "../run/open";
import { scannedFileOf } from "./cache/cachedFile";
import { DEFAULT_CACHE_LIMIT_BYTES, pruneCache } from "./cache/prune";
import { type FileRecord, type PartRecord, RunCache } from "./cache/runCache";
import { settleClocks } from "./clocks";
import { SKIM_ABOVE_BYTES, type SkimRule } from "./depth";
import type { PartJob } from "./facts";
import type { IndexOptions } from "./indexRun";
import { kernelBeside } from "./kernel/kernel";
import { MergedRun } from "./merge/mergedRun";
import type { RunIndex } from "./runIndex";
import { Scanner } from "./scan/scanner";
import { isUpToDate, surveyFile } from "./survey";
import { batchesOf, costOf, inScanOrder, PART_BYTES, partsOf } from "./workers/plan";
import { ScanPool } from "./workers/pool";

/** Starting a worker takes about as long as scanning this much. */
const BYTES_PER_THREAD = 24 << 20;
/** More threads than this wait for the disk or for memory, and each costs some of its own. */
const MAX_THREADS = 6;
const UNPACKED_AT_ONCE = 4;

/** Brings what is known of a run's files up to date, scanning only those that the cache does not answer for. */
export class RunScan {
  readonly notes: string[] = [];
  readonly #run: RunFolder;
  readonly #options: IndexOptions;
  readonly #cache: RunCache;
  readonly #scanner: Scanner;
  readonly #pool: ScanPool;
  readonly #remembered: Map<string, FileRecord>;
  readonly #current = new Map<string, FileRecord | Skipped>();
  readonly #unsavedPacks = new Map<string, Uint8Array>();
  #clockNotes: string[] = [];
  #hasScanned = false;
  #hadRunaway = false;

  constructor(run: RunFolder, options: IndexOptions) {
    const { catalogue, cacheDir, scanWorkerFile, signal } = options;
    this.#run = run;
    this.#options = options;
    this.#cache = new RunCache(cacheDir, { root: run.root, catalogue: catalogue.fingerprint, scanWorkerFile });
    this.#remembered = new Map(this.#cache.load().map((record) => [record.file.path, record]));
    this.#scanner = new Scanner(catalogue, kernelBeside(scanWorkerFile));
    this.#pool = new ScanPool({
      scanner: this.#scanner,
      packFolder: this.#cache.folder,
      signal,
      onRunaway: ({ problem, id }) => {
        this.#hadRunaway = true;
        options.onRunaway?.(problem, id);
      },
    });
  }

  /** Whether the cache has nothing on the file as it is now. */
  isNew(file: RunFile): boolean {
    return !isDeepStrictEqual(this.#remembered.get(file.path)?.file, file);
  }

  get hasSkimmed(): boolean {
    return this.#records().some(({ scan }) => scan?.depth === "skim");
  }

  /** Calls `onBatch` as the scan goes, with the bytes of text done and to do. */
  async update(
    files: readonly RunFile[],
    skimRule: SkimRule,
    onBatch?: (doneBytes: number, totalBytes: number) => void,
  ): Promise<void> {
    // Workers start while the files are surveyed.
    this.#startWorkers(files.filter((file) => this.isNew(file)).map(({ size }) => size));
    const limit = pLimit(UNPACKED_AT_ONCE);
    await Promise.all(files.map((file) => limit(() => this.#survey(file))));

    const jobs = this.#jobs(skimRule);
    const sizes = jobs.map(({ from, to }) => to - from);
    const totalBytes = sum(sizes);
    const finished = new Map<string, PartRecord[]>();
    let doneBytes = 0;
    this.#startWorkers(sizes);
    const thisThread = this.#options.onPartial ? "stays free" : "helps";
    for await (const [batch, result] of this.#pool.scan(batchesOf(jobs), thisThread)) {
      batch.forEach((job, index) => {
        const part = result.parts[index] ?? "";
        if (typeof part !== "string" && result.unsavedPack) this.#unsavedPacks.set(part.shelf.pack, result.unsavedPack);
        const ofFile = getOrAdd(finished, job.file.path, () => []);
        this.#accept(job, part, ofFile);
        doneBytes += job.to - job.from;
      });
      onBatch?.(doneBytes, totalBytes);
    }
  }

  /** The files that are no longer as they were when they were surveyed. */
  changedFiles(): RunFile[] {
    return this.#records().flatMap(({ file, survey }) => (isUpToDate(survey) ? [] : [file]));
  }

  index(state: "partial" | "complete"): RunIndex {
    const scanner = this.#scanner;
    const complete = state === "complete";
    // A partial index must answer at once, and the workers are about to find what it lacks.
    const onPutOff = complete ? undefined : (path: string): void => this.#pool.hurry(path);
    const sources = { folder: this.#cache.folder, unsavedPacks: this.#unsavedPacks, scanner, onPutOff };
    const known = distinct(this.#run.files.map(({ path }) => this.#current.get(path)));
    return new MergedRun({
      info: this.#run.info,
      catalogue: scanner.catalogue,
      kernel: scanner.kernel,
      complete,
      files: distinct(this.#records().map((record) => scannedFileOf(record, sources))),
      skipped: [...this.#run.skipped, ...known.filter((item) => "reason" in item)],
      notes: [...this.#clockNotes, ...this.notes],
    });
  }

  /** Stops the workers, and remembers what was scanned, also when that is not all. */
  close(): void {
    this.#pool.close();
    // Facts found after a signature was stopped are not what this catalogue would find.
    const isIntact = this.#scanner.catalogue.intact && !this.#hadRunaway;
    if (!this.#hasScanned || !isIntact || this.#unsavedPacks.size > 0) return;
    const records = distinct(this.#run.files.map(({ path }) => this.#remembered.get(path)));
    this.#cache.save(records);
    const inUse = [this.#cache.folder, this.#run.root, ...records.map(({ survey }) => survey.textPath)];
    pruneCache(this.#options.cacheDir, this.#options.cacheLimitBytes ?? DEFAULT_CACHE_LIMIT_BYTES, inUse);
  }

  async #survey(file: RunFile): Promise<void> {
    this.#options.signal?.throwIfAborted();
    const known = this.isNew(file) ? undefined : this.#remembered.get(file.path);
    const survey = await surveyFile(this.#run.root, file, this.#options.cacheDir, known?.survey);
    if ("reason" in survey) {
      this.#current.set(file.path, survey);
      return;
    }
    const record = survey === known?.survey ? known : { file, survey, scan: null };
    this.#current.set(file.path, record);
    this.#remembered.set(file.path, record);
  }

  #jobs(skimRule: SkimRule): PartJob[] {
    const { partBytes = PART_BYTES, skimAboveBytes = SKIM_ABOVE_BYTES } = this.#options.tuning ?? {};
    const records = this.#records();
    const { clocks, notes } = settleClocks(this.#run.info, records);
    this.#clockNotes = notes;
    const logs = records.filter(({ survey }) => survey.content === "log" && !survey.mayHoldFailures);
    const sized = logs.map(({ file, survey }) => ({ file, bytes: survey.textSize }));
    const skimmed = skimRule(sized, skimAboveBytes);
    const jobs = records.flatMap((record) => {
      const { file, survey } = record;
      const clock = clocks.get(file);
      const depth = skimmed.has(file) ? "skim" : "full";
      if (!isDeepStrictEqual(record.scan?.clock, clock)) record.scan = null;
      if (!clock || record.scan?.depth === "full" || record.scan?.depth === depth) return [];
      return partsOf({ file, survey, clock, depth }, partBytes);
    });
    return inScanOrder(jobs);
  }

  #accept({ file, survey, clock, depth }: PartJob, part: PartRecord | string, finished: PartRecord[]): void {
    if (typeof part === "string") {
      this.#current.set(file.path, { file: file.path, reason: part });
      return;
    }
    finished.push(part);
    const record = this.#remembered.get(file.path);
    if (!record || sum(finished.map(({ from, to }) => to - from)) < survey.textSize) return;
    record.scan = { clock, depth, parts: finished.sort((a, b) => a.from - b.from) };
    this.#hasScanned = true;
  }

  #startWorkers(sizes: readonly number[]): void {
    const { scanWorkerFile, onPartial, tuning } = this.#options;
    const cost = sum(sizes.map(costOf));
    const threads = Math.min(
      Math.floor(cost / (tuning?.bytesPerThread ?? BYTES_PER_THREAD)),
      availableParallelism(),
      MAX_THREADS,
    );
    // A caller that takes partial indexes answers questions meanwhile. Any other scans too.
    if (scanWorkerFile !== undefined) this.#pool.start(scanWorkerFile, onPartial ? threads : threads - 1);
  }

  #records(): FileRecord[] {
    return this.#run.files.flatMap(({ path }) => {
      const item = this.#current.get(path);
      return item && !("reason" in item) ? [item] : [];
    });
  }
}
