import { join, resolve } from "node:path";
import { build } from "esbuild";
import { grownRun } from "../grownRun";
import { measure } from "../measure";
import type { Section } from "../section";

const DIST_DIR = resolve(__dirname, "../../../dist");

/** Trace, the merged log, the picker and search on the grown run, once it is indexed, asked as the editor asks. */
export const story: Section = {
  name: "story",
  byDefault: true,
  async run({ recordings, bytes, repeats, scratch }) {
    const probe = join(scratch, "probe.js");
    const entryPoints = [resolve(__dirname, "../storyProbe.ts")];
    await build({ entryPoints, outfile: probe, bundle: true, platform: "node" });
    const argv = [process.execPath, probe, await grownRun(recordings, bytes), DIST_DIR, join(scratch, "cache")];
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
