// Runs in a process of its own, and prints what opening and closing a run many times leaves behind.
import { openRun } from "../../src/engine/openRun";

const TIMES = 50;
const [path = "", distDir = "", cacheDir = ""] = process.argv.slice(2);

void probe();

async function probe(): Promise<void> {
  const before = residentMiB();
  for (let opened = 0; opened < TIMES; opened++) {
    const run = openRun(path, { distDir, cacheDir });
    // Every other run is closed at its first answer, which may be in the middle of its scan.
    if (opened % 2 === 1) await run.ready();
    await run.ask("findings", {});
    await run.close();
  }
  const { workers } = process.report.getReport() as { workers: unknown[] };
  const left = { "workers left": String(workers.length), "MiB before": before, "MiB after": residentMiB() };
  console.log(JSON.stringify({ runs: String(TIMES), ...left }));
}

function residentMiB(): string {
  return (process.memoryUsage.rss() / 2 ** 20).toFixed(0);
}
