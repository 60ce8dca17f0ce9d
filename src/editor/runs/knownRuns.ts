import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { findRunRoot } from "../../engine/paths";
import type { Library } from "../../library/library";
import type { StoredRun } from "../../model/library";
import type { RunInfo } from "../../model/run";
import { asRoot, isWithin } from "./runPaths";

/** A run on this machine. `stored` is null for one that this window only came across. */
export interface KnownRun {
  root: string;
  stored: StoredRun | null;
}

/** A cause, or the lack of one, is provisional for as long as this holds. */
export function isPartlyFetched({ stored }: KnownRun): boolean {
  return stored?.complete === false;
}

/** The library's runs, which last, and the runs of this window's workspace and open files, which do not. */
export class KnownRuns implements vscode.Disposable {
  readonly #library: Library;
  readonly #met = new Set<string>();
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #stopListening: () => void;
  #stored: Promise<KnownRun[]> | undefined;

  readonly onDidChange = this.#changed.event;

  constructor(library: Library) {
    this.#library = library;
    this.#stopListening = library.onDidChange(() => this.reload());
  }

  /** Rejects if the store cannot be read. */
  async all(): Promise<KnownRun[]> {
    const stored = await this.#storedRuns();
    const others = [...this.#met].filter((root) => !stored.some((run) => run.root === root) && existsSync(root));
    return [...stored, ...others.map((root) => ({ root, stored: null }))];
  }

  /** The root of the innermost known run that holds a file. */
  async holding(filePath: string): Promise<string | undefined> {
    // The tree reports a store that cannot be read. Files outside it should still work.
    const stored = await this.#storedRuns().catch(() => []);
    const roots = [...stored.map(({ root }) => root), ...this.#met].filter((root) => isWithin(root, filePath));
    return roots.sort((a, b) => b.length - a.length)[0];
  }

  /** The root of a file's run, which is the file itself when no run surrounds it. */
  async rootOf(filePath: string): Promise<string> {
    const [known, found] = await Promise.all([this.holding(filePath), findRunRoot(filePath).then(asRoot)]);
    const isOnlyMet = known !== undefined && this.#met.has(known);
    return known === undefined || (isOnlyMet && found !== filePath) ? found : known;
  }

  /** Lists a run for good. `info` is for an archive, whose metadata cannot be read without unpacking it. */
  async add(root: string, info?: RunInfo): Promise<void> {
    await this.#library.addFolder(root, info);
  }

  /** Lists a run for as long as this window lasts. */
  meet(root: string): void {
    if (this.#met.has(root)) return;
    this.#met.add(root);
    this.#changed.fire();
  }

  /** Deletes a fetched run. Any other is only taken off the list. */
  async remove({ root, stored }: KnownRun): Promise<void> {
    this.#met.delete(root);
    if (stored) await this.#library.remove(stored.folder);
    this.reload();
  }

  /** Another window, or the command line, may have changed the store. */
  reload(): void {
    this.#stored = undefined;
    this.#changed.fire();
  }

  dispose(): void {
    this.#stopListening();
  }

  #storedRuns(): Promise<KnownRun[]> {
    this.#stored ??= this.#library
      .storedRuns()
      .then((runs) => runs.map((stored) => ({ root: asRoot(stored.folder), stored })));
    return this.#stored;
  }
}
