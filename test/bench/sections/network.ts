import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Bucket } from "../../support/bucket";
import { putRun, TEST_BUCKET } from "../../support/bucketRuns";
import { junitOf, runAt } from "../../support/bucketScenarios";
import { type Row, secondsBetween, timeCommand, withSlowBuckets } from "../bucketCommand";
import type { BenchOptions, Section } from "../section";

const FILES = 2000;
const TESTS_IN_A_REPORT = 2000;

/** The built command line against the loopback bucket, at 50 ms a request and 20 MB/s. Each command runs once. */
export const network: Section = {
  name: "network",
  byDefault: false,
  run: (options) => withSlowBuckets([measureFetch, measureRuns, measureHistory], options),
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
