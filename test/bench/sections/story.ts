import { grownRun } from "../grownRun";
import { measure } from "../measure";
import { probeCommand } from "../probeCommand";
import type { Section } from "../section";

/** Trace, the merged log, the picker and search on the grown run, once it is indexed, asked as the editor asks. */
export const story: Section = {
  name: "story",
  byDefault: true,
  async run({ recordings, bytes, repeats, scratch }) {
    const argv = await probeCommand("storyProbe.ts", await grownRun(recordings, bytes), scratch);
    // The first run only fills the cache.
    measure(1, () => ({ argv }));
    const { stdout, peakMiB } = measure(repeats, () => ({ argv }));
    const times = JSON.parse(stdout) as Record<string, { ms: number; cpuMs: number }>;
    return Object.entries(times).map(([question, { ms, cpuMs }]) => ({
      question,
      ms: ms.toFixed(0),
      "CPU ms": cpuMs.toFixed(0),
      "peak MiB of all": peakMiB?.toFixed(0) ?? "",
    }));
  },
};
