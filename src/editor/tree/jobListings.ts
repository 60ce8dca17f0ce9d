import * as vscode from "vscode";
import type { Library } from "../../library/library";
import type { JobRef, RunSummary } from "../../model/remote";

/** What has been listed so far of a job's runs, newest first. */
export interface Listing {
  runs: RunSummary[];
  /** Where the next page starts. Null when there is none. */
  next: string | null;
  isLoading: boolean;
  error?: unknown;
}

/** The recent runs of the watched jobs. A job is listed when it is first expanded, and again only on request. */
export class JobListings implements vscode.Disposable {
  readonly #library: Library;
  readonly #listings = new Map<string, Listing>();
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #disposed = new AbortController();

  readonly onDidChange = this.#changed.event;

  constructor(library: Library) {
    this.#library = library;
  }

  of(job: JobRef): Listing {
    let listing = this.#listings.get(keyOf(job));
    if (!listing) {
      this.#listings.set(keyOf(job), (listing = { runs: [], next: null, isLoading: false }));
      void this.#load(job, listing);
    }
    return listing;
  }

  loadMore(job: JobRef): void {
    const listing = this.of(job);
    if (listing.isLoading) return;
    void this.#load(job, listing);
    this.#changed.fire();
  }

  forget(job: JobRef): void {
    this.#listings.delete(keyOf(job));
  }

  forgetAll(): void {
    this.#listings.clear();
  }

  dispose(): void {
    this.#disposed.abort();
  }

  async #load(job: JobRef, listing: Listing): Promise<void> {
    Object.assign(listing, { isLoading: true, error: undefined });
    try {
      const page = await this.#library.listRuns(job, {
        before: listing.next ?? undefined,
        signal: this.#disposed.signal,
      });
      listing.runs.push(...page.runs);
      listing.next = page.next;
    } catch (error) {
      listing.error = error;
    }
    listing.isLoading = false;
    this.#changed.fire();
  }
}

export function keyOf({ bucket, path }: Pick<JobRef, "bucket" | "path">): string {
  return `${bucket}/${path}`;
}
