import * as vscode from "vscode";
import type { Triage } from "../../model/answers";
import { formatBytes } from "../../model/format";
import type { FetchOptions, FetchProgress } from "../../model/library";
import type { RunRef, RunTarget } from "../../model/remote";
import { openAtFailure } from "../runs/openAtFailure";
import { revealRun } from "../runs/openRunFolder";
import { asRoot } from "../runs/runPaths";
import type { Services } from "../services";
import { showError, showWarning } from "../shell/messages";
import { withProgress, type Report } from "../shell/progress";

type Opened = Parameters<NonNullable<FetchOptions["onOpenable"]>>[0];

/** Fetches runs behind a progress notification, and opens each at its failure while the rest downloads. */
export class Fetcher {
  readonly #services: Services;
  readonly #fetching = new Map<string, Promise<void>>();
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
  fetch(target: Omit<RunTarget, "kind">): Promise<void> {
    const key = keyOf(target.run);
    const fetching =
      this.#fetching.get(key) ??
      this.#fetchAndOpen(target).finally(() => {
        this.#fetching.delete(key);
        this.#changed.fire();
      });
    this.#fetching.set(key, fetching);
    this.#changed.fire();
    return fetching;
  }

  async #fetchAndOpen({ run, file, line }: Omit<RunTarget, "kind">): Promise<void> {
    const { library, runs, known } = this.#services;
    let root: string | undefined;
    let opening: Promise<void> | undefined;
    const open = (opened: Opened): void => {
      root = asRoot(opened.folder);
      known.reload();
      runs.refresh(root);
      opening = this.#open(root, opened.file, line).catch(showError);
    };

    try {
      const { folder, warnings } = await withProgress(`Fetching ${run.job} ${run.id}`, (signal, report) =>
        library.fetchOrReuse(run, {
          file,
          signal,
          onProgress: (progress) => reportProgress(report, progress),
          onOpenable: open,
          triage: (soFar) => this.#triage(asRoot(soFar), signal),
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

  async #open(root: string, file: string | null, line: number | null): Promise<void> {
    const shown =
      file === null
        ? openAtFailure(this.#services, root)
        : this.#services.places.open({ root, file, line: line ?? undefined });
    await Promise.all([shown, revealRun(root)]);
  }

  async #triage(root: string, signal: AbortSignal): Promise<Triage> {
    const { runs } = this.#services;
    runs.refresh(root);
    return runs.askUntil(root, "triage", {}, () => false, signal);
  }
}

export function reportProgress(report: Report, { doneFiles, totalFiles, doneBytes, totalBytes }: FetchProgress): void {
  const message = `${doneFiles} of ${totalFiles} files, ${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`;
  report(message, totalBytes > 0 ? doneBytes / totalBytes : 0);
}

function keyOf({ bucket, path }: RunRef): string {
  return `${bucket}/${path}`;
}
