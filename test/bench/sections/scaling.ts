import { rmSync } from "node:fs";
import { grownRun } from "../grownRun";
import type { Section } from "../section";
import { checkFirstCause, columnsOf, measureTriage } from "../triageCommand";

/** Cold triage at the size and at ten times the size, which by default takes 10 GB of disk. */
export const scaling: Section = {
  name: "scaling",
  byDefault: false,
  async run(options) {
    const rows = [];
    let baseSeconds: number | undefined;
    for (const bytes of [options.bytes, options.bytes * 10]) {
      const run = await grownRun(options.recordings, bytes);
      const { cold, warm } = measureTriage(run, options);
      if (bytes > options.bytes && !options.keep) rmSync(run, { recursive: true });
      checkFirstCause([cold, warm], options.recordings.failing, options);
      baseSeconds ??= cold.seconds;
      rows.push({
        MB: String(bytes / 1e6),
        ...columnsOf(cold),
        "times as long": (cold.seconds / baseSeconds).toFixed(1),
        "warm seconds": warm.seconds.toFixed(2),
      });
    }
    return rows;
  },
};
