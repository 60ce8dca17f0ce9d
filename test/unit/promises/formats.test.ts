import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Explained, Triage } from "../../../src/model/answers";
import { BucketWorld, filesIn } from "../../support/bucketLibrary";
import { assertRefused, prowlens, prowlensJson } from "../../support/cli";

const V1 = join(__dirname, "../../fixtures/released/v1");
const ID = "2028047592453050369";
const JOB = { kind: "job", bucket: "example-ci-logs", path: "logs/ci-shop", job: "ci-shop" } as const;
const LINK = `gs://${JOB.bucket}/${JOB.path}/${ID}`;
const LEFT_OUT = "artifacts/node-b/audit.log";
const FETCHED_AT = 1772400000000;

suite("a store in format 1", () => {
  const world = new BucketWorld();
  let folder: string;

  // This spells out how format 1 names its records, so that a change to the code cannot change the fixture with it.
  setup(() => {
    cpSync(V1, world.folder, { recursive: true });
    folder = join(world.folder, "run");
    const key = createHash("sha256").update(folder).digest("hex").slice(0, 20);
    const records = join(world.folder, "store", "records");
    for (const name of readdirSync(records)) {
      const text = readFileSync(join(records, name), "utf8").replace('"RUN_FOLDER"', () => JSON.stringify(folder));
      writeFileSync(join(records, name.replace("RUN_KEY", key)), text);
      rmSync(join(records, name));
    }
    for (const file of Object.keys(filesIn(folder))) utimesSync(join(folder, file), 0, new Date(FETCHED_AT));
  });

  test("has its run, with all that was known of it", async () => {
    const [stored, ...others] = await world.library.storedRuns();
    assert.deepEqual([stored?.folder, stored?.complete, stored?.storedAt, others], [folder, true, FETCHED_AT, []]);
    const summary = {
      run: { bucket: JOB.bucket, deck: null, path: `${JOB.path}/${ID}`, job: JOB.job, id: ID, pull: null },
      state: "failed",
      result: "FAILURE",
      description: "Job failed.",
      started: 1772359200000,
      finished: 1772360700000,
      commits: [{ repo: "example/project", commit: "0a57cb53d1e94f0c8b7a6d5e4f3c2b1a09876543" }],
    };
    assert.deepEqual(stored?.summary, { ...stored?.summary, ...summary });
  });

  test("has its watched job, which can be unwatched", async () => {
    const job = { ...JOB, deck: "https://prow.example.com" };
    assert.deepEqual(await world.library.watchedJobs(), [job]);
    await world.library.unwatch(job);
    assert.deepEqual(await world.library.watchedJobs(), []);
  });

  test("knows what was left out, and where to get it", async () => {
    assert.deepEqual(await world.library.leftOut(folder), [{ path: LEFT_OUT, size: 3000 }]);
    world.bucket.put(`${JOB.bucket}/${JOB.path}/${ID}/${LEFT_OUT}`, "{}\n");
    await world.library.fetchFile(folder, LEFT_OUT);
    assert.deepEqual(filesIn(folder), { ...filesIn(join(V1, "run")), [LEFT_OUT]: "{}\n" });
  });

  test("knows which files it wrote, so it downloads none again and deletes them all", async () => {
    world.bucket.putFolder(`${JOB.bucket}/${JOB.path}/${ID}`, folder);
    const { files, downloaded } = await world.fetch(LINK, { out: folder });
    assert.deepEqual({ files, downloaded }, { files: 5, downloaded: 0 });
    await world.library.remove(folder);
    assert.equal(existsSync(folder), false);
  });

  test("has a run that is triaged whole, with no request", async () => {
    const { run, failures, files, skipped } = await prowlensJson<Triage>(["triage", folder], { env: world.env });
    assert.deepEqual(
      [run.job, run.id, failures.map(({ at }) => at?.line), skipped, world.bucket.requests],
      [JOB.job, ID, [7], [], []],
    );
    assert.deepEqual(files.map(({ file }) => file).sort(), Object.keys(filesIn(folder)).sort());
  });

  test("is refused and left untouched once a newer version has taken it over", async () => {
    world.bucket.putFolder(`${JOB.bucket}/${JOB.path}/${ID}`, folder);
    writeFileSync(join(world.folder, "store", "store.json"), '{"version":999}');
    const [before, { library }] = [filesIn(world.folder), world];
    const job = { ...JOB, deck: null };
    for (const use of [
      () => library.storedRuns(),
      () => library.watchedJobs(),
      () => library.watch(job),
      () => library.unwatch(job),
      () => library.addFolder(world.folder),
      () => library.fetchFile(folder, LEFT_OUT),
      () => library.remove(folder),
      () => library.history(job),
    ]) {
      await assert.rejects(use, { kind: "store", message: /newer Prowlens.*format 999.*Update/ });
    }
    assertRefused(await prowlens(["fetch", LINK], { env: world.env }), /newer Prowlens/);
    assert.deepEqual(filesIn(world.folder), before);
  });
});

suite("a signature file in format 1", () => {
  test("loads without a problem, and each signature matches", async () => {
    const log = join(V1, "run/artifacts/node-b/kubelet.log");
    const { stdout, stderr } = await prowlens(["explain", log, "--json", "--signatures", join(V1, "signatures.yaml")]);
    assert.equal(stderr, "");
    const entries = stdout.trim().split("\n");
    assert.deepEqual(
      entries
        .flatMap((line) => (JSON.parse(line) as Explained).signature ?? [])
        .flatMap(({ id, role }) => (id.startsWith("widget-") ? `${id} ${role}` : [])),
      [
        "widget-store-locked cause",
        "widget-store-unlocked context",
        "widget-metrics-late noise",
        "widget-gave-up symptom",
      ],
    );
  });
});
