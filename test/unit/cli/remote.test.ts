import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Triage } from "../../../src/model/answers";
import type { FetchResult } from "../../../src/model/library";
import { startBucket, type Bucket } from "../../support/bucket";
import { FIRST_START, idAt, putRun, TEST_BUCKET } from "../../support/bucketRuns";
import { assertRefused, type CliResult, prowlens, prowlensJson } from "../../support/cli";
import { emptyFolder } from "../../support/run";
import { KUBELET_LOG, writeSmallRun } from "../../support/smallRun";

const JOB = `gs://${TEST_BUCKET}/logs/ci-shop`;
const [OLDER, NEWER] = [idAt(FIRST_START), idAt(FIRST_START + 3_600_000)];

suite("prowlens on a link", () => {
  const source = writeSmallRun();
  let bucket: Bucket;
  let env: NodeJS.ProcessEnv;

  suiteSetup(async () => {
    bucket = await startBucket();
    env = { STORAGE_EMULATOR_HOST: bucket.url };
    const files = Object.fromEntries(
      ["build-log.txt", KUBELET_LOG].map((file) => [file, readFileSync(join(source, file))]),
    );
    putRun(bucket, { job: "ci-shop", id: OLDER, state: "passed" });
    putRun(bucket, { job: "ci-shop", id: NEWER, files });
  });
  suiteTeardown(() => bucket.close());

  test("fetch --out makes that folder the run's root", async () => {
    const out = join(emptyFolder(), "run");
    const { folder, files } = await prowlensJson<{ folder: string; files: number }>(
      ["fetch", `${JOB}/${NEWER}`, "--out", out, "--all"],
      { env },
    );
    assert.deepEqual({ folder, files }, { folder: out, files: 5 });
    assert.deepEqual(readFileSync(join(out, KUBELET_LOG)), readFileSync(join(source, KUBELET_LOG)));
  });

  test("the size budget comes from --budget, or else from the environment", async () => {
    const leftOut = async (flags: string[], PROWLENS_FETCH_BUDGET_MIB: string): Promise<string[]> => {
      const options = { env: { ...env, PROWLENS_FETCH_BUDGET_MIB } };
      const fetched = await prowlensJson<FetchResult>(["fetch", `${JOB}/${NEWER}`, ...flags], options);
      return fetched.leftOut.map(({ path }) => path);
    };
    assert.deepEqual(await leftOut([], "0"), [KUBELET_LOG]);
    assert.deepEqual(await leftOut(["--budget", "1.5"], "0"), []);
  });

  test("PROWLENS_INSTANCES names another Prow instance, and says so when it cannot", async () => {
    const instances = [{ deck: bucket.url, bucket: TEST_BUCKET }];
    const runs = (PROWLENS_INSTANCES: string): Promise<CliResult> =>
      prowlens(["runs", `${bucket.url}/?job=ci-shop`], { env: { ...env, PROWLENS_INSTANCES } });
    assert.match((await runs(JSON.stringify(instances))).stdout, new RegExp(NEWER));
    assertRefused(await runs("[null]"), /PROWLENS_INSTANCES is not JSON like/);
  });

  test("a link names the job of a run whose metadata does not", async () => {
    bucket.put(`${TEST_BUCKET}/logs/nightly/${NEWER}/build-log.txt`, "done\n");
    const { run } = await prowlensJson<Triage>(["triage", `gs://${TEST_BUCKET}/logs/nightly/${NEWER}`], { env });
    assert.deepEqual([run.job, run.id], ["nightly", NEWER]);
  });

  test("a run whose fetch failed does not pass for a whole one", async () => {
    const [out, options] = [emptyFolder(), { env: { ...env, PROWLENS_DATA_DIR: emptyFolder() } }];
    bucket.fault = ({ path }) => (path.endsWith(KUBELET_LOG) ? 400 : undefined);
    const fetched = await prowlens(["fetch", `${JOB}/${NEWER}`, "--out", out], options);
    bucket.fault = () => undefined;
    assertRefused(fetched, /kubelet.log.*status 400/);
    assert.match((await prowlensJson<Triage>(["triage", out], options)).notes.join(), /did not finish/);
  });

  test("a link stands for a run", async () => {
    const { run, failures } = await prowlensJson<Triage>(["triage", `${JOB}/${NEWER}`], { env });
    assert.deepEqual([run.job, run.id, failures.length], ["ci-shop", NEWER, 1]);
  });

  test("runs lists a job, newest first", async () => {
    const { runs } = await prowlensJson<{ runs: Record<string, unknown>[] }>(["runs", JOB], { env });
    assert.deepEqual(
      runs.map(({ job, id, result, started }) => [job, id, result, started]),
      [
        ["ci-shop", NEWER, "FAILURE", "2026-01-05T01:00:00.000Z"],
        ["ci-shop", OLDER, "SUCCESS", "2026-01-05T00:00:00.000Z"],
      ],
    );
    assert.match(
      (await prowlens(["runs", JOB, "--limit", "1"], { env })).stdout,
      new RegExp(`^failed .* 25 min +${JOB}/${NEWER}\\n$`),
    );
  });

  test("a missing run is one line, and leaves no folder", async () => {
    const out = join(emptyFolder(), "run");
    assertRefused(await prowlens(["fetch", `${JOB}/${idAt(FIRST_START + 1)}`, "--out", out], { env }), /ci-shop/);
    assert.equal(existsSync(out), false);
  });

  test("a job is not a run, and a word is not a link", async () => {
    assertRefused(await prowlens(["triage", JOB], { env }), /prowlens runs gs:/);
    assertRefused(await prowlens(["fetch", "yesterday"], { env }), /link/);
  });
});
