import { join } from "node:path";
import { median } from "../../../src/model/collections";
import { Workbench } from "../../tools/workbench";
import { grownRun } from "../grownRun";
import { measure } from "../measure";
import { probeCommand } from "../probeCommand";
import type { Section } from "../section";
import type { TimelineTimes } from "../timelineProbe";

/** The timeline of the grown run, once it is indexed: the engine's answer, and from the click to the picture. */
export const timeline: Section = {
  name: "timeline",
  byDefault: false,
  async run({ recordings, bytes, repeats, scratch }) {
    const rows = [];
    for (const shape of ["nodes", "many"] as const) {
      const run = await grownRun(recordings, bytes, shape);
      const argv = await probeCommand("timelineProbe.ts", run, scratch);
      // The first run only fills the cache.
      measure(1, () => ({ argv }));
      const { stdout, peakMiB } = measure(repeats, () => ({ argv }));
      const { firstMs, filterMs, replyBytes } = JSON.parse(stdout) as TimelineTimes;
      rows.push({
        shape,
        "answer ms": firstMs.toFixed(0),
        "worst filter ms": filterMs.toFixed(0),
        "reply KiB": (replyBytes / 1024).toFixed(0),
        "peak MiB": peakMiB?.toFixed(0) ?? "",
        "click to picture ms": (await timeInEditor(run, join(scratch, "cache"), repeats)).toFixed(0),
      });
    }
    return rows;
  },
};

async function timeInEditor(folder: string, cache: string, repeats: number): Promise<number> {
  const workbench = await Workbench.open({ folder, env: { PROWLENS_CACHE_DIR: cache } });
  try {
    const times = [];
    while (times.length < repeats) {
      await workbench.lens("Likely cause").waitFor();
      await workbench.page.locator('.editor-actions [aria-label^="Show timeline"]').click();
      const start = performance.now();
      await workbench.webview.locator(".item.in-chain").first().waitFor();
      times.push(performance.now() - start);
      await workbench.command("View: Close Editor");
    }
    return median(times) ?? NaN;
  } finally {
    await workbench.close();
  }
}
