import assert from "node:assert/strict";
import type { Episode } from "../../../src/model/episode";
import { indexFixture } from "../../support/run";
import { at, klog, runOf } from "./support";

const KUBELET = "artifacts/node-a/kubelet.log";

function spans(episodes: readonly Episode[]): string[] {
  const second = (time: number | null): number => ((time ?? NaN) - at(0)) / 1000;
  return episodes.map(({ first, last, count }) => `${second(first.time)}-${second(last.time)} x${count}`);
}

async function check(seconds: number[], expected: string[], message = '"Widget jammed" pod="shop/web"'): Promise<void> {
  const index = await indexFixture(runOf({ [KUBELET]: seconds.map((second) => klog(second, message, "E")) }));
  assert.deepEqual(spans(await index.readEpisodes({ files: [KUBELET] })), expected);
}

suite("episodes", () => {
  test("folds repeats until a quiet gap", () => check([0, 1, 2, 30, 200, 201], ["0-30 x4", "200-201 x2"]));

  test("follows a back-off", () => check([0, 10, 30, 70, 150, 310, 610, 910], ["0-910 x8"]));

  test("follows a slow, steady rhythm", () => check([0, 60, 120, 180], ["0-180 x4"]));

  test("keeps two lone entries apart", () => check([0, 60], ["0-0 x1", "60-60 x1"]));

  test("does not let a slow rhythm swallow a flood", () =>
    check([0, 60, 120, 180, 181, 182, 183], ["0-120 x3", "180-183 x4"]));

  test("ends start-up noise after a shorter gap", () =>
    check(
      [0, 1, 2, 25],
      ["0-2 x3", "25-25 x1"],
      '"Error getting the current node from lister" err="node \\"node-a\\" not found"',
    ));

  test("tells subjects apart, but not numbers", async () => {
    const lines = ["web", "db", "web"].map((pod, n) => klog(n, `"Widget jammed" pod="shop/${pod}" tries=${n}`, "W"));
    const index = await indexFixture(runOf({ [KUBELET]: lines }));
    const subjects = (await index.readEpisodes({ nodes: ["node-a"] })).map(
      ({ entities, count }) => `${entities[0]?.value} x${count}`,
    );
    assert.deepEqual(subjects, ["shop/web x2", "shop/db x1"]);
  });

  test("counts a flood, but reads the entries that have an id asked for", async () => {
    const lines = Array.from({ length: 40 }, (_, n) => klog(n, `"Widget jammed" pod="shop/web-${n}"`, "W"));
    const index = await indexFixture(runOf({ [KUBELET]: lines }));
    const episodes = await index.readEpisodes({ perShape: 4, ids: ["web-31"] });
    assert.deepEqual(
      episodes.map(({ entities, count, counted }) => (counted ? count : entities[0]?.value)),
      ["shop/web-0", "shop/web-1", "shop/web-2", "shop/web-3", 35, "shop/web-31"],
    );
  });

  test("keeps a known line of a log with no times or levels", async () => {
    const index = await indexFixture(
      `//- build-log.txt\nbuilding\ncp: cannot write 'x': No space left on device\ndone`,
    );
    const known = (await index.readEpisodes({ nodes: [null] })).filter(({ signature }) => signature !== null);
    assert.deepEqual(
      known.map(({ first }) => first),
      [{ file: "build-log.txt", line: 2, time: null }],
    );
  });

  test("counts a flood of different errors without keeping each, and says so", async () => {
    const word = (n: number): string => [...n.toString(10)].map((digit) => "ghijklmnop"[Number(digit)]).join("");
    const flood = Array.from({ length: 6000 }, (_, n) => klog(0, `Widget ${word(n)} jammed`, "E"));
    const index = await indexFixture(
      runOf({ [KUBELET]: [...flood, klog(1, "write /var: no space left on device", "E")] }),
    );
    const episodes = await index.readEpisodes({ files: [KUBELET] });
    assert.ok(episodes.length < 5600 && episodes.some(({ counted }) => counted));
    assert.equal(
      episodes.reduce((sum, { count }) => sum + count, 0),
      6001,
    );
    assert.notEqual(episodes.at(-1)?.signature, null);
    assert.match(index.notes.join(), /kubelet.log has too many kinds/);
  });
});

suite("a search that folds floods", () => {
  const read = async (count: number, secondsApart: number) => {
    const retries = Array.from({ length: count }, (_, n) => klog(n * secondsApart, '"Retrying" pod="shop/web"'));
    const lines = retries.toSpliced(count / 2, 0, klog((count / 2) * secondsApart, '"Jammed" pod="shop/web"', "E"));
    const index = await indexFixture(runOf({ [KUBELET]: lines }));
    return (await index.readEntries({ ids: ["web"], foldsFloods: true })).entries;
  };

  test("keeps a flood's ends, its count, and the other lines within it", async () => {
    const entries = await read(300, 0.1);
    assert.deepEqual(
      [entries.length, entries[2].skipped, entries[3].level, entries.at(-1)?.line],
      [7, 294, "error", 301],
    );
  });

  test("keeps every line of a slow or a short repetition", async () => {
    assert.deepEqual([(await read(300, 2)).length, (await read(90, 0.1)).length], [301, 91]);
  });
});
