import { mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Triage } from "../../src/model/answers";
import { type Measurement, measure } from "./measure";
import type { BenchOptions } from "./section";

const CLI = resolve(__dirname, "../../dist/cli.js");

/** Times `prowlens triage` in new processes: with an empty cache, then with the cache that it left. */
export function measureTriage(
  run: string,
  { repeats, scratch }: BenchOptions,
  flags: string[] = [],
): { cold: Measurement; warm: Measurement } {
  const cache = mkdtempSync(join(scratch, "cache-"));
  const argv = [process.execPath, CLI, "triage", run, "--json", ...flags];
  const command = { argv, env: { PROWLENS_CACHE_DIR: cache } };
  const cold = measure(repeats, () => {
    rmSync(cache, { recursive: true, force: true });
    return command;
  });
  const warm = measure(repeats, () => command);
  rmSync(cache, { recursive: true, force: true });
  return { cold, warm };
}

/** Throws unless each triage gave the first cause that the run gave before it was grown. */
export function checkFirstCause(triages: Measurement[], small: string, options: BenchOptions): void {
  const expected = firstCause(measureTriage(small, { ...options, repeats: 1 }).cold);
  for (const found of triages.map(firstCause)) {
    if (found !== expected)
      throw new Error(`The grown run's first cause is ${found}, but the small run's is ${expected}.`);
  }
}

export function columnsOf({ seconds, cpuSeconds, peakMiB }: Measurement): Record<string, string> {
  return {
    seconds: seconds.toFixed(2),
    "CPU seconds": cpuSeconds?.toFixed(2) ?? "",
    "peak MiB": peakMiB?.toFixed(0) ?? "",
  };
}

function firstCause({ stdout }: Measurement): string {
  const [cause] = (JSON.parse(stdout) as Triage).causes;
  const { file, text } = cause?.evidence[0] ?? {};
  return cause ? JSON.stringify([cause.title, cause.node, cause.confidence, file, text]) : "none";
}
