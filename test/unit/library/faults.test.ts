import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import type { BucketRequest, Fault } from "../../support/bucket";
import { BucketWorld, filesIn } from "../../support/bucketLibrary";
import { TEST_BUCKET } from "../../support/bucketRuns";

const ROOT = `${TEST_BUCKET}/logs/ci-e2e/1`;
const LINK = `gs://${ROOT}`;
const FETCHER = join(__dirname, "../../support/bucketFetcher.ts");

suite("fetching over a poor connection", () => {
  const world = new BucketWorld();
  let out: string;
  setup(() => (out = join(world.folder, "out")));

  /** Uploads files that do not compress, every third one gzip-encoded. */
  function putFiles(count: number, bytes: number): Record<string, string> {
    const files: Record<string, string> = {};
    for (let index = 0; index < count; index++) {
      const path = index === 0 ? "build-log.txt" : `artifacts/node-${index % 4}/${index}.log`;
      const content = createHash("shake256", { outputLength: bytes }).update(path).digest();
      world.bucket.put(`${ROOT}/${path}`, content, { gzip: index % 3 === 1 });
      files[path] = content.toString("latin1");
    }
    return files;
  }

  function failFirstDownloads(...faults: Fault[]): void {
    world.bucket.fault = ({ kind }) => (kind === "download" ? faults.shift() : undefined);
  }

  function seededFaults(seed: number): (request: BucketRequest) => Fault | undefined {
    const faults = fc.constantFrom<Fault>(503, 429, 500, 408, "cut", "reset", "corrupt", "empty-page");
    const drawn = fc.sample(faults, { seed, numRuns: 5000 });
    const dice = fc.sample(fc.noBias(fc.nat(3)), { seed, numRuns: 5000 });
    return () => (dice.pop() === 0 ? drawn.pop() : undefined);
  }

  const ranges = (): (string | undefined)[] =>
    world.bucket.requests.filter(({ kind }) => kind === "download").map(({ headers }) => headers.range);

  for (const seed of [1, 2, 3]) {
    test(`random faults cost no byte (seed ${seed})`, async () => {
      const files = putFiles(40, 30_000);
      Object.assign(world.bucket, { pageSize: 7, fault: seededFaults(seed) });
      await world.fetch(LINK, { out, all: true });
      assert.deepEqual(filesIn(out), files);
    });
  }

  test("a cut body resumes where it stopped, however often it is cut", async () => {
    const files = putFiles(1, 1 << 16);
    failFirstDownloads(...Array<Fault>(12).fill("cut"));
    await world.fetch(LINK, { out });
    assert.deepEqual(filesIn(out), files);
    assert.match(ranges().at(-1) ?? "", /^bytes=6\d{4}-$/);
  });

  test("a stalled body times out and is tried again", async () => {
    const files = putFiles(1, 1000);
    failFirstDownloads("stall");
    await world.openLibrary({ timing: { retryMs: 1, stallMs: 300 } }).fetch(await world.run(LINK), { out });
    assert.deepEqual(filesIn(out), files);
  });

  test("an object that is replaced midway arrives as its new self", async () => {
    putFiles(1, 1000);
    let downloads = 0;
    world.bucket.fault = ({ kind }) => {
      if (kind === "download" && ++downloads === 2) world.bucket.put(`${ROOT}/build-log.txt`, "new".repeat(900));
      return downloads === 1 ? "cut" : undefined;
    };
    await world.fetch(LINK, { out });
    assert.deepEqual(filesIn(out), { "build-log.txt": "new".repeat(900) });
  });

  test("an object that is deleted midway is listed as skipped", async () => {
    putFiles(2, 10);
    world.bucket.fault = ({ kind }) =>
      void (kind === "download" && world.bucket.delete(`${ROOT}/artifacts/node-1/1.log`));
    assert.match((await world.fetch(LINK, { out })).skipped[0]?.reason ?? "", /deleted from the bucket/);
  });

  test("a proxy that has gzip inflated on the way does no harm", async () => {
    const files = putFiles(3, 5000);
    world.bucket.alwaysInflates = true;
    failFirstDownloads("cut", "cut", "cut", "cut", "cut");
    await world.fetch(LINK, { out });
    assert.deepEqual(filesIn(out), files);
  });

  for (const unlisted of [["md5Hash"], ["contentEncoding"], ["size", "md5Hash"], ["generation", "md5Hash"]]) {
    test(`a server that lists no ${unlisted.join(" or ")} costs no byte`, async () => {
      const files = putFiles(3, 5000);
      world.bucket.unlisted = unlisted;
      failFirstDownloads("cut", "cut", "cut");
      await world.fetch(LINK, { out });
      assert.deepEqual(filesIn(out), files);
    });
  }

  test("without generations or checksums, two versions of one size are neither joined nor confused", async () => {
    putFiles(1, 1000);
    world.bucket.unlisted = ["generation", "md5Hash"];
    let downloads = 0;
    world.bucket.fault = ({ kind }) => {
      if (kind === "download" && ++downloads === 2) world.bucket.put(`${ROOT}/build-log.txt`, "b".repeat(1000));
      return downloads === 1 ? "cut" : undefined;
    };
    await world.fetch(LINK, { out });
    assert.deepEqual(filesIn(out), { "build-log.txt": "b".repeat(1000) });

    world.bucket.put(`${ROOT}/build-log.txt`, "c".repeat(1000));
    await world.fetch(LINK, { out });
    assert.deepEqual(filesIn(out), { "build-log.txt": "c".repeat(1000) });
  });

  test("a file that never passes its checksum gets no name, and the rest still arrives", async () => {
    const files = putFiles(3, 100);
    world.bucket.put(`${ROOT}/artifacts/composite.log`, "123456780", { crc32c: "4waSgw==" });
    await assert.rejects(world.fetch(LINK, { out }), /composite.log.*checksum/);
    assert.deepEqual(filesIn(out), files);
    assert.equal((await world.library.storedRun(out))?.complete, false);
  });

  test("a fetch that brings no file leaves no run", async () => {
    putFiles(2, 100);
    world.bucket.fault = ({ kind }) => (kind === "download" ? 503 : undefined);
    await assert.rejects(world.fetch(LINK, { out: join(out, "nested", "run") }), /status 503/);
    assert.deepEqual([existsSync(out), await world.library.storedRuns()], [false, []]);
  });

  test("a store that cannot be made says how to move it, and leaves no run", async () => {
    putFiles(1, 100);
    writeFileSync(join(world.folder, "store"), "");
    await assert.rejects(world.fetch(LINK, { out }), /Set PROWLENS_DATA_DIR/);
    assert(!existsSync(out));
  });

  test("a cancelled fetch resumes in the middle of a file", async () => {
    const files = putFiles(1, 1 << 20);
    world.bucket.bytesPerSecond = 1 << 20;
    const cancel = new AbortController();
    const onProgress = ({ doneBytes }: { doneBytes: number }): void => void (doneBytes > 0 && cancel.abort());
    await assert.rejects(world.fetch(LINK, { out, signal: cancel.signal, onProgress }), { name: "AbortError" });
    assert(!existsSync(join(out, "build-log.txt")));

    world.bucket.bytesPerSecond = Infinity;
    await world.fetch(LINK, { out });
    assert.deepEqual(filesIn(out), files);
    assert.match(ranges().at(-1) ?? "", /^bytes=[1-9]/);
  });

  test("the progress counts what has arrived while one file is stalled", async () => {
    putFiles(10, 100);
    const isOfStalled = ({ kind, path }: BucketRequest): boolean => kind === "download" && path.endsWith("/9.log");
    world.bucket.fault = (request) => (isOfStalled(request) ? "stall" : undefined);
    const cancel = new AbortController();
    const onProgress = ({ doneFiles }: { doneFiles: number }): void => void (doneFiles === 9 && cancel.abort());
    await assert.rejects(world.fetch(LINK, { out, signal: cancel.signal, onProgress }), { name: "AbortError" });
    assert(world.bucket.requests.filter(isOfStalled).length <= 1, "the count did not wait for the stall's retry");
  });

  test("two windows can fetch one run at once", async () => {
    const files = putFiles(60, 100_000);
    const run = await world.run(LINK);
    const results = await Promise.all([world.library, world.openLibrary()].map((window) => window.fetch(run, { out })));
    assert.deepEqual(
      results.map(({ files, skipped }) => [files, skipped]),
      [
        [60, []],
        [60, []],
      ],
    );
    assert.deepEqual(filesIn(out), files);
  });

  test("a process that is killed at random points leaves only whole files, and the run is finished later", async () => {
    const files = putFiles(120, 150_000);
    const faults = seededFaults(4);
    for (const killAt of [
      ...fc.sample(fc.noBias(fc.integer({ min: 8, max: 40 })), { seed: 4, numRuns: 4 }),
      Infinity,
    ]) {
      const env = { SystemRoot: process.env.SystemRoot, ...world.env };
      const child = spawn(process.execPath, ["--require", "tsx/cjs", FETCHER, LINK, out], { env, stdio: "inherit" });
      let requests = 0;
      world.bucket.fault = (request) => (++requests === killAt ? void child.kill("SIGKILL") : faults(request));
      await once(child, "exit");
      for (const [path, content] of Object.entries(existsSync(out) ? filesIn(out) : {})) {
        assert(path.startsWith(".prowlens-partial/") || content === files[path], path);
      }
    }
    assert.deepEqual(filesIn(out), files);
  });
});
