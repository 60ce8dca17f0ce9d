// Runs in a process of its own, so that the peak memory is that of one open run.
import { openRun } from "../../src/engine/openRun";
import type { TimelineQuery } from "../../src/model/timeline";

export interface TimelineTimes {
  firstMs: number;
  filterMs: number;
  replyBytes: number;
}

const [path = "", distDir = "", cacheDir = ""] = process.argv.slice(2);
const run = openRun(path, { distDir, cacheDir });

void probe().finally(() => run.close());

async function probe(): Promise<void> {
  await run.ready();
  const first = await timed({});
  // Text that nothing holds is the worst filter, since every node is looked at.
  const filtered = await timed({ text: "nothing holds this" });
  const times: TimelineTimes = { firstMs: first.ms, filterMs: filtered.ms, replyBytes: first.bytes };
  console.log(JSON.stringify(times));
}

async function timed(query: TimelineQuery): Promise<{ ms: number; bytes: number }> {
  const start = performance.now();
  const timeline = await run.ask("timeline", query);
  return { ms: performance.now() - start, bytes: Buffer.byteLength(JSON.stringify(timeline)) };
}
