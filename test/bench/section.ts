import type { Recordings } from "./grownRun";

export interface BenchOptions {
  recordings: Recordings;
  /** The size of the grown run. */
  bytes: number;
  repeats: number;
  /** Whether the runs that only one section needs stay on disk. */
  keep: boolean;
  /** An empty folder that is removed afterwards. */
  scratch: string;
}

/** One part of the benchmark. To add one, write it in `sections/` and list it in `main.ts`. */
export interface Section {
  name: string;
  /** False for one that runs only when it is named. */
  byDefault: boolean;
  /** Gives the rows of a table, keyed by column. */
  run(options: BenchOptions): Promise<Record<string, string>[]>;
}
