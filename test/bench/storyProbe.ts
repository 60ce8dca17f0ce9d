// Runs in a process of its own, so that the peak memory is that of one open run. It prints milliseconds by question.
import { openRun } from "../../src/engine/openRun";

const [path = "", distDir = "", cacheDir = ""] = process.argv.slice(2);
const run = openRun(path, { distDir, cacheDir });
const times: Record<string, { ms: number; cpuMs: number }> = {};

void probe().finally(() => run.close());

async function probe(): Promise<void> {
  await run.ready();
  const { causes, failures } = await run.ask("findings", {});
  const [pod, at] = [causes[0]?.pod, failures[0]?.at];
  if (!pod || !at) throw new Error("The run needs a failure whose cause names a pod.");

  await timed("trace of the failing pod", () => run.ask("trace", { what: pod }));
  await timed("merged log around the failure", () => run.ask("merged", { around: at }));
  await timed("merged errors over the test", () => run.ask("merged", { around: { failure: 0 }, level: "error" }));
  await timed("picker, opening", () => run.ask("pick", { query: "" }));
  const mistyped = pod.slice(0, 3) + pod.slice(4, 24);
  for (let length = 1; length <= mistyped.length; length++) {
    await timed("picker, slowest key", () => run.ask("pick", { query: mistyped.slice(0, length) }));
  }
  await timed("exact search", () => run.ask("search", { pattern: "is reserved for" }));
  await timed("regular-expression search", () => run.ask("search", { pattern: "exit(ed)? code [2-9]", regex: true }));
  console.log(JSON.stringify(times));
}

async function timed(name: string, ask: () => Promise<unknown>): Promise<void> {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  await ask();
  const { user, system } = process.cpuUsage(cpuAtStart);
  const { ms = 0, cpuMs = 0 } = times[name] ?? {};
  times[name] = { ms: Math.max(ms, performance.now() - start), cpuMs: Math.max(cpuMs, (user + system) / 1000) };
}
