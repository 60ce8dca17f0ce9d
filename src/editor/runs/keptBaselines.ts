import { deserialize, serialize } from "node:v8";
import { omit } from "es-toolkit";
import type * as vscode from "vscode";
import type { RunProfile } from "../../model/comparison";

const KEY = "baselines";

interface Kept {
  /** A profile's shape belongs to the version of Prowlens that made it. */
  version: string;
  /** By root. A profile holds maps, which JSON would lose. */
  profiles: Record<string, string>;
}

/** The baseline of each compared run. They are the window's state, so they outlast an idle run's worker and a reload. */
export class KeptBaselines {
  readonly #state: vscode.Memento;
  readonly #kept: Kept;

  constructor(state: vscode.Memento, version: string) {
    const kept = state.get<Kept>(KEY);
    this.#state = state;
    this.#kept = kept?.version === version ? kept : { version, profiles: {} };
  }

  get isEmpty(): boolean {
    return Object.keys(this.#kept.profiles).length === 0;
  }

  has(root: string): boolean {
    return root in this.#kept.profiles;
  }

  get(root: string): RunProfile | null {
    const packed = this.#kept.profiles[root];
    return packed === undefined ? null : (deserialize(Buffer.from(packed, "base64")) as RunProfile);
  }

  set(root: string, baseline: RunProfile | null): void {
    if (baseline) this.#kept.profiles[root] = serialize(baseline).toString("base64");
    else this.#kept.profiles = omit(this.#kept.profiles, [root]);
    void this.#state.update(KEY, this.#kept);
  }
}
