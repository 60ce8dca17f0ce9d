import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { FetchProgress } from "../../../src/model/library";
import { BucketWorld, filesIn } from "../../support/bucketLibrary";
import { idAt, putRun, TEST_BUCKET } from "../../support/bucketRuns";

const ROOT = `${TEST_BUCKET}/logs/ci-e2e/2008000000000000001`;
const LINK = `gs://${ROOT}`;

suite("fetching a run", () => {
  const world = new BucketWorld();
  const put = (files: Record<string, string>): void =>
    Object.entries(files).forEach(([path, text]) => world.bucket.put(`${ROOT}/${path}`, Buffer.from(text, "latin1")));

  test("reproduces it byte for byte, through short pages and gzip encoding", async () => {
    const files = {
      "build-log.txt": "one\r\ntwo",
      "artifacts/empty.log": "",
      "artifacts/a b+c%23é.log": "odd name",
      "artifacts/node/journal": gzipSync("gzip under a plain name").toString("latin1"),
    };
    put(files);
    world.bucket.put(`${ROOT}/artifacts/encoded.log`, "stored encoded", { gzip: true });
    world.bucket.put(`${ROOT}/artifacts/composite.log`, "123456789", { crc32c: "4waSgw==" });
    world.bucket.put(`${ROOT}/artifacts/placeholder/`, "");
    world.bucket.put(`${ROOT}2/build-log.txt`, "another run");
    world.bucket.pageSize = 2;
    const out = join(world.folder, "out");
    let progress: FetchProgress | undefined;

    const result = await world.fetch(LINK, { out, all: true, onProgress: (latest) => (progress = latest) });

    const expected = { ...files, "artifacts/encoded.log": "stored encoded", "artifacts/composite.log": "123456789" };
    assert.deepEqual(filesIn(out), expected);
    assert.deepEqual(readdirSync(out).sort(), ["artifacts", "build-log.txt"]);
    assert.deepEqual([result.folder, result.files, result.bytes], [out, 6, Object.values(expected).join("").length]);
    assert.deepEqual([progress?.doneFiles, progress?.doneBytes], [6, progress?.totalBytes]);
  });

  test("downloads only what changed when it is repeated", async () => {
    put({ "build-log.txt": "log", "prowjob.json": "{}" });
    world.bucket.put(`${ROOT}/artifacts/encoded.log`, "text", { gzip: true });
    await world.fetch(LINK);
    put({ "prowjob.json": "{ }", "podinfo.json": "{}" });
    world.bucket.requests = [];

    const { folder, files, downloaded } = await world.openLibrary().fetch(await world.run(LINK));

    assert.deepEqual(world.bucket.downloads().sort(), [`${ROOT}/podinfo.json`, `${ROOT}/prowjob.json`]);
    assert.deepEqual([files, downloaded, filesIn(folder)["prowjob.json"]], [4, 2, "{ }"]);
  });

  test("never overwrites or deletes a file that it did not write", async () => {
    put({ "theirs.txt": "remote", "same.txt": "same", "edited.txt": "remote", "artifacts/ours.log": "remote" });
    const out = join(world.folder, "out");
    mkdirSync(out);
    const mine = { "theirs.txt": "rem", "same.txt": "same", "notes.md": "my notes" };
    for (const [name, text] of Object.entries(mine)) writeFileSync(join(out, name), text);
    await world.fetch(LINK, { out });
    writeFileSync(join(out, "edited.txt"), "my edit");
    put({ "same.txt": "newer", "edited.txt": "newer" });

    const { skipped } = await world.fetch(LINK, { out });
    await world.library.remove(out);

    assert.deepEqual(skipped.map(({ file }) => file).sort(), ["edited.txt", "same.txt", "theirs.txt"]);
    assert.deepEqual(filesIn(out), { ...mine, "edited.txt": "my edit" });
  });

  test("repairs a file of its own that was cut short", async () => {
    put({ "build-log.txt": "the whole log" });
    const { folder } = await world.fetch(LINK);
    truncateSync(join(folder, "build-log.txt"), 3);
    await world.fetch(LINK);
    assert.deepEqual(filesIn(folder), { "build-log.txt": "the whole log" });
  });

  test("keeps every object inside the run's folder, whatever its name", async () => {
    const names = ["../../up.txt", "/rooted", "a/./b", "..\\back", "CON", "x:y", "Case", "case", "dir", "dir/in"];
    put(Object.fromEntries([...names, "n".repeat(300), ".prowlens-partial/x"].map((name) => [name, name])));
    const parent = join(world.folder, "parent");

    const { folder, skipped } = await world.fetch(LINK, { out: join(parent, "a", "out") });

    assert.deepEqual(skipped, []);
    assert.equal(new Set(Object.values(filesIn(folder))).size, names.length + 2);
    assert.equal(Object.keys(filesIn(parent)).length, names.length + 2);
  });

  test("does not write through a link to another folder", async () => {
    put({ "build-log.txt": "log", "artifacts/node.log": "text" });
    const [out, elsewhere] = [join(world.folder, "out"), join(world.folder, "elsewhere")];
    for (const folder of [out, elsewhere]) mkdirSync(folder);
    symlinkSync(elsewhere, join(out, "artifacts"), "junction");
    const { skipped } = await world.fetch(LINK, { out });
    assert.deepEqual([skipped[0]?.file, filesIn(elsewhere)], ["artifacts/node.log", {}]);
  });

  test("does not mix two runs in one folder", async () => {
    const out = join(world.folder, "out");
    await world.fetch(putRun(world.bucket, { job: "ci-e2e", id: "1" }), { out });
    await assert.rejects(world.fetch(putRun(world.bucket, { job: "ci-e2e", id: "2" }), { out }), /already holds run 1/);
  });

  test("says that an old run has expired, and leaves nothing behind", async () => {
    put({ "build-log.txt": "log" });
    const out = join(world.folder, "out");
    const link = (time: number): string => `gs://${TEST_BUCKET}/logs/ci-e2e/${idAt(time)}`;
    await assert.rejects(world.fetch(link(Date.UTC(2020, 1)), { out }), {
      kind: "not-found",
      message: /days old.*expired/,
    });
    await assert.rejects(world.fetch(link(Date.now()), { out }), { kind: "not-found", message: /Check the link/ });
    await assert.rejects(world.fetch("gs://absent/logs/ci-e2e/1", { out }), /no bucket named absent/);
    assert.deepEqual([existsSync(out), await world.library.storedRuns()], [false, []]);
  });

  test("says that a run is still going", async () => {
    const result = await world.fetch(putRun(world.bucket, { job: "ci-e2e", id: idAt(Date.now()), state: "running" }));
    assert.match(result.warnings.join(), /still running.*fetch it again/);
  });

  test("says that the folder cannot be written", async () => {
    put({ "build-log.txt": "log" });
    const out = join(world.folder, "file");
    writeFileSync(out, "mine");
    await assert.rejects(world.fetch(LINK, { out }), { kind: "disk", message: /Cannot write to/ });
  });

  test("opening a link warns of the files that were not stored", async () => {
    put({ "build-log.txt": "log", "a.log": "a", "b.log": "b" });
    const run = await world.run(LINK);
    const { folder } = await world.library.fetch(run);
    for (const file of ["a.log", "b.log"]) writeFileSync(join(folder, file), "my notes");
    const { warnings } = await world.library.fetchOrReuse(run);
    assert.match(warnings.join("\n"), /^Skipped [ab].log and 1 other file: .*did not write.*\.$/);
  });

  test("says that there is no network, and then offers the stored copy", async () => {
    put({ "build-log.txt": "log" });
    const run = await world.run(LINK);
    const { folder } = await world.library.fetch(run);
    await world.bucket.close();
    const offline = world.openLibrary();

    await assert.rejects(offline.fetch(run), {
      kind: "network",
      message: /Cannot reach 127.0.0.1.*network connection/,
    });
    assert.equal((await offline.fetchOrReuse(run)).folder, folder);
    assert.equal((await offline.storedRuns())[0]?.complete, true);
  });
});
