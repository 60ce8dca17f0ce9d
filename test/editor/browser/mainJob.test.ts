import assert from "node:assert/strict";
import { startBucket, type Bucket } from "../../support/bucket";
import { Workbench } from "../../tools/workbench";
import {
  CAUSE_LINE,
  CONTAINERD_LOG,
  FAILURE_LINE,
  putSample,
  SAMPLE_ID,
  SAMPLE_JOB,
  sampleLine,
} from "../support/sample";

suite("The main job, by mouse and keyboard", () => {
  let bucket: Bucket;
  let workbench: Workbench;

  suiteSetup(async () => {
    bucket = await startBucket();
    workbench = await Workbench.open({ env: { STORAGE_EMULATOR_HOST: bucket.url } });
  });

  suiteTeardown(async () => {
    await workbench.close();
    await bucket.close();
  });

  test("offers the link on the clipboard, and opens the run at its failure", async () => {
    const link = putSample(bucket);
    await workbench.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(`Look at <${link}>`)})`);
    await workbench.command("Prowlens: Fetch prow run");
    await workbench.page.getByText("Paste a link to a run").waitFor();
    assert.equal(await workbench.input.inputValue(), link);
    await workbench.input.press("Enter");

    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    assert.match(await workbench.treeRow(SAMPLE_ID).innerText(), /Failed/);
  });

  test("a click on the lens opens the cause beside the build log", async () => {
    await workbench.lens("Likely cause").click();
    await workbench.untilAt("containerd.log", CAUSE_LINE);
    assert.equal(await workbench.page.locator(".editor-group-container").count(), 2);
  });

  test("the picker of related events gives reasons, and the hover explains the one chosen", async () => {
    await workbench.lens(/^\d+ related events$/).click();
    await workbench.pick("reserved", "containerd.log");
    await workbench.untilAt("containerd.log", sampleLine(CONTAINERD_LOG, /is reserved for/));
    assert.match(await (await workbench.hover()).innerText(), /Check next:/);
  });

  test("Go to event forgives a typo", async () => {
    await workbench.command("Prowlens: Go to event");
    await workbench.pick("host ipp", "NodeConformance");
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    assert.equal(await workbench.pickerRows.count(), 0);
  });

  test("the run is still there after a restart, with no request", async () => {
    bucket.requests.length = 0;
    await workbench.restart();
    await workbench.showRunsView();
    await workbench.treeRow(SAMPLE_JOB).waitFor();
    await workbench.treeRow(SAMPLE_ID).waitFor();
    assert.deepEqual(bucket.requests, []);
  });
});
