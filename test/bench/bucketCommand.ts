import { execFile } from "node:child_process";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { type Bucket, startBucket } from "../support/bucket";
import type { BenchOptions } from "./section";

export type Row = Record<string, string>;

const CLI = resolve(__dirname, "../../dist/cli.js");
const REPORT_MEMORY = `process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));`;

/** Gives each measurement a loopback bucket of its own, at 50 ms a request and 20 MB/s. */
export async function withSlowBuckets(
  measures: ((bucket: Bucket, options: BenchOptions) => Promise<Row[]>)[],
  options: BenchOptions,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const measure of measures) {
    const bucket = Object.assign(await startBucket(), { latencyMs: 50, bytesPerSecond: 20e6 });
    try {
      rows.push(...(await measure(bucket, options)));
    } finally {
      await bucket.close();
    }
  }
  return rows;
}

/** The bucket answers from this process, so the command must not block it as `measure` would. */
export async function timeCommand(
  what: string,
  bucket: Bucket,
  scratch: string,
  args: string[],
  fromOutput: (stdout: string) => Row = () => ({}),
): Promise<Row> {
  const env = {
    SystemRoot: process.env.SystemRoot,
    STORAGE_EMULATOR_HOST: bucket.url,
    PROWLENS_DATA_DIR: join(scratch, "store"),
    PROWLENS_CACHE_DIR: join(scratch, "cache"),
  };
  const script = `${REPORT_MEMORY} require(${JSON.stringify(CLI)});`;
  bucket.requests = [];
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["-e", script, "--", ...args], {
    env,
    maxBuffer: 1 << 28,
  });
  return {
    what,
    seconds: secondsBetween(start, performance.now()),
    "peak MiB": (Number(/^peak (\d+)$/m.exec(stderr)?.[1]) / 1024).toFixed(0),
    requests: String(bucket.requests.length),
    ...fromOutput(stdout),
  };
}

export function secondsBetween(start: number, end: number): string {
  return ((end - start) / 1000).toFixed(2);
}
