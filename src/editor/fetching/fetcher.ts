import * as vscode from "vscode";
import type { Triage } from "../../model/answers";
import { formatBytes } from "../../model/format";
import type { FetchOptions, FetchProgress } from "../../model/library";
import type { RunRef, RunSummary, RunTarget } from "../../model/remote";
import { failureOfTest } from "../compare/failureOf";
import { openAtFailure } from "../runs/openAtFailure";
import { revealRun } from "../runs/openRunFolder";
import { asRoot } from "../runs/runPaths";
import type { Services } from "../services";
import { logError, showError, showWarning } from "../shell/messages";
import { withProgress, withProgressIfSlow, type Report } from "../shell/progress";

/** A run, and the line or the test's failure to open it at. */
export type Wanted = Pick<RunTarget, "run"> & Partial<Pick<RunTarget, "file" | "line">> & { test?: string };

type Opened = Parameters<NonNullable<FetchOptions["onOpenable"]>>[0];

/** Fetches runs behind a progress notification, and opens each at its failure while the rest downloads. */
export class Fetcher {
  readonly #services: Services;
  readonly #fetching = new Map<string, Promise<void>>();
  /** The runs that were still going when they were fetched, and have been looked up again since. */
  readonly #checked = new Set<string>();
  readonly #changed = new vscode.EventEmitter<void>();

  /** A fetch has started or ended. */
  readonly onDidChange = this.#changed.event;

  constructor(services: Services) {
    this.#services = services;
  }

  isFetching(run: RunRef): boolean {
    return this.#fetching.has(keyOf(run));
  }

  /** Asking again for a run that is on its way joins that fetch. */
  fetch(target: Wanted): Promise<void> {
    this.#checked.add(`${keyOf(target.run)} running`);
    return this.#once(target.run, () => this.#fetchAndOpen(target));
  }

  /**
   * Fetches the rest of a run that was still going, without opening it. It asks once for each state that the run is
   * seen in, until `forgetChecks`.
   */
  catchUp({ run, state }: RunSummary, root: string): void {
    if (this.#checked.has(`${keyOf(run)} ${state}`)) return;
    this.#checked.add(`${keyOf(run)} ${state}`);
    const { library, runs } = this.#services;
    const update = (): Promise<unknown> =>
      withProgressIfSlow(`Updating ${run.job} ${run.id}`, (signal) =>
        library.fetch(run, { out: root, signal, triage: (_, signal) => this.#triage(root, signal) }),
      );
    this.#once(run, () => update().then(() => runs.refresh(root))).catch(logError);
  }

  forgetChecks(): void {
    this.#checked.clear();
  }

  #once(run: RunRef, task: () => Promise<void>): Promise<void> {
    const key = keyOf(run);
    const fetching =
      this.#fetching.get(key) ??
      task().finally(() => {
        this.#fetching.delete(key);
        this.#changed.fire();
      });
    this.#fetching.set(key, fetching);
    this.#changed.fire();
    return fetching;
  }

  async #fetchAndOpen({ run, file, line, test }: Wanted): Promise<void> {
    const { library, runs, known } = this.#services;
    let root: string | undefined;
    let opening: Promise<void> | undefined;
    const open = (opened: Opened): void => {
      root = asRoot(opened.folder);
      known.reload();
      runs.refresh(root);
      opening = this.#open(root, { file: opened.file, line, test }).catch(showError);
    };

    try {
      const { folder, warnings } = await withProgress(`Fetching ${run.job} ${run.id}`, (signal, report) =>
        library.fetchOrReuse(run, {
          file,
          signal,
          onProgress: (progress) => reportProgress(report, progress),
          onOpenable: open,
          triage: (soFar, signal) => this.#triage(asRoot(soFar), signal),
        }),
      );
      // With no network, the stored copy comes back without having been announced.
      if (!opening) open({ folder, file: null });
      for (const warning of warnings) showWarning(warning);
    } finally {
      if (root !== undefined) runs.refresh(root);
    }
    await opening;
  }

  async #open(root: string, { file, line, test }: Omit<Wanted, "run">): Promise<void> {
    const shown = file
      ? this.#services.places.open({ root, file, line: line ?? undefined })
      : this.#openAtTest(root, test);
    await Promise.all([shown, revealRun(root)]);
  }

  async #openAtTest(root: string, test: string | undefined): Promise<void> {
    const { runs, places } = this.#services;
    const failure = test === undefined ? -1 : await failureOfTest(this.#services, root, test);
    const at = failure < 0 ? null : (await runs.ask(root, "failures", {})).failures[failure]?.at;
    return at
      ? places.open({ root, file: at.file, line: at.line }, { pinned: true })
      : openAtFailure(this.#services, root);
  }

  async #triage(root: string, signal: AbortSignal): Promise<Triage> {
    const { runs } = this.#services;
    runs.refresh(root);
    return runs.askUntil(root, "triage", { withoutFacts: true }, () => false, signal);
  }
}

export function reportProgress(report: Report, { doneFiles, totalFiles, doneBytes, totalBytes }: FetchProgress): void {
  const message = `${doneFiles} of ${totalFiles} files, ${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`;
  report(message, totalBytes > 0 ? doneBytes / totalBytes : 0);
}

function keyOf({ bucket, path }: RunRef): string {
  return `${bucket}/${path}`;
}
