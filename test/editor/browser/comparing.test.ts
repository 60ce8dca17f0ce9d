import assert from "node:assert/strict";
import { startBucket, type Bucket } from "../../support/bucket";
import { putEventedPlegScenario } from "../../support/bucketScenarios";
import { Workbench } from "../../tools/workbench";

suite("From a job's history to the report", () => {
  let bucket: Bucket;
  let scenario: ReturnType<typeof putEventedPlegScenario>;
  let workbench: Workbench;

  suiteSetup(async () => {
    bucket = await startBucket();
    scenario = putEventedPlegScenario(bucket);
    workbench = await Workbench.open({ env: { STORAGE_EMULATOR_HOST: bucket.url } });
  });

  suiteTeardown(async () => {
    await workbench.close();
    await bucket.close();
  });

  test("the history gives the rate, and shows the presubmit failing the same way", async () => {
    await workbench.command("Prowlens: Show job history");
    await workbench.pick(scenario.job, "The job of this link");
    assert.match(await workbench.webview.locator(".verdict").innerText(), /Flaking 18 of 30 runs \(60%\)/);
    await workbench.webview.getByText("Add a second job").click();
    await workbench.pick(scenario.presubmit, "The job of this link");
    await workbench.webview.getByText("pull-e2e-alpha-features fails the same way").waitFor();
  });

  test("a click on a run fetches it", async () => {
    await workbench.webview.locator("a.cell", { hasText: "first bad" }).first().click();
    await workbench.untilAt("junit_01.xml");
    assert.ok(await workbench.treeRow("ci-e2e-alpha-features").isVisible());
  });

  test("the comparison names the gate, and leads to a line that is marked as new", async () => {
    await workbench.page.locator(".tab", { hasText: "History of" }).click();
    await workbench.webview.getByText("Compare the first bad run").click();
    await workbench.untilAt("Compared with");
    await workbench.webview.getByText("Feature gate EventedPLEG").waitFor();
    await workbench.webview.getByText("Likely cause").waitFor();
    await workbench.webview.locator("ol").getByText("kubelet.log:2").click();
    await workbench.untilAt("kubelet.log", 2);
    assert.match(await (await workbench.hover()).innerText(), /never in the passing run/);
  });

  test("the draft opens the form with its fields intact", async () => {
    await workbench.command("Prowlens: Draft issue");
    await workbench.lens("Open the prefilled form").waitFor();
    // No page is opened: the address is only noted.
    await workbench.page.evaluate("window.open = (url) => { window.opened = url; return null; }; undefined");
    await workbench.lens("Open the prefilled form").click();
    await workbench.page.getByRole("button", { name: "Open", exact: true }).click();
    const opened = await workbench.page.waitForFunction("window.opened");
    const query = new URL(String(await opened.jsonValue())).searchParams;
    assert.deepEqual([query.get("template"), query.get("sigs")], ["flaking-test.yaml", "/sig node"]);
    assert.match(query.get("reason") ?? "", /kubelet\.log\)[^]*address already in use/);
  });
});
