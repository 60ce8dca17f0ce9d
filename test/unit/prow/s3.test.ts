import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import type { CauseHistory, PullTriage } from "../../../src/model/across";
import { BucketWorld, filesIn } from "../../support/bucketLibrary";
import { putRun, TEST_BUCKET, type TestRun } from "../../support/bucketRuns";
import { runAt } from "../../support/bucketScenarios";
import { serve } from "../../support/bucketServer";
import { assertRefused, prowlens, prowlensJson } from "../../support/cli";
import { canUseMinio } from "../../tools/programs";
import { type S3Server, startS3Server } from "../../tools/s3Server";

const ROOT = `s3://${TEST_BUCKET}`;
const BROKEN_BUILD = { "build-log.txt": "pkg/cart.go:9:2: undefined: total\nmake: *** [all] Error 1\n" };

if (canUseMinio()) suite("S3, on a real MinIO", onMinio);
else console.log("The S3 suite starts MinIO, which this machine lacks. Install micromamba to run it.");

function onMinio(): void {
  const world = new BucketWorld();
  let s3: S3Server;
  const env = () => ({ ...world.env, PROWLENS_S3_ENDPOINT: s3.url });
  const upload = async (...runs: TestRun[]) => {
    const objects = new Map<string, string | Buffer>();
    for (const run of runs) putRun({ put: (path, content) => objects.set(path, content) }, run);
    await Promise.all([...objects].map(([path, content]) => s3.put(path, content)));
  };

  suiteSetup(async function () {
    // The first use installs it.
    this.timeout(600_000);
    s3 = await startS3Server();
    await s3.makeBucket(TEST_BUCKET, true);
    await s3.makeBucket("sealed", false);
  });
  suiteTeardown(() => s3.stop());

  test("a run arrives whole from its Spyglass link, with odd names and a gzip-encoded log, and only once", async () => {
    const files = { "artifacts/a b+c&d=é.log": "odd\n", "artifacts/<x>%41.log": "odder\n", "artifacts/empty.log": "" };
    await upload({ job: "ci-one", id: "1", files });
    const encoded = { "content-encoding": "gzip" };
    await s3.put(`${TEST_BUCKET}/logs/ci-one/1/artifacts/kubelet.log`, gzipSync("inflated\n"), encoded);
    const library = world.openLibrary({ env: env() });
    const target = await library.resolve(`https://prow.example.test/view/s3/${TEST_BUCKET}/logs/ci-one/1`);
    assert(target.kind === "run");

    const { folder, summary } = await library.fetch(target.run);
    const artifacts = Object.entries(filesIn(folder)).filter(([path]) => path.startsWith("artifacts/"));
    assert.deepEqual(Object.fromEntries(artifacts), { ...files, "artifacts/kubelet.log": "inflated\n" });
    assert.equal(summary.state, "failed");
    assert.equal((await library.fetch(target.run)).downloaded, 0);
    assert.deepEqual(world.bucket.requests, []);
  });

  test("a job with more runs than a page is listed from the newest, a page at a time", async () => {
    const runs = Array.from({ length: 230 }, (_, hour) => runAt("ci-long", ".", hour));
    const finished = JSON.stringify({ passed: true });
    await Promise.all(runs.map(({ id }) => s3.put(`${TEST_BUCKET}/logs/ci-long/${id}/finished.json`, finished)));
    await s3.put(`${TEST_BUCKET}/logs/ci-long/latest-build.txt`, runs.at(-1)?.id ?? "");
    const library = world.openLibrary({ env: env() });
    const job = await library.resolve(`${ROOT}/logs/ci-long`);
    assert(job.kind === "job");

    const first = await library.listRuns(job, { limit: 10 });
    const rest = await library.listRuns(job, { limit: 500, before: first.next });
    const listed = [...first.runs, ...rest.runs].map(({ run }) => run.id);
    assert.deepEqual(listed, runs.map(({ id }) => id).reverse());
  });

  test("a presubmit's causes and a pull request are answered on the command line", async () => {
    await upload(...[1, 2, 3].map((pull) => ({ ...runAt("pull-shop", "X", pull), pull, files: BROKEN_BUILD })));
    const history = ["history", `${ROOT}/pr-logs/directory/pull-shop`, "--causes"];
    const { causes } = await prowlensJson<CauseHistory>(history, { env: env() });
    assert.deepEqual(
      causes.map(({ runs }) => runs.length),
      [3],
    );
    const pull = ["triage", `${ROOT}/pr-logs/pull/example_project/3`];
    assert.equal((await prowlensJson<PullTriage>(pull, { env: env() })).jobs[0]?.verdict, "seen-elsewhere");
  });

  test("a refusal has the service's own reason, and keys in the environment are left alone", async () => {
    await upload({ bucket: "sealed", job: "ci-one", id: "1" });
    const keys = { AWS_ACCESS_KEY_ID: s3.keys.accessKeyId, AWS_SECRET_ACCESS_KEY: s3.keys.secretAccessKey };
    const fetch = (link: string) => prowlens(["fetch", link], { env: { ...env(), ...keys, PROWLENS_GCS_TOKEN: "x" } });
    assertRefused(await fetch("s3://sealed/logs/ci-one/1"), /refused access \(AccessDenied: Access Denied/);
    assertRefused(await fetch(`${ROOT}/logs/ci-one/2`), /Run 2 of ci-one was not found in s3:/);
  });
}

suite("S3 that allows no listing, as Istio's", () => {
  const world = new BucketWorld();

  test("folders are read from its gcsweb, and objects from their own address", async () => {
    const objects = new Map<string, string>();
    const run = { bucket: "r2", job: "ci-mesh", id: "7", files: { "artifacts/a&b/pilot.log": "ready\n" } };
    putRun({ put: (path, content) => objects.set(path.slice("r2/".length), String(content)) }, run);
    const server = await serve(({ url = "" }, response) => {
      const [, where, path = ""] = /^\/(objects|s3\/r2)\/(.*)$/.exec(decodeURIComponent(url)) ?? [];
      if (where === "objects") response.writeHead(objects.has(path) ? 200 : 404).end(objects.get(path));
      else response.end(folderPage(objects, path));
    });
    try {
      const instances = [{ deck: server.url, bucket: "s3://r2", gcsweb: server.url, objects: `${server.url}/objects` }];
      const library = world.openLibrary({ settings: () => ({ instances }) });
      const target = await library.resolve(`${server.url}/view/prowjob/ci-mesh/7`);
      assert(target.kind === "run");
      const { folder, files } = await library.fetch(target.run);
      assert.deepEqual([files, filesIn(folder)["artifacts/a&b/pilot.log"]], [5, "ready\n"]);
    } finally {
      await server.close();
    }
  });
});

function folderPage(objects: Map<string, string>, folder: string): string {
  const inside = [...objects.keys()].filter((path) => path.startsWith(folder));
  const names = new Set(inside.map((path) => /^[^/]+\/?/.exec(path.slice(folder.length))?.[0] ?? ""));
  const rows = ["..", ...names].map(
    (name) => `<li class="pure-g grid-row">
      <div class="pure-u-2-5"><a href="#"><img src="/icons/file.png"> ${name.replaceAll("&", "&amp;")}</a></div>
      <div class="pure-u-1-5">${objects.get(folder + name)?.length ?? "-"}</div>
      <div class="pure-u-2-5">-</div></li>`,
  );
  return `<ul class="resource-grid">${rows.join("")}</ul>`;
}
