import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { explainDiskError, prune } from "../../../src/library/disk";
import { LocalNames } from "../../../src/library/localNames";
import type { JobRef } from "../../../src/model/remote";
import { BucketWorld } from "../../support/bucketLibrary";
import { putRun, TEST_BUCKET } from "../../support/bucketRuns";

const jobNamed = (job: string): JobRef => ({ kind: "job", bucket: TEST_BUCKET, path: `logs/${job}`, job, deck: null });

suite("the store", () => {
  const world = new BucketWorld();

  test("keeps what two windows add at once, across a restart", async () => {
    const [first, second] = [world.library, world.openLibrary()];
    await Promise.all([first.watch(jobNamed("a")), second.watch(jobNamed("b")), second.watch(jobNamed("c"))]);
    await Promise.all([world.fetch(putRun(world.bucket, { job: "a", id: "1" })), second.addFolder(world.folder)]);
    await first.unwatch(jobNamed("c"));

    const restarted = world.openLibrary();
    assert.deepEqual(await restarted.watchedJobs(), [jobNamed("a"), jobNamed("b")]);
    assert.deepEqual((await restarted.storedRuns()).map(({ summary }) => summary?.state).sort(), ["failed", undefined]);
  });

  test("deletes a fetched run, but only forgets an added folder", async () => {
    const { folder, bytes } = await world.fetch(putRun(world.bucket, { job: "a", id: "1", files: { "x/y.log": "y" } }));
    const added = join(world.folder, "mine");
    mkdirSync(added);
    await world.library.addFolder(added);
    assert.equal(await world.library.diskUse(folder), bytes);
    let changes = 0;
    world.library.onDidChange(() => changes++);

    await Promise.all([world.library.remove(folder), world.library.remove(added)]);

    assert.deepEqual([existsSync(folder), existsSync(added), changes], [false, true, 2]);
    assert.deepEqual(await world.library.storedRuns(), []);
  });

  test("drops a run whose folder is gone, and fetches it again whole", async () => {
    const link = putRun(world.bucket, { job: "a", id: "1" });
    rmSync((await world.fetch(link)).folder, { recursive: true });
    assert.deepEqual(await world.library.storedRuns(), []);
    assert.equal((await world.fetch(link)).downloaded, 4);
  });

  test("loses only the record that is damaged", async () => {
    for (const job of ["a", "b"]) await world.library.watch(jobNamed(job));
    const jobs = join(world.folder, "store", "jobs");
    writeFileSync(join(jobs, readdirSync(jobs)[0] ?? ""), '{"kind":');
    assert.equal((await world.library.watchedJobs()).length, 1);
  });

  test("forgets what it read of runs long ago", async () => {
    const cache = join(world.folder, "store", "cache");
    mkdirSync(cache, { recursive: true });
    writeFileSync(join(cache, "old.json"), "{}");
    utimesSync(join(cache, "old.json"), 0, 0);
    putRun(world.bucket, { job: "a", id: "1" });
    await world.library.listRuns(jobNamed("a"));
    assert.match(readdirSync(cache).join(), /^[0-9a-f]{20}\.json$/);
  });

  test("keeps the newest of what it read, up to a size", async () => {
    for (const second of [1, 2, 3]) {
      writeFileSync(join(world.folder, String(second)), "12345");
      utimesSync(join(world.folder, String(second)), second, second);
    }
    await prune(world.folder, { ageMs: Infinity, bytes: 10 });
    assert.deepEqual(readdirSync(world.folder).sort(), ["2", "3"]);
  });

  test("a full disk has a message of its own", () => {
    const error = Object.assign(new Error("no space left on device"), { code: "ENOSPC", syscall: "write" });
    assert.match(String(explainDiskError(error, "run")), /disk that holds run is full.*fetch again to resume/);
  });
});

suite("local names", () => {
  const pathsOn = (platform: NodeJS.Platform, names: string[]): string[] => {
    const local = new LocalNames(platform);
    return names.map((name) => local.pathOf(name).replace(/~[0-9a-f]{8}/, "~tag"));
  };

  test("stay as they are where the system allows them", () => {
    const names = ["a/Metrics_10:00:00Z.json", "aux.log", "A.log", "a.log", "ends.", "..."];
    assert.deepEqual(pathsOn("linux", names), names);
  });

  test("are made safe for Windows", () => {
    assert.deepEqual(pathsOn("win32", ["C:/x", "..\\x", "aux.log", "ends./x ", "../x", "auxiliary"]), [
      "C%3A/x",
      "..%5Cx",
      "%61ux.log",
      "ends%2E/x%20",
      "%2E%2E/x",
      "auxiliary",
    ]);
  });

  test("that differ only by case stay apart on macOS", () => {
    const paths = pathsOn("darwin", ["A.log", "a.log", "Node/x", "node/x", "node/y", "a.log"]);
    assert.deepEqual(paths, ["A.log", "a~tag.log", "Node/x", "node~tag/x", "node~tag/y", "a~tag.log"]);
  });
});
