import assert from "node:assert/strict";
import { readRunInfo } from "../../../src/engine/paths";
import type { Triage } from "../../../src/model/answers";
import { BucketWorld, filesIn } from "../../support/bucketLibrary";
import { putRun, TEST_BUCKET } from "../../support/bucketRuns";

const KB = 1000;
const NODES = ["control-plane", "node-1", "node-2", "node-3", "node-4", "node-5"];

suite("failure first", () => {
  const world = new BucketWorld();

  function putCluster(buildLog: string): string {
    const logs = NODES.map((node) => [`artifacts/${node}/kubelet.log`, "x".repeat(100 * KB)]);
    const files = { ...Object.fromEntries(logs), "build-log.txt": buildLog, "artifacts/junit_01.xml": "<testsuite/>" };
    return putRun(world.bucket, { job: "ci-e2e", id: "1", files });
  }

  const nodesIn = (folder: string): string[] =>
    NODES.filter((node) => `artifacts/${node}/kubelet.log` in filesIn(folder));
  const blaming = (node: string): Triage => ({ causes: [{ node }], failures: [], missing: [] }) as unknown as Triage;

  test("the failure and a linked file can be opened before any other node log is asked for", async () => {
    const file = "artifacts/node-3/kubelet.log";
    let atOpening: unknown;
    await world.fetch(putCluster("log"), {
      file,
      onOpenable: (opened) => {
        const logs = world.bucket.downloads().filter((path) => path.endsWith("kubelet.log"));
        atOpening = [opened.file, logs.length, Object.keys(filesIn(opened.folder)).sort()];
      },
    });
    const onDisk = ["artifacts/junit_01.xml", file, "build-log.txt", "finished.json", "prowjob.json", "started.json"];
    assert.deepEqual(atOpening, [file, 1, onDisk]);
  });

  test("the budget goes to the node that triage implicates, then to the control plane", async () => {
    const { folder } = await world.fetch(putCluster("log"), {
      budgetBytes: 310 * KB,
      triage: async () => blaming("node-4"),
    });
    assert.deepEqual(nodesIn(folder), ["control-plane", "node-1", "node-4"]);
  });

  test("triage is asked again once the control plane can say where the pod ran", async () => {
    const triage = async (folder: string): Promise<Triage> => blaming(nodesIn(folder).length > 0 ? "node-5" : "");
    const { folder } = await world.fetch(putCluster("log"), { budgetBytes: 210 * KB, triage });
    assert.deepEqual(nodesIn(folder), ["control-plane", "node-5"]);
  });

  test("without a triage, the node that the failure names still comes first", async () => {
    const link = putCluster("created node-1 node-2\n  [FAILED] pod on node-5.zone.internal never became ready\n");
    const { folder } = await world.fetch(link, { budgetBytes: 150 * KB, triage: () => Promise.reject(new Error()) });
    assert.deepEqual(nodesIn(folder), ["node-5"]);
  });

  test("what was left out is listed with its size after a restart, and downloads on request", async () => {
    const link = putCluster("log");
    const library = world.openLibrary({ settings: () => ({ budgetBytes: 0 }) });
    const { folder, leftOut } = await library.fetch(await world.run(link));
    assert.deepEqual(
      leftOut,
      NODES.map((node) => ({ path: `artifacts/${node}/kubelet.log`, size: 100 * KB })),
    );
    assert.deepEqual(await world.library.leftOut(folder), leftOut);

    await world.library.fetchFile(folder, "artifacts/node-2/kubelet.log");
    assert.deepEqual([nodesIn(folder), (await world.library.leftOut(folder)).length], [["node-2"], 5]);
    assert.deepEqual((await library.fetch(await world.run(link), { all: true })).leftOut, []);
  });

  test("a link to a file that the run lacks still fetches the run, with a warning", async () => {
    const { warnings, files } = await world.fetch(putCluster("log"), { file: "artifacts/absent.log" });
    assert.deepEqual([files, warnings], [11, ['The run has no file "artifacts/absent.log", which the link names.']]);
  });

  test("a scale job's node logs come from its second bucket", async () => {
    const files = {
      "artifacts/master-and-node-logs.link.txt": "gs://scale-logs/ci-scale/1\n",
      "artifacts/a.txt": "own",
    };
    const link = putRun(world.bucket, { job: "ci-scale", id: "1", files });
    assert.match((await world.fetch(link)).warnings.join(), /node logs.*were not fetched.*no bucket named scale-logs/);

    world.bucket.put("scale-logs/ci-scale/1/node-1/kubelet.log", "kubelet", { gzip: true });
    world.bucket.put("scale-logs/ci-scale/1/a.txt", "second");
    const { folder } = await world.fetch(link);
    const paths = ["artifacts/node-1/kubelet.log", "artifacts/a.txt", "artifacts/scale-logs/a.txt"];
    assert.deepEqual(
      paths.map((path) => filesIn(folder)[path]),
      ["kubelet", "own", "second"],
    );
    const linkTo = await world.library.artifactLinks(folder, await readRunInfo(folder));
    assert.match(linkTo(paths[0] ?? "") ?? "", /\/scale-logs\/ci-scale\/1\/node-1\//);
    assert.match(linkTo("artifacts/a.txt") ?? "", new RegExp(TEST_BUCKET));
  });
});
