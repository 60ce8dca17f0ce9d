import { withoutLabels } from "../../engine/paths";
import type { TestResults } from "../../engine/reports";
import { getOrAdd } from "../../model/collections";
import { FetchError } from "../../model/fetchError";
import type { HistoryRun, Outcome } from "../../model/history";
import type { RunRef } from "../../model/remote";

const NAMES_SHOWN = 3;

/** Finds the test that the user means among those of all runs, and what became of it in each. */
export class OneTest {
  /** Each name that fits, and the runs in which that test passed. */
  readonly #passes = new Map<string, Set<string>>();
  readonly #failedNames = new Set<string>();
  /** The runs in which each Go package passed, and the package of each fitting test that failed. */
  readonly #packagePasses = new Map<string, Set<string>>();
  readonly #packages = new Map<string, string>();

  constructor(private readonly wanted: string) {}

  note(run: RunRef, { passed, failures, passedPackages, packagesOfFailed }: TestResults): void {
    for (const goPackage of passedPackages) getOrAdd(this.#packagePasses, goPackage, () => new Set()).add(run.path);
    for (const { test, goPackage } of packagesOfFailed) if (this.#fits(test)) this.#packages.set(test, goPackage);
    for (const name of passed.filter((name) => this.#fits(name))) {
      getOrAdd(this.#passes, name, () => new Set()).add(run.path);
    }
    for (const { test } of failures) if (this.#fits(test)) this.#failedNames.add(test);
  }

  /** The name that fits best. Of several, the only one that ever failed is surely the one meant. */
  choose(): string | null {
    const names = [...new Set([...this.#failedNames, ...this.#passes.keys()])].sort();
    if (names.length === 0) return null;
    const preferences = [
      names.filter((name) => name === this.wanted),
      names.filter((name) => withoutLabels(name) === withoutLabels(this.wanted)),
      names,
      [...this.#failedNames],
    ];
    const [only] = preferences.find((candidates) => candidates.length === 1) ?? [];
    if (only !== undefined) return only;
    const examples = names.slice(0, NAMES_SHOWN).map((name) => JSON.stringify(name));
    const message = `${names.length} tests have such a name, among them ${examples.join(", ")}. Give more of it.`;
    throw new FetchError("not-found", message);
  }

  /** The job's runs as that test's results. */
  narrow(runs: HistoryRun[], name: string | null): HistoryRun[] {
    // A harness step or a measurement is named only when it fails, so a run that passed is a pass for it.
    const isStep = runs.some(({ failures }) => failures.some(({ test, kind }) => test === name && kind !== "test"));
    const passes = this.#passes.get(name ?? "") ?? this.#packagePasses.get(this.#packages.get(name ?? "") ?? "");
    return runs.map((run) => {
      const failures = run.failures.filter(({ test }) => test === name);
      const passed = passes?.has(run.run.path) || (isStep && run.state === "passed");
      let outcome: Outcome = passed ? "passed" : "not-counted";
      if (failures.length > 0) outcome = failures.every(({ flaky }) => flaky) ? "flaky" : "failed";
      return { ...run, failures, outcome };
    });
  }

  #fits(name: string): boolean {
    return name.toLowerCase().includes(this.wanted.toLowerCase()) || withoutLabels(name) === withoutLabels(this.wanted);
  }
}
