import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { sum, zip } from "es-toolkit";
import { distinct, getOrAdd } from "../model/collections";
import type { RunFile, Skipped } from "../model/run";
import type { RunFolder } from "../run/open";
import { DEFAULT_CACHE_LIMIT_BYTES, pruneCache } from "./cache/prune";
import { codeDigest, type FileRecord, RunCache } from "./cache/runCache";
import { settleClocks } from "./clocks";
import type { Survey } from "./facts";
import { MergedRun } from "./merge/mergedRun";
import type { IndexOptions } from "./options";
import type { RunIndex } from "./runIndex";
import { scannedFileOf } from "./scannedFile";
import { isUpToDate, type OpenedFile, openToSurvey } from "./survey";
import { inScanOrder, jobsOf, PART_BYTES } from "./workers/plan";
import { Pool } from "./workers/pool";
import { msOfScan, type ScanJob, type Tasks } from "./workers/tasks";
import { Workshop } from "./workers/workshop";

const UNPACKED_AT_ONCE = 4;

type Scan = NonNullable<FileRecord["scan"]>;

/** Brings what is known of a run's files up to date, scanning only those that the cache does not answer for. */
export class RunScan {
  readonly notes: string[] = [];
  readonly #run: RunFolder;
  readonly #options: IndexOptions;
  readonly #cache: RunCache;
  readonly #workshop: Workshop;
  readonly #pool: Pool;
  readonly #remembered: Map<string, FileRecord>;
  readonly #current = new Map<string, FileRecord | Skipped>();
  #clockNotes: string[] = [];
  #hasScanned = false;
  #hadRunaway = false;

