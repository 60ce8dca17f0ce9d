import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { Chain } from "../../model/chain";
import type { LineRef } from "../../model/entry";
import type { OpenRuns } from "../runs/openRuns";
import type { LineInRun } from "../runs/runPaths";
import { logError } from "../shell/messages";

/** Each run's causes as last worked out, so that no hover or lens waits for the ranking. */
export class Chains implements vscode.Disposable {
  readonly #runs: OpenRuns;
  readonly #known = new Map<string, Chain[]>();
  readonly #asked = new Map<string, Promise<Chain[]>>();
  readonly #followed = new Map<string, LineRef>();
  readonly #changed = new vscode.EventEmitter<string>();
  readonly #subscriptions: vscode.Disposable;

  /** Gives the root of a run whose chains may be other than they were. */
  readonly onDidChange = this.#changed.event;

  constructor(runs: OpenRuns) {
    this.#runs = runs;
    this.#subscriptions = vscode.Disposable.from(
      runs.onDidChange((root) => this.#expire(root)),
      runs.onDidDiscard((root) => [this.#known, this.#asked, this.#followed].forEach((map) => map.delete(root))),
    );
  }

  /** What is known now. If that is out of date, `onDidChange` follows. */
  soFar(root: string): Chain[] {
    if (!this.#asked.has(root)) this.of(root).catch(logError);
    return this.#known.get(root) ?? [];
  }

  of(root: string): Promise<Chain[]> {
    const asked =
      this.#asked.get(root) ??
      this.#runs.ask(root, "chains", { followed: this.#followed.get(root) }).then((chains) => {
        if (this.#asked.get(root) !== asked || isDeepStrictEqual(chains, this.#known.get(root))) return chains;
        this.#known.set(root, chains);
        this.#changed.fire(root);
        return chains;
      });
    this.#asked.set(root, asked);
    return asked;
  }

  /** From now on, a line that several chains share leads back to this failure. */
  follow({ root, file, line }: LineInRun): void {
    this.#followed.set(root, { file, line });
    this.#expire(root);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #expire(root: string): void {
    if (this.#asked.delete(root)) this.#changed.fire(root);
  }
}
