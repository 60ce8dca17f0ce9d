import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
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

  // VS Code first draws the lenses that it remembers of a file, as plain text that takes no click.
  const lensOfStep = (step: number, title: string): Locator =>
    workbench.page.locator(".codelens-decoration", { hasText: `Step ${step} of` }).locator("a", { hasText: title });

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

  test("each line of the evidence says which step it is and why, and leads on and back", async () => {
    await workbench.page.locator(".view-lines", { hasText: /The\sruntime\sis\sasked[^▶]*▶/ }).waitFor();
    assert.match(await (await workbench.hover()).innerText(), /Step 1 of \d: \S[^]*Likely cause: \S[^]*Next step/);
    await workbench.page.keyboard.press("Escape");
    await lensOfStep(1, "Next step").click();
    await lensOfStep(2, "Previous").click();
    await workbench.untilAt("containerd.log", CAUSE_LINE);
    await lensOfStep(1, "Back to the failure").click();
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    assert.equal(await workbench.page.locator(".tab", { hasText: "build-log.txt" }).count(), 1);
  });

  test("the whole cause fits half the screen, and each step leads to its line", async () => {
    await lensOfStep(1, "Whole cause").click();
    const page = workbench.webview;
    await page.getByText("It explains 1 failure").waitFor();
    assert.ok((await page.locator("ol li").count()) > 2);
    assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth), 0);
    await page.getByText(`containerd.log:${CAUSE_LINE}`).click();
    await workbench.untilAt("containerd.log", CAUSE_LINE);
    await workbench.command("View: Close All Editors");
    await workbench.command("Prowlens: Go to failure");
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
  });

  test("the picker of related events gives reasons, and the hover explains the one chosen", async () => {
    await workbench.lens(/^\d+ related events$/).click();
    await workbench.pick("reserved", "containerd.log");
    await workbench.untilAt("containerd.log", sampleLine(CONTAINERD_LOG, /is reserved for/));
    await (await workbench.hover()).getByText("Check next:").waitFor();
  });

  test("Go to event forgives a typo", async () => {
    await workbench.command("Prowlens: Go to event");
    await workbench.pick("host ipp", "NodeConformance");
    // The preview shows the same line while the picker is still open.
    await workbench.input.waitFor({ state: "hidden" });
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    await workbench.activeGroup.locator(".monaco-editor.focused").waitFor();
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