  constructor(run: RunFolder, options: IndexOptions) {
    const { catalogue, cacheDir, kernelFile, scanWorkerFile, signal } = options;
    const codeFiles = distinct([kernelFile, scanWorkerFile]);
    this.#run = run;
    this.#options = options;
    this.#cache = new RunCache(cacheDir, { root: run.root, catalogue: catalogue.fingerprint, codeFiles });
    this.#remembered = new Map(this.#cache.load().map((record) => [record.file.path, record]));
    this.#workshop = new Workshop(catalogue, kernelFile, this.#cache.folder);
    this.#pool = new Pool({
      workshop: this.#workshop,
      workerFile: scanWorkerFile,
      setup: { signatures: catalogue.signatures, kernelFile, packFolder: this.#cache.folder },
      thisThread: options.onPartial ? "stays free" : "helps",
      msPerThread: options.tuning?.msPerThread,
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

  /** Calls `onBatch` as the scan goes, with the bytes of text done and to do. */
  async update(files: readonly RunFile[], onBatch?: (doneBytes: number, totalBytes: number) => void): Promise<void> {
    // Workers start while the files are opened.
    this.#pool.prepareFor(sum(files.map((file) => (this.isNew(file) ? msOfScan(file.size) : 0))));
    const limit = pLimit(UNPACKED_AT_ONCE);
    const opened = (await Promise.all(files.map((file) => limit(() => this.#open(file))))).flat();
    const surveys = await this.#pool.run("survey", opened, null);
    for (const [{ file }, survey] of zip(opened, surveys)) this.#keep(file, survey);

    const jobs = this.#jobs();
    const bytesOf = (some: readonly ScanJob[]): number =>
      sum(some.map(({ wants, from, to }) => (wants === "parts" ? to - from : 0)));
    const totalBytes = bytesOf(jobs);
    const begun = new Map<string, Scan>();
    let doneBytes = 0;
    await this.#pool.run("scan", jobs, null, (batch, results) => {
      batch.forEach((job, index) => {
        const scan = getOrAdd(begun, job.file.path, () => ({ clock: job.clock, parts: [], verdicts: null }));
        this.#accept(job, results[index] ?? "", scan);
      });
      onBatch?.((doneBytes += bytesOf(batch)), totalBytes);
    });
  }

  /** The files that are no longer as they were when they were surveyed. */
  changedFiles(): RunFile[] {
    return this.#records().flatMap(({ file, survey }) => (isUpToDate(survey) ? [] : [file]));
  }

  index(state: "partial" | "complete"): RunIndex {
    const complete = state === "complete";
    const known = distinct(this.#run.files.map(({ path }) => this.#current.get(path)));
    const files = distinct(this.#records().map((record) => scannedFileOf(record, this.#workshop)));
    const skipped = [...this.#run.skipped, ...known.filter((item) => "reason" in item)];
    const notes = [...this.#clockNotes, ...this.notes];
    const { info } = this.#run;
    const { programFile } = this.#options;
    const remembered = async <Answer>(question: string, compute: () => Promise<Answer>): Promise<Answer> => {
      const program = complete && programFile !== undefined && this.#isIntact ? codeDigest(programFile) : null;
      if (program === null) return compute();
      const versions = files.map(({ file, survey }) => [file.path, survey.textSize, survey.version]);
      const key = JSON.stringify([question, program, info, versions, skipped, notes]);
      const kept = this.#cache.recall(key) as [Answer] | undefined;
      const [answer] = kept ?? [await compute()];
      if (!kept && this.#isIntact) this.#cache.remember(key, [answer]);
      return answer;
    };
    const [workshop, pool] = [this.#workshop, this.#pool];
    return new MergedRun({ info, workshop, pool, remembered, complete, files, skipped, notes });
  }

  /** Remembers what was scanned, also when that is not all. */
  save(): void {
    if (!this.#hasScanned || !this.#isIntact) return;
    const records = distinct(this.#run.files.map(({ path }) => this.#remembered.get(path)));
    this.#cache.save(records);
    const inUse = [this.#cache.folder, this.#run.root, ...records.map(({ survey }) => survey.textPath)];
    pruneCache(this.#options.cacheDir, this.#options.cacheLimitBytes ?? DEFAULT_CACHE_LIMIT_BYTES, inUse);
  }

  /** What is found after a signature was stopped is not what this catalogue would find. */
  get #isIntact(): boolean {
    return this.#options.catalogue.intact && !this.#hadRunaway;
  }

  /** Gives the file only if it needs a new survey. */
  async #open(file: RunFile): Promise<OpenedFile[]> {
    this.#options.signal?.throwIfAborted();
    const known = this.isNew(file) ? undefined : this.#remembered.get(file.path);
    const opened = await openToSurvey(this.#run.root, file, this.#run.unpacking, known?.survey);
    if ("text" in opened) return [opened];
    if (opened === known?.survey) this.#current.set(file.path, known);
    else this.#keep(file, opened);
    return [];
  }

  #keep(file: RunFile, survey: Survey | Skipped): void {
    const item = "reason" in survey ? survey : { file, survey, scan: null };
    this.#current.set(file.path, item);
    if (!("reason" in item)) this.#remembered.set(file.path, item);
  }

  #jobs(): ScanJob[] {
    const records = this.#records();
    const { clocks, notes } = settleClocks(this.#run.info, records);
    this.#clockNotes = notes;
    const jobs = records.flatMap((record) => {
      const { file, survey } = record;
      const clock = clocks.get(file);
      if (!isDeepStrictEqual(record.scan?.clock, clock)) record.scan = null;
      return !clock || record.scan
        ? []
        : jobsOf({ file, survey, clock }, this.#options.tuning?.partBytes ?? PART_BYTES);
    });
    return inScanOrder(jobs);
  }

  #accept({ file, survey }: ScanJob, result: Tasks["scan"][2], scan: Scan): void {
    if (typeof result === "string") {
      this.#current.set(file.path, { file: file.path, reason: result });
      return;
    }
    if (Array.isArray(result)) scan.parts.push(...result);
    else scan.verdicts = result;
    const record = this.#remembered.get(file.path);
    const isCovered = scan.parts.length > 0 && sum(scan.parts.map(({ from, to }) => to - from)) >= survey.textSize;
    if (!record || !isCovered || (survey.mayHoldFailures && !scan.verdicts)) return;
    scan.parts.sort((a, b) => a.from - b.from);
    record.scan = scan;
    this.#hasScanned = true;
  }

  #records(): FileRecord[] {
    return this.#run.files.flatMap(({ path }) => {
      const item = this.#current.get(path);
      return item && !("reason" in item) ? [item] : [];
    });
  }
}
