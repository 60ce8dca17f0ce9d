/** Counts passes under a name, and prints each miss as it happens. */
export class Report {
  readonly #counts = new Map<string, { passed: number; total: number; share: number }>();

  /** `share` is the part of the checks under this name that must pass. */
  count(name: string, passed: boolean, share = 1): void {
    const count = this.#counts.get(name) ?? { passed: 0, total: 0, share };
    this.#counts.set(name, { ...count, passed: count.passed + Number(passed), total: count.total + 1 });
  }

  check(name: string, passed: boolean, detail: string, share = 1): void {
    this.count(name, passed, share);
    if (!passed) console.log(`miss  ${name}: ${detail}`);
  }

  /** Prints the figures, and says whether every target was met. */
  print(): boolean {
    const rows = [...this.#counts].map(([name, { passed, total, share }]) => {
      const needed = Math.ceil(total * share - 1e-9);
      console.log(
        `${passed >= needed ? "ok   " : "SHORT"} ${`${passed}/${total}`.padStart(8)}  ${name} (target ${needed})`,
      );
      return passed >= needed;
    });
    return rows.length > 0 && rows.every(Boolean);
  }
}
