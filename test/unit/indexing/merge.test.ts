import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { indexFixture, indexFolder, writeFixture } from "../../support/run";
import { at, cri, journal, klog, logrus, places, runOf } from "./support";

const KUBELET = "artifacts/node-a/kubelet.log";
const JOURNAL = "artifacts/node-a/journal.log";

const jam = (second: number): string => journal(second, "node-a kubelet[9]", klog(second, "Widget jammed", "E"));

async function timesIn(fixture: string, file: string): Promise<(string | null)[]> {
  const index = await indexFixture(fixture);
  return [...index.entries(file)].map(({ time }) => (time === null ? null : new Date(time).toISOString()));
}

suite("one clock", () => {
  test("settles years across New Year", async () => {
    const lines = ["I1231 23:59:59.000000 1 a.go:1] old", "I0101 00:00:01.000000 1 a.go:1] new"];
    const times = await timesIn(runOf({ [KUBELET]: lines }), KUBELET);
    assert.deepEqual(times, ["2025-12-31T23:59:59.000Z", "2026-01-01T00:00:01.000Z"]);
  });

  test("takes the year from another log when there is no metadata", async () => {
    const fixture = `//- kubelet.log\n${klog(0, "a")}\n//- containerd.log\ntime="2019-01-02T10:00:00Z" level=info msg=a`;
    assert.deepEqual(await timesIn(fixture, "kubelet.log"), ["2019-01-02T10:00:00.000Z"]);
  });

  test("takes the year from a message that spells out its header's day", async () => {
    const fixture = `//- e2e.log\n${klog(0, "valid until 2030-06-01 00:00:00")}\n${klog(1, "since 2019-01-02 09:00:00")}`;
    assert.equal((await timesIn(fixture, "e2e.log"))[0], "2019-01-02T10:00:00.000Z");
  });

  test("assumes the year from the file's date, and says so", async () => {
    const folder = writeFixture("//- kubelet.log\nI1120 10:00:00.000000 1 a.go:1] a");
    utimesSync(join(folder, "kubelet.log"), new Date("2022-03-01"), new Date("2022-03-01"));
    const index = await indexFolder(folder);
    assert.equal(index.entryAt("kubelet.log", 1)?.time, Date.UTC(2021, 10, 20, 10));
    assert.match(index.notes.join(), /2021 is assumed/);
  });

  test("learns a node's zone from a line that has both local time and UTC", async () => {
    const fixture = runOf({
      "artifacts/node-a/containerd.log": [journal(7200, "node-a containerd[5]", logrus(0, "starting"))],
      [KUBELET]: [klog(7201, "a")],
    });
    assert.deepEqual(await timesIn(fixture, KUBELET), ["2026-01-02T10:00:01.000Z"]);
  });

  test("moves a build log that keeps local time into the run", async () => {
    const finished = [`{"timestamp": ${at(600) / 1000}}`];
    const fixture = runOf({ "finished.json": finished, "build-log.txt": ["2026/01/02 02:01:00 main.go:1: up"] });
    assert.deepEqual(await timesIn(fixture, "build-log.txt"), ["2026-01-02T10:01:00.000Z"]);
  });

  test("moves a log that starts whole hours after the run, and no other", async () => {
    const log = "artifacts/cp-1/kube-scheduler.log";
    const timesFrom = (clock: string) =>
      timesIn(
        runOf({ "finished.json": [`{"timestamp": ${at(600) / 1000}}`], [log]: [`I0102 ${clock}.000000 1 a.go:1] up`] }),
        log,
      );
    assert.deepEqual(await timesFrom("19:01:00"), ["2026-01-02T10:01:00.000Z"]);
    for (const clock of ["02:01:00", "18:50:00", "19:35:00", "11:05:00"])
      assert.deepEqual(await timesFrom(clock), [`2026-01-02T${clock}.000Z`]);
  });

  test("counts seconds since boot from the node's journal, or from the kernel's own clock", async () => {
    const dmesg = "artifacts/node-a/dmesg.log";
    const later = "[   90.500000] eth0: link up";
    const byJournal = { [JOURNAL]: [journal(0, "node-a kernel", "Linux version 6.1.0")], [dmesg]: [later] };
    const byKernel = { [dmesg]: [`[    2.000000] audit: type=2000 audit(${at(2) / 1000}.000:1): initialized`, later] };
    for (const files of [byJournal, byKernel]) {
      assert.equal((await timesIn(runOf(files), dmesg)).at(-1), "2026-01-02T10:01:30.500Z");
    }
    assert.deepEqual(await timesIn(runOf({ [dmesg]: [later] }), dmesg), [null]);
  });

  async function skewNotes(lags: number[]): Promise<string> {
    const bound = lags.map((_, n) =>
      klog(60 + n * 10, `"Successfully bound pod to node" pod="shop/p${n}" node="node-a"`),
    );
    const added = lags.map((lag, n) => klog(60 + n * 10 + lag, `"SyncLoop ADD" source="api" pods=["shop/p${n}"]`));
    const index = await indexFixture(runOf({ "artifacts/master/kube-scheduler.log": bound, [KUBELET]: added }));
    return index.notes.join();
  }

  test("notes a clock skew that the logs prove, and no other", async () => {
    assert.match(await skewNotes([-40]), /node-a is about 40 s behind/);
    assert.match(await skewNotes([25, 25.2, 25.1]), /node-a is about 25 s ahead/);
    assert.equal(await skewNotes([0.1, -0.1, 0]), "");
    assert.equal(await skewNotes([30, 20, 10]), "");
  });
});

