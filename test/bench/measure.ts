import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

export interface Measurement {
  seconds: number;
  /** These two are null without GNU time. */
  cpuSeconds: number | null;
  peakMiB: number | null;
  stdout: string;
}

const GNU_TIME = "/usr/bin/time";
const USAGE = /^usage (\S+) (\S+) (\d+)$/m;

/** Runs a command several times, and gives the median time with the highest peak memory. */
export function measure(repeats: number, command: () => { argv: string[]; env?: NodeJS.ProcessEnv }): Measurement {
  const runs = Array.from({ length: repeats }, () => runOnce(command())).sort((a, b) => a.seconds - b.seconds);
  const median = runs[runs.length >> 1];
  if (!median) throw new Error("--repeats must be at least 1.");
  return { ...median, peakMiB: median.peakMiB && Math.max(...runs.map(({ peakMiB }) => peakMiB ?? 0)) };
}

function runOnce({ argv, env }: { argv: string[]; env?: NodeJS.ProcessEnv }): Measurement {
  const hasGnuTime = process.platform === "linux" && existsSync(GNU_TIME);
  const [program = "", ...args] = hasGnuTime ? [GNU_TIME, "--format", "usage %U %S %M", ...argv] : argv;
  const start = performance.now();
  const result = spawnSync(program, args, { env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: 1 << 28 });
  const seconds = (performance.now() - start) / 1000;
  if (result.status !== 0) throw new Error(`${argv[0]} failed: ${result.error?.message ?? result.stderr}`);
  const usage = USAGE.exec(result.stderr);
  return {
    seconds,
    cpuSeconds: usage && Number(usage[1]) + Number(usage[2]),
    peakMiB: usage && Number(usage[3]) / 1024,
    stdout: result.stdout,
  };
}
