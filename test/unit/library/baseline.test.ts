import assert from "node:assert/strict";
import type { RunInfo } from "../../../src/model/run";
import { BucketWorld, filesIn } from "../../support/bucketLibrary";
import { putRun, TEST_BUCKET } from "../../support/bucketRuns";
import { putEventedPlegScenario, runAt } from "../../support/bucketScenarios";

suite("a baseline", () => {
  const world = new BucketWorld();
  const putStrip = (strip: string): string[] =>
    [...strip].map((mark, hour) => putRun(world.bucket, runAt("ci-e2e", mark, hour)));
  const lastPassOf = async (link = ""): Promise<string> => {
    const { run } = await world.library.lastPass(await world.run(link));
    return `gs://${run.bucket}/${run.path}`;
  };

  test("is the newest pass before the run, however many pages back", async () => {
    const links = putStrip(`..an${"X".repeat(45)}.`);
    assert.equal(await lastPassOf(links.at(-2)), links[1]);
  });

  test("of a presubmit may come from another pull request", async () => {
    const [pass, failure] = [".", "X"].map((mark, hour) =>
      putRun(world.bucket, { ...runAt("pull", mark, hour), pull: hour + 1 }),
    );
    assert.equal(await lastPassOf(failure), pass);
  });

  test("that is out of reach gets a clear message", async () => {
    const links = putStrip("XaX.");
    await assert.rejects(lastPassOf(links[2]), {
      kind: "not-found",
      message: /No passing run of ci-e2e is among the 2/,
    });
    await assert.rejects(lastPassOf(links[0]), /earlier runs may have expired/);
  });

  test("takes only the logs of the failed run's components", async () => {
    const run = await world.run(putEventedPlegScenario(world.bucket).lastGood);
    const { folder } = await world.library.fetchBaseline(run, { components: ["kubelet", "containerd", null] });
    const logs = Object.keys(filesIn(folder)).filter((path) => /\.(?:log|txt)$/.test(path));
    assert.deepEqual(logs.map((path) => path.split("/").at(-1)).sort(), [
      "build-log.txt",
      "containerd.log",
      "kubelet.log",
    ]);
  });

  test("spreads a small budget over the components", async () => {
    const logs = ["a", "b", "c"].flatMap((node) => [
      [`artifacts/node-${node}/kubelet.log`, "x".repeat(1000)],
      [`artifacts/node-${node}/containerd.log`, "x".repeat(500)],
    ]);
    const run = await world.run(putRun(world.bucket, { job: "ci-e2e", id: "1", files: Object.fromEntries(logs) }));
    const { folder } = await world.library.fetchBaseline(run, {
      components: ["kubelet", "containerd"],
      budgetBytes: 1600,
    });
    const taken = Object.keys(filesIn(folder)).filter((path) => path.endsWith(".log"));
    assert.deepEqual(taken.sort(), ["artifacts/node-a/containerd.log", "artifacts/node-a/kubelet.log"]);
  });

  test("can be found for a folder that was downloaded by other means", async () => {
    const [link = ""] = putStrip("X");
    const { id, path } = await world.run(link);
    const instances = [{ deck: world.bucket.url, bucket: TEST_BUCKET }];
    const library = world.openLibrary({ settings: () => ({ instances }) });
    const originOf = async (known: Partial<RunInfo>): Promise<string> =>
      (await library.originOf(world.folder, { job: null, id: null, url: null, ...known } as RunInfo)).path;

    assert.equal(await originOf({ url: link }), path);
    assert.equal(await originOf({ job: "ci-e2e", id }), path);
    await assert.rejects(originOf({ job: "other", id }), /Cannot tell which job/);
  });
});
