import type { Digest, PullTriage } from "../../../src/model/across";
import type { Bucket } from "../../support/bucket";
import { putRun } from "../../support/bucketRuns";
import { runAt } from "../../support/bucketScenarios";
import { jobLink, pullLink, putTake } from "../../support/bucketTakes";
import { corpusRuns } from "../../support/corpus";
import { type RunFiles, takeOf } from "../../support/takes";
import { type Row, timeCommand, withSlowBuckets } from "../bucketCommand";
import type { BenchOptions, Section } from "../section";

const RUNS_OF_A_JOB = 20;
/** One run in so many is red. */
const RED_EVERY = 5;
const RED_JOBS = 5;
const DIGEST_JOBS = 50;
const PULL = 999;

/** The questions across runs, where every red run is a whole recorded one. Each command runs once. */
export const across: Section = {
  name: "across",
  byDefault: false,
  run: (options) => withSlowBuckets([measurePull, measureDigest], options),
};

async function measurePull(bucket: Bucket, { scratch }: BenchOptions): Promise<Row[]> {
  const nextFault = faultsInTurn();
  for (let job = 0; job < RED_JOBS; job++) {
    putJob(bucket, `ci-e2e-${job}`, nextFault);
    putJob(bucket, `pull-e2e-${job}`, nextFault);
    putTake(bucket, `pull-e2e-${job}`, RUNS_OF_A_JOB, nextFault(), PULL);
  }
  const command = ["triage", pullLink(PULL), "--json"];
  return [await timeCommand(`a pull request with ${RED_JOBS} red jobs`, bucket, scratch, command, coverageOf)];
}

async function measureDigest(bucket: Bucket, { scratch }: BenchOptions): Promise<Row[]> {
  const nextFault = faultsInTurn();
  const jobs = Array.from({ length: DIGEST_JOBS }, (_, job) => `ci-watched-${job}`);
  for (const job of jobs) putJob(bucket, job, nextFault);
  const command = ["digest", ...jobs.map(jobLink), "--json"];
  return [
    await timeCommand(`a digest of ${DIGEST_JOBS} jobs of ${RUNS_OF_A_JOB} runs`, bucket, scratch, command, coverageOf),
    await timeCommand("the same again", bucket, scratch, command, coverageOf),
  ];
}

function putJob(bucket: Bucket, job: string, nextFault: () => RunFiles): void {
  for (let hour = 0; hour < RUNS_OF_A_JOB; hour++) {
    const pull = job.startsWith("pull-") ? hour + 1 : undefined;
    if (hour % RED_EVERY === 2) putTake(bucket, job, hour, nextFault(), pull);
    else putRun(bucket, { ...runAt(job, ".", hour), pull });
  }
}

function faultsInTurn(): () => RunFiles {
  const failed = corpusRuns(["recorded"]).filter(({ labels }) => labels.some(({ symptom }) => symptom));
  const faults = failed.map(({ root }) => takeOf(root, 0));
  let served = 0;
  return () => faults[served++ % faults.length];
}

function coverageOf(stdout: string): Row {
  const { bytesFetched, warnings } = JSON.parse(stdout) as Digest | PullTriage;
  if (warnings.length > 0) throw new Error(`Not every run was read: ${warnings[0]}`);
  return { "MB fetched": (bytesFetched / 1e6).toFixed(0) };
}
