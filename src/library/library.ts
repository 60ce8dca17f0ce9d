import { resolve } from "node:path";
import { uniqBy } from "es-toolkit";
import { sizeOnDisk } from "../engine/diskUse";
import { dataFolder } from "../engine/paths";
import type { AcrossOptions, CauseHistory, Digest, PullTriage, SearchAcross } from "../model/across";
import { FetchError } from "../model/fetchError";
import type { History, HistoryOptions } from "../model/history";
import type {
  BaselineOptions,
  FetchOptions,
  FetchResult,
  LeftOutFile,
  LibrarySettings,
  StoredRun,
} from "../model/library";
import type { JobRef, PullRef, RunPage, RunRef, RunSource, RunSummary, Target } from "../model/remote";
import type { RunInfo } from "../model/run";
import type { TextQuery } from "../model/search";
import { Http } from "../prow/http";
import { currentBucket, knownInstances, KUBERNETES } from "../prow/instances";
import { jobOf, pullOf } from "../prow/layout";
import { findLink } from "../prow/link";
import { resolveLink } from "../prow/resolve";
import { DEFAULT_TIMING, type Timing } from "../prow/retry";
import { findJobs } from "../prow/runs";
import { Storage } from "../prow/storage";
import { dialectOf } from "../prow/stores/choose";
import { objectUrl, prowUrl, testgridUrl } from "../prow/urls";
import { type CauseOptions, causesOfJob } from "./across/byCause";
import { digestOf } from "./across/digest";
import { type PullOptions, triagePull } from "./across/pull";
import { searchRuns } from "./across/search";
import { fetchBaseline, lastPassBefore } from "./baseline";
import { statIfPresent } from "./disk";
import { fetchRun, openRunFolder, skippedWarnings } from "./fetchRun";
import { GitHub } from "./github";
import { historyOf } from "./history/history";
import { fetchLeftOut, leftOutOf } from "./leftOut";
import { knownOriginOf, originOf } from "./origin";
import { pageOfRuns } from "./runPages";
import type { Services } from "./services";
import { Store } from "./store";

export interface LibraryOptions {
  /** The store's folder. By default `PROWLENS_DATA_DIR`, or else the user's data folder. */
  home?: string;
  /** Where the built workers are. By default, beside the running bundle. */
  distDir?: string;
  env?: NodeJS.ProcessEnv;
  /** Read on each use, so that a changed setting needs no restart. */
  settings?(): LibrarySettings;
  /** The token for private buckets. Without one, `PROWLENS_GCS_TOKEN` is used. */
  token?(): Promise<string | undefined>;
  timing?: Timing;
}

const PAGE_SIZE = 20;

/** Tells a link, which may be a wrong one, from a path on this machine. */
export function isLink(text: string): boolean {
  return /\b(?:https?|gs|s3):\/\//i.test(text);
}

/**
 * The user's runs and jobs: links, fetching and the store. A failure is a `FetchError`, and a cancelled call rejects
 * with its signal's reason. Making one does no I/O.
 */
export class Library {
  readonly github: GitHub;
  readonly #http: Http;
  readonly #services: Services;
  readonly #listeners = new Set<() => void>();

