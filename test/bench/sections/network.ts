import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { type Bucket, startBucket } from "../../support/bucket";
import { putRun, TEST_BUCKET } from "../../support/bucketRuns";
import { junitOf, runAt } from "../../support/bucketScenarios";
import type { BenchOptions, Section } from "../section";

type Row = Record<string, string>;

const CLI = resolve(__dirname, "../../../dist/cli.js");
const REPORT_MEMORY = `process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));`;
const FILES = 2000;
const TESTS_IN_A_REPORT = 2000;

/** The built command line against the loopback bucket, at 50 ms a request and 20 MB/s. Each command runs once. */
export const network: Section = {
  name: "network",
  byDefault: false,
  async run(options) {
    const rows: Row[] = [];
    for (const measure of [measureFetch, measureRuns, measureHistory]) {
      const bucket = Object.assign(await startBucket(), { latencyMs: 50, bytesPerSecond: 20e6 });
      try {
        rows.push(...(await measure(bucket, options)));
      } finally {
        await bucket.close();
      }
    }
    return rows;
  },
};

async function measureFetch(bucket: Bucket, { bytes, recordings, scratch }: BenchOptions): Promise<Row[]> {
  const root = `${TEST_BUCKET}/logs/ci-large/1`;
  bucket.putFolder(root, recordings.failing);
  const content = createHash("shake256", { outputLength: Math.ceil(bytes / FILES) })
    .update("")
    .digest();
  for (let index = 0; index < FILES; index++) bucket.put(`${root}/artifacts/bystander-${index}/kubelet.log`, content);

  // No log is asked for until the failure is on disk and has been triaged, so the first such request marks that moment.
  let shownAt: number | undefined;
  bucket.fault = ({ kind, path }) => {
    if (kind === "download" && path.endsWith(".log")) shownAt ??= performance.now() - bucket.latencyMs;
    return undefined;
  };
  const [out, start] = [join(scratch, "run"), performance.now()];
  const command = ["fetch", `gs://${root}`, "--all", "--out", out];
  const whole = await timeCommand(`fetch --all, ${FILES} files`, bucket, scratch, command);
  const shown = { what: "until the failure is triaged", seconds: secondsBetween(start, shownAt ?? NaN) };
  const repeat = await timeCommand("the same again", bucket, scratch, command);
  rmSync(out, { recursive: true });
  return [whole, { ...shown, "peak MiB": "", requests: "" }, repeat];
}

async function measureRuns(bucket: Bucket, { scratch }: BenchOptions): Promise<Row[]> {
  for (let hour = -20_000; hour < 0; hour++) putRun(bucket, runAt("ci-long", ".", hour));
  const command = ["runs", `gs://${TEST_BUCKET}/logs/ci-long`];
  return [await timeCommand("runs, the newest 20 of 20,000", bucket, scratch, command)];
}

async function measureHistory(bucket: Bucket, { scratch }: BenchOptions): Promise<Row[]> {
  const names = Array.from({ length: TESTS_IN_A_REPORT }, (_, index) => `[sig-node] Pods should do thing ${index}`);
  const passes = Object.fromEntries(names.map((name) => [name, null]));
  for (let hour = 0; hour < 100; hour++) {
    const fails = hour >= 50 && hour % 5 < 3;
    const junit = junitOf({ ...passes, "[sig-node] Pods should start": fails ? `Timed out after 300.${hour}s` : null });
    putRun(bucket, { ...runAt("ci-flaky", fails ? "X" : ".", hour), files: { "artifacts/junit_01.xml": junit } });
  }
  const command = ["history", `gs://${TEST_BUCKET}/logs/ci-flaky`, "--test", "should start"];
  return [
    await timeCommand(`history --test, 100 runs of ${TESTS_IN_A_REPORT} tests`, bucket, scratch, command),
    await timeCommand("the same again", bucket, scratch, command),
  ];
}

/** The bucket answers from this process, so the command must not block it as `measure` would. */
async function timeCommand(what: string, bucket: Bucket, scratch: string, args: string[]): Promise<Row> {
  const env = {
    SystemRoot: process.env.SystemRoot,
    STORAGE_EMULATOR_HOST: bucket.url,
    PROWLENS_DATA_DIR: join(scratch, "store"),
    PROWLENS_CACHE_DIR: join(scratch, "cache"),
  };
  const script = `${REPORT_MEMORY} require(${JSON.stringify(CLI)});`;
  bucket.requests = [];
  const start = performance.now();
  const { stderr } = await promisify(execFile)(process.execPath, ["-e", script, "--", ...args], { env });
  return {
    what,
    seconds: secondsBetween(start, performance.now()),
    "peak MiB": (Number(/^peak (\d+)$/m.exec(stderr)?.[1]) / 1024).toFixed(0),
    requests: String(bucket.requests.length),
  };
}

function secondsBetween(start: number, end: number): string {
  return ((end - start) / 1000).toFixed(2);
}