suite("streams", () => {
  test("takes node and component from each line of a file that mixes them", async () => {
    const lines = [jam(1), journal(2, "node-b crio[7]", logrus(2, "Stuck", "error")), jam(3)];
    const index = await indexFixture(runOf({ "masters.log": lines }));
    const streams = index.streams.map(({ node, component, entries }) => `${node} ${component} ${entries}`);
    assert.deepEqual(streams, ["node-a kubelet 2", "node-b crio 1"]);
    assert.deepEqual(
      (await index.readEpisodes({ nodes: ["node-b"] })).map(({ first }) => first.line),
      [2],
    );
  });

  test("reads rotated files as one stream, with the pause between them", async () => {
    const index = await indexFixture(runOf({ [KUBELET]: [jam(100), jam(101)], [`${KUBELET}.1`]: [jam(0), jam(1)] }));
    const [stream, ...others] = index.streams;
    assert.deepEqual([stream?.files, stream?.entries, others], [[`${KUBELET}.1`, KUBELET], 4, []]);
    assert.deepEqual(
      stream?.gaps.map(({ before, after }) => [before.time, after.time]),
      [[at(1), at(100)]],
    );
    assert.equal(
      stream?.activity.errors.reduce((sum, count) => sum + count),
      4,
    );
  });

  test("does not take an event in the build log for a line of the kubelet's log", async () => {
    const event = "At 2026-01-02 10:05:00 +0000 UTC - event for web: {kubelet node-a} Pulled: image is present";
    const index = await indexFixture(runOf({ [KUBELET]: [jam(0)], "build-log.txt": [event] }));
    assert.equal(index.streams.find(({ component }) => component === "kubelet")?.last.time, at(0));
  });
});

suite("lines held twice", () => {
  test("counts the journal's copy of a service's log only where that log has none", async () => {
    const index = await indexFixture(runOf({ [KUBELET]: [jam(0), jam(1)], [JOURNAL]: [jam(0), jam(1), jam(90)] }));
    const expected = [`${JOURNAL}:3`, `${KUBELET}:1`, `${KUBELET}:2`];
    assert.deepEqual(places((await index.readEntries({ needles: ["jammed"] })).entries), expected);
    assert.deepEqual(
      (await index.readEpisodes()).map(({ count }) => count),
      [1, 2],
    );
    assert.deepEqual(
      index.streams.map(({ entries }) => entries),
      [3],
    );
    assert.equal((await index.readEpisodes({ files: [JOURNAL] })).length, 2);
  });

  test("finds a line in the copy when only the copy is searched", async () => {
    const index = await indexFixture(runOf({ [KUBELET]: [jam(0)], [JOURNAL]: [jam(0)] }));
    assert.deepEqual(places((await index.readEntries({ needles: ["jammed"], files: [JOURNAL] })).entries), [
      `${JOURNAL}:1`,
    ]);
  });

  test("counts `containers/` as a copy of `pods/`, but not a second replica", async () => {
    const lines = [cri(1, klog(1, "Widget jammed", "E"))];
    const original = "artifacts/node-a/pods/shop_web-1_11111111-aaaa-4bbb-8ccc-000000000001/app/0.log";
    const replica = "artifacts/node-a/pods/shop_web-2_22222222-aaaa-4bbb-8ccc-000000000002/app/0.log";
    const link = `artifacts/node-a/containers/web-1_shop_app-${"c3".repeat(32)}.log`;
    const index = await indexFixture(runOf({ [original]: lines, [replica]: lines, [link]: lines }));
    assert.deepEqual(
      [link, original, replica].map((path) => index.file(path)?.duplicateOf),
      [original, null, null],
    );
    assert.equal((await index.readEpisodes()).length, 2);
  });
});