  constructor({
    home,
    distDir = __dirname,
    env = process.env,
    settings = () => ({}),
    token,
    timing = DEFAULT_TIMING,
  }: LibraryOptions = {}) {
    const emulator = env.STORAGE_EMULATOR_HOST;
    const storeFolder = home ?? dataFolder(env);
    this.#http = new Http(settings, env, timing);
    this.github = new GitHub(this.#http, env);
    this.#services = {
      storage: new Storage(
        this.#http,
        (bucket) => dialectOf(bucket, this.#services.instances(), env),
        async () => (await token?.()) || env.PROWLENS_GCS_TOKEN,
      ),
      store: new Store(resolve(storeFolder), emulator ?? ""),
      distDir,
      settings,
      instances: () => knownInstances(settings().instances),
      changed: () => this.#listeners.forEach((listener) => listener()),
    };
  }

  /** Returns the Prow link in some text, such as the clipboard's. It makes no request. */
  findLink(text: string): string | null {
    return findLink(text, this.#services.instances())?.url ?? null;
  }

  resolve(link: string, signal?: AbortSignal): Promise<Target> {
    const { storage, instances } = this.#services;
    return resolveLink(link, { storage, http: this.#http, instances: instances(), signal });
  }

  /** A page of a job's or pull request's runs, newest first, from their metadata alone. */
  listRuns(
    source: RunSource,
    { limit = PAGE_SIZE, before = null, signal }: { limit?: number; before?: string | null; signal?: AbortSignal } = {},
  ): Promise<RunPage> {
    return pageOfRuns(this.#services, source, { limit, before, signal });
  }

  /** The jobs of the configured instances, of Kubernetes, and of any bucket that the user has runs or jobs from. */
  async jobNames(signal?: AbortSignal): Promise<{ jobs: JobRef[]; warnings: string[] }> {
    const { storage, store, instances } = this.#services;
    const all = instances();
    const fetched = (await store.runs()).flatMap((stored) => stored.summary?.run ?? []);
    const places = [...all.slice(0, all.indexOf(KUBERNETES) + 1), ...(await store.jobs()), ...fetched];
    const buckets = uniqBy(places, ({ bucket }) => bucket);
    const results = await Promise.allSettled(
      buckets.map(({ bucket, deck }) => findJobs(storage, { bucket, deck }, signal)),
    );
    const failures = results.flatMap((result) => (result.status === "rejected" ? [result.reason as Error] : []));
    signal?.throwIfAborted();
    if (failures.length === results.length) throw failures[0];
    return {
      jobs: results.flatMap((result) => (result.status === "fulfilled" ? result.value : [])),
      warnings: failures.map((failure) => failure.message),
    };
  }

  jobOf(run: RunRef): JobRef {
    return jobOf(run);
  }

  pullOf(run: RunRef): PullRef {
    const pull = pullOf(run);
    if (pull === null) throw new FetchError("bad-link", `Run ${run.id} of ${run.job} is not a run of a pull request.`);
    return pull;
  }

  fetch(run: RunRef, options: FetchOptions = {}): Promise<FetchResult> {
    return fetchRun(this.#services, run, options);
  }

  fetchOrReuse(run: RunRef, options: FetchOptions = {}): Promise<{ folder: string; warnings: string[] }> {
    return this.orStored(run, () => this.fetch(run, options));
  }

  /** Falls back on the stored copy of a run when the bucket is out of reach or no longer has it. */
  async orStored(run: RunRef, fetch: () => Promise<FetchResult>): Promise<{ folder: string; warnings: string[] }> {
    try {
      const { folder, warnings, skipped } = await fetch();
      return { folder, warnings: [...warnings, ...skippedWarnings(skipped)] };
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      // The copy may be in a folder that the user chose, or from before the bucket moved.
      const instances = this.#services.instances();
      const isSame = ({ bucket, path }: RunRef): boolean =>
        path === run.path && currentBucket(bucket, instances) === currentBucket(run.bucket, instances);
      const stored = (await this.storedRuns()).find(
        ({ complete, summary }) => complete && summary !== null && isSame(summary.run),
      );
      if (!stored) throw error;
      return { folder: stored.folder, warnings: [`Using the copy that was fetched earlier. ${error.message}`] };
    }
  }

  /** Where in a bucket the run in a folder belongs, even if it was downloaded by other means. */
  originOf(folder: string, info: RunInfo, signal?: AbortSignal): Promise<RunRef> {
    return originOf(this.#services, folder, info, signal);
  }

  /** The same without a request: null unless the run was fetched, or its metadata has its link. */
  knownOrigin(folder: string, info: RunInfo): Promise<RunRef | null> {
    return knownOriginOf(this.#services, folder, info);
  }

  lastPass(before: RunRef, signal?: AbortSignal, warn?: (message: string) => void): Promise<RunSummary> {
    return lastPassBefore(this.#services, before, signal, warn);
  }

  /** Fetches only what a comparison with a failed run reads. */
  fetchBaseline(run: RunRef, options: BaselineOptions): Promise<FetchResult> {
    return fetchBaseline(this.#services, run, options);
  }

  /** How a job or one of its tests has fared. A finished run is downloaded only the first time. */
  history(source: RunSource, options: HistoryOptions = {}): Promise<History> {
    return historyOf(this.#services, source, options);
  }

  /** The history, and its red runs grouped by cause. A finished run is downloaded and analysed only the first time. */
  causes(source: RunSource, options: CauseOptions = {}): Promise<CauseHistory> {
    return causesOfJob(this.#services, source, options);
  }

  triagePull(pull: PullRef, options: PullOptions = {}): Promise<PullTriage> {
    return triagePull(this.#services, pull, options);
  }

  search(source: RunSource, query: TextQuery, options: AcrossOptions & { limit?: number } = {}): Promise<SearchAcross> {
    return searchRuns(this.#services, source, query, options);
  }

  digest(jobs: readonly JobRef[], options: AcrossOptions & { limit?: number } = {}): Promise<Digest> {
    return digestOf(this.#services, jobs, options);
  }

  /** The files that the bucket has and this folder lacks. A folder that no fetch wrote has none. */
  leftOut(folder: string): Promise<LeftOutFile[]> {
    return leftOutOf(this.#services, folder);
  }

  /** Downloads one or more of the files that were left out. */
  fetchFile(
    folder: string,
    paths: string | string[],
    options: Pick<FetchOptions, "signal" | "onProgress"> = {},
  ): Promise<void> {
    return fetchLeftOut(this.#services, folder, [paths].flat(), options);
  }

  /** Fetched runs and added folders that still exist, the most recent first. */
  storedRuns(): Promise<StoredRun[]> {
    return this.#services.store.runs();
  }

  storedRun(folder: string): Promise<StoredRun | null> {
    return this.#services.store.run(folder);
  }

  async addFolder(path: string, info?: RunInfo): Promise<StoredRun> {
    const folder = resolve(path);
    if (!(await statIfPresent(folder))) throw new FetchError("not-found", `${folder} does not exist. Check the path.`);
    const known = (await this.storedRun(folder)) ?? { folder, summary: null, complete: true, storedAt: Date.now() };
    const stored = info ? { ...known, info } : known;
    await this.#services.store.saveRun(stored);
    this.#services.changed();
    return stored;
  }

  /** Forgets a run, and deletes the files that a fetch wrote. Files that the user added or changed stay. */
  async remove(folder: string): Promise<void> {
    if ((await this.storedRun(folder))?.summary)
      await (await openRunFolder(this.#services, folder)).deleteFetchedFiles();
    await this.#services.store.forgetRun(folder);
    this.#services.changed();
  }

  diskUse(folder: string): Promise<number> {
    return sizeOnDisk(folder);
  }

  watchedJobs(): Promise<JobRef[]> {
    return this.#services.store.jobs();
  }

  async watch(job: JobRef): Promise<void> {
    await this.#services.store.saveJob(job);
    this.#services.changed();
  }

  async unwatch(job: JobRef): Promise<void> {
    await this.#services.store.forgetJob(job);
    this.#services.changed();
  }

  /** Listens for changes that this object makes to the store. Returns a function that stops listening. */
  onDidChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  prowUrl(subject: RunRef | RunSource): string {
    return prowUrl(subject);
  }

  /** The run's TestGrid tab, if its metadata names one. Other instances' jobs report to Kubernetes's TestGrid too. */
  testgridUrl({ testgrid }: RunInfo, run: RunRef | null): string | null {
    const host = this.#services.instances().find(({ bucket }) => bucket === run?.bucket)?.testgrid;
    return testgrid && testgridUrl(host ?? KUBERNETES.testgrid, testgrid);
  }

  /** Gives the web address of a run's file or line, or null for one that is not known to be in a bucket. */
  async artifactLinks(folder: string, info: RunInfo): Promise<(file: string, line?: number) => string | null> {
    const run = await this.knownOrigin(folder, info);
    const listing = await this.#services.store.listing(folder);
    return (file, line) => {
      const listed = listing.find(({ path }) => path === file);
      if (!run || (!listed && listing.length > 0)) return null;
      return objectUrl(
        run,
        listed ?? { bucket: run.bucket, name: `${run.path}/${file}` },
        line ?? null,
        this.#services.instances(),
      );
    };
  }
}
