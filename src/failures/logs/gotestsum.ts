import type { Finding } from "../facts";
import { keep } from "../keep";
import { samePackage } from "../names";

const FAILURE = /^=== FAIL: (\S+)(?: ([^\s(]\S*))?(?: \(re-run (\d+)\))?(?: +\((?:([\d.]+)s|unknown)\))?/;
const RUNS = /^DONE (\d+) runs, /;
const MAX_LISTED = 10_000;

interface Listed {
  goPackage: string;
  /** Absent where the package failed outside its tests. */
  name: string | undefined;
  seconds: number;
  rerun: number;
}

/** gotestsum ends by listing every failed attempt, which in its quieter formats is the only mention of each. */
export class GotestsumSummary {
  isOpen = false;
  readonly #lastFailures = new Map<string, Listed>();

  /** The attempt that the line lists, if any. */
  read(text: string): Listed | null {
    const [, goPackage, name, rerun = 0, seconds = 0] = FAILURE.exec(keep(text)) ?? [];
    if (goPackage === undefined) return null;
    this.isOpen = true;
    const listed = { goPackage, name, seconds: Number(seconds), rerun: Number(rerun) };
    if (this.#lastFailures.size < MAX_LISTED) this.#lastFailures.set(`${goPackage} ${name}`, listed);
    return listed;
  }

  /** A failed test is run again each time, so one that is not listed for the last run has passed. */
  close(doneLine: string, failuresByName: ReadonlyMap<string, readonly Finding[]>): void {
    const lastRerun = Number(RUNS.exec(doneLine)?.[1] ?? 1) - 1;
    for (const { goPackage, name = "", rerun } of this.#lastFailures.values()) {
      for (const failure of failuresByName.get(name) ?? []) {
        failure.flaky ||= rerun < lastRerun && samePackage(failure.goPackage, goPackage);
      }
    }
    this.#lastFailures.clear();
    this.isOpen = false;
  }
}
