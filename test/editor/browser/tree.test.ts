import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { startBucket, type Bucket } from "../../support/bucket";
import { FIRST_START, idAt, putRun, type TestRun } from "../../support/bucketRuns";
import { jobLink } from "../../support/bucketTakes";
import { scratchFolder } from "../../tools/paths";
import { Workbench } from "../../tools/workbench";
import { numberedLog } from "../support/logs";

/** These tests look for races. `ROUNDS=20` repeats them, which tells most on a busy machine. */
const ROUNDS = Number(process.env.ROUNDS ?? 1);
const NAMES = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot"];
const FAILED = {
  "build-log.txt": `${NAMES.map((name) => `=== RUN   Test${name}\n    a_test.go:12: got 3, want 4\n--- FAIL: Test${name} (0.01s)\n`).join("")}FAIL\n`,
  "artifacts/node-a/kubelet.log": numberedLog(2000, []),
  "artifacts/node-b/containerd.log": numberedLog(10, []),
};

suite("The tree, while runs change under it", () => {
  let bucket: Bucket;
  let workbench: Workbench;
  let store: string;
  let hours = 0;

  const newRun = (): TestRun => ({ job: "ci-unit", id: idAt(FIRST_START + ++hours * 3_600_000) });
  const press = (name: string): Promise<void> =>
    workbench.page.locator(".sidebar").getByRole("button", { name, exact: true }).first().click();

  async function fetch(run: TestRun): Promise<void> {
    const link = putRun(bucket, run);
    await press("Fetch prow run");
    await workbench.answer("Paste a link", link);
  }

  suiteSetup(async () => {
    bucket = await startBucket();
    store = scratchFolder("store");
    const env = { STORAGE_EMULATOR_HOST: bucket.url, PROWLENS_DATA_DIR: store };
    workbench = await Workbench.open({ env });
    await workbench.showRunsView();
  });

  teardown(async () => {
    bucket.fault = () => undefined;
    await workbench.treeRow("Downloading").waitFor({ state: "detached" });
    await workbench.page.keyboard.press("Control+k");
    await workbench.page.keyboard.press("Control+w");
    for (const folder of ["records", "runs"]) rmSync(join(store, folder), { recursive: true, force: true });
    await press("Refresh runs");
    await workbench.treeRow("ci-unit").waitFor({ state: "detached" });
  });

  suiteTeardown(async () => {
    await workbench.close();
    await bucket.close();
  });

  for (let round = 1; round <= ROUNDS; round++) {
    test("a fetched run opens by itself with a row for each failure, and one click opens any", async () => {
      await fetch({ ...newRun(), files: FAILED });
      await workbench.untilAt("build-log.txt", 3);
      await workbench.treeRow(/Failures\s*6/).waitFor();
      await workbench.treeRow("Downloading").waitFor({ state: "detached" });
      for (const name of NAMES) await workbench.treeRow(new RegExp(`^Test${name}`)).waitFor();
      await press("Refresh runs");
      await workbench.treeRow(/^TestEcho/).click();
      await workbench.untilAt("build-log.txt", 15);
    });

    test("a run that was fetched while it ran claims no result, and has its failures after Refresh", async () => {
      const run = newRun();
      await fetch({ ...run, state: "running" });
      await workbench.treeRow("No result yet").waitFor();
      putRun(bucket, { ...run, files: FAILED });
      await press("Refresh runs");
      await workbench.treeRow(/^TestFoxtrot/).waitFor();
      await workbench.treeRow(new RegExp(`^Failed.*${run.id}`)).waitFor();
    });

    test("a run that is deleted while it downloads stays deleted", async () => {
      const run = newRun();
      bucket.fault = ({ kind, path }) => (kind === "download" && path.endsWith("kubelet.log") ? "stall" : undefined);
      await fetch({ ...run, files: FAILED });
      await workbench.untilAt("build-log.txt", 3);
      await workbench.treeRow("Downloading").waitFor();
      await workbench.fromMenu(workbench.treeRow(run.id), "Delete run");
      await workbench.page.getByRole("button", { name: "Delete", exact: true }).click();
      await workbench.treeRow(run.id).waitFor({ state: "detached" });
      await workbench.notification(`Fetching ci-unit ${run.id}`).waitFor({ state: "detached" });
      const stored = readdirSync(store, { recursive: true, encoding: "utf8" });
      assert.deepEqual(
        stored.filter((file) => file.includes(run.id) || /^records./.test(file)),
        [],
      );
    });

    test("a watched run that was clicked while it ran has its failures after a reload", async () => {
      const run = newRun();
      putRun(bucket, { ...run, state: "running" });
      await press("Watch job");
      await workbench.pick(jobLink(run.job), "The job of this link");
      await workbench.treeRow(new RegExp(`^Running.*${run.id}`)).click();
      await workbench.treeRow("No result yet").waitFor();
      await workbench.treeRow("Downloading").waitFor({ state: "detached" });
      putRun(bucket, { ...run, files: FAILED });
      await workbench.restart();
      await workbench.treeRow(run.job).click();
      await workbench.treeRow(new RegExp(`^Failed.*${run.id}`)).waitFor();
      await workbench.command("Prowlens: Go to failure");
      await workbench.untilAt("build-log.txt", 3);
      await workbench.fromMenu(workbench.treeRow(run.job), "Stop watching job");
      await workbench.treeRow("watched").waitFor({ state: "detached" });
    });
  }
});
