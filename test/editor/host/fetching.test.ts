import assert from "node:assert/strict";
import * as vscode from "vscode";
import { FIRST_START, idAt, putRun, TEST_BUCKET } from "../../support/bucketRuns";
import { click, eventually, execute, labelsUnder, landsOn, treeRow, withSetting } from "../support/host";
import { bucket } from "../support/hostBucket";
import { GO_TEST_LOG, writeRun } from "../support/logs";
import { FAILURE_LINE, KUBELET_LOG, putSample, SAMPLE_ID } from "../support/sample";

const HOUR = 3_600_000;

suite("Fetching and the tree", () => {
  teardown(() => {
    bucket.fault = () => undefined;
  });

  test("a link to a line of a file opens that line", async () => {
    await execute("prowlens.fetchRun", `${putSample(bucket, "ci-anchored")}#1:build-log.txt%3A17`);
    await landsOn("build-log.txt", 17);
  });

  test("what the budget left out shows with its size, and downloads on a click", async () => {
    await withSetting("fetchBudgetMiB", 0, () => execute("prowlens.fetchRun", putSample(bucket, "ci-budget")));
    await landsOn("build-log.txt", FAILURE_LINE);
    const leftOut = await treeRow("ci-budget", SAMPLE_ID, "Not downloaded", "e2e-k45qg-worker", "kubelet.log");
    assert.match(String(leftOut.item.description), /^\d+ KiB$/);
    await click(leftOut.item.command);
    await landsOn(KUBELET_LOG, 1);

    await execute("prowlens.downloadLeftOut", await treeRow("ci-budget", SAMPLE_ID, "Not downloaded"));
    await treeRow("ci-budget", SAMPLE_ID, "Likely causes", /sandbox/i);
    assert.ok(!(await labelsUnder(await treeRow("ci-budget", SAMPLE_ID))).includes("Not downloaded"));
  });

  test("a watched job lists its runs newest first, by state, a page at a time", async () => {
    const ids = Array.from({ length: 25 }, (_, age) => idAt(FIRST_START - age * HOUR));
    const states = ["running", "aborted", "never-started", "passed"] as const;
    ids.forEach((id, age) => putRun(bucket, { job: "ci-watched", id, state: states[age] ?? "failed" }));
    await execute("prowlens.watchJob", `gs://${TEST_BUCKET}/logs/ci-watched`);

    const loadMore = await treeRow("ci-watched", "Load more");
    assert.deepEqual(await labelsUnder(await treeRow("ci-watched")), [...ids.slice(0, 20), "Load more"]);
    for (const [age, word] of ["Running", "Aborted", "Never started", "Passed", "Failed"].entries()) {
      assert.match(String((await treeRow("ci-watched", ids[age] ?? "")).item.label), new RegExp(`^${word}, `));
    }
    await click(loadMore.item.command);
    await eventually(async () => assert.deepEqual(await labelsUnder(await treeRow("ci-watched")), ids));
    assert.ok(!bucket.requests.some(({ path }) => path.includes("ci-watched") && path.endsWith("build-log.txt")));

    await execute("prowlens.copyLink", await treeRow("ci-watched", ids[4] ?? ""));
    assert.ok((await vscode.env.clipboard.readText()).endsWith(`/logs/ci-watched/${ids[4]}`));
    await execute("prowlens.unwatchJob", await treeRow("ci-watched"));
    assert.ok(!(await labelsUnder()).includes("ci-watched"));
  });

  test("a job that cannot be listed says why, and a refresh tries again", async () => {
    const link = putRun(bucket, { job: "ci-private", id: "7", files: { "build-log.txt": GO_TEST_LOG } });
    bucket.fault = () => 403;
    await execute("prowlens.watchJob", link);
    assert.equal((await treeRow("ci-private", /private|token/i)).item.command?.command, "prowlens.setToken");

    bucket.fault = () => undefined;
    await execute("prowlens.refresh", await treeRow("ci-private"));
    await click((await treeRow("ci-private", "7")).item.command);
    await landsOn("build-log.txt", 5);
  });

  test("a missing run and a folder without logs leave nothing in the tree", async () => {
    const before = await labelsUnder();
    await execute("prowlens.fetchRun", `gs://${TEST_BUCKET}/logs/ci-expired/1`);
    await execute("prowlens.openRunFolder", vscode.Uri.file(writeRun("no-logs", { "photo.png": Buffer.alloc(64) })));
    assert.deepEqual(await labelsUnder(), before);
  });

  test("an added folder lists what it skipped, and can be taken off the list", async () => {
    const root = writeRun("with-a-core-dump", {
      "build-log.txt": GO_TEST_LOG,
      "artifacts/core.log": Buffer.alloc(999),
    });
    await execute("prowlens.openRunFolder", vscode.Uri.file(root));
    assert.match(String((await treeRow("with-a-core-dump", "Skipped", "core.log")).item.description), /binary/i);

    await execute("prowlens.forgetRun", await treeRow("with-a-core-dump"));
    assert.ok(!(await labelsUnder()).includes("with-a-core-dump"));
    assert.equal((await vscode.workspace.fs.stat(vscode.Uri.file(root))).type, vscode.FileType.Directory);
  });
});
