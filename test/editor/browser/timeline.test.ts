import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { Workbench } from "../../tools/workbench";
import { CAUSE_LINE, copyOfSample, FAILURE_LINE, KUBELET_LOG, sampleLine } from "../support/sample";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
const ODD_NODE = "odd&amp;'node'";

suite("The timeline", () => {
  let workbench: Workbench;

  const page = (selector: string, hasText?: string): Locator => workbench.webview.locator(selector, { hasText });
  const item = (name: RegExp): Locator => workbench.webview.getByRole("button", { name }).and(page(".item")).first();
  const press = (name: RegExp): Promise<void> => workbench.webview.getByRole("button", { name }).click();
  const widthOfFailedTest = async (): Promise<number> => Number(await page(".item.failed .bar").getAttribute("width"));
  const untilCursorAt = (file: string, line: number): Promise<void> =>
    page(".cursor-flag", `${file}:${line}`).waitFor();

  suiteSetup(async () => {
    const folder = copyOfSample();
    const odd = join(folder, "artifacts", ODD_NODE);
    mkdirSync(odd);
    writeFileSync(join(odd, "kubelet.log"), `E1225 08:31:00.000000 9 x.go:1] "Broke ${MARKUP}"\n`);
    workbench = await Workbench.open({ folder });
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    await workbench.page.locator('.editor-actions [aria-label^="Show timeline"]').click();
    await item(/^Step 1\./).waitFor();
  });

  suiteTeardown(() => workbench.close());

  test("opens on the failure, with the cause's chain and the editor's cursor", async () => {
    assert.match(await page("h1").innerText(), /^Likely cause: .*sandbox/i);
    assert.equal(await page(".item.in-chain:visible").count(), await page(".steps li").count());
    await untilCursorAt("build-log.txt", FAILURE_LINE);
  });

  test("zooms by button and wheel, and pans by dragging", async () => {
    const atFailure = await widthOfFailedTest();
    await press(/whole run/);
    const whole = await widthOfFailedTest();
    assert.ok(whole < atFailure);
    await page(".plot").hover();
    await workbench.page.keyboard.down("Control");
    await workbench.page.mouse.wheel(0, -100);
    await workbench.page.keyboard.up("Control");
    await page(`.item.failed .bar:not([width="${whole}"])`).waitFor();
    assert.ok((await widthOfFailedTest()) > whole);

    await press(/to the failure/);
    const left = async (): Promise<number> =>
      (
        await item(/^Step 1\./)
          .locator(".ring")
          .boundingBox()
      )?.x ?? NaN;
    const before = await left();
    await page(".plot").dragTo(page(".plot"), { sourcePosition: { x: 200, y: 40 }, targetPosition: { x: 300, y: 40 } });
    assert.equal(Math.round((await left()) - before), 100);
    await press(/to the failure/);
  });

  test("filters by text, node, component and level", async () => {
    const field = (name: string): Locator => workbench.webview.getByLabel(`Filter by ${name}`);
    await field("text").fill("reserved");
    await page(".lane", "control-plane").waitFor({ state: "detached" });
    assert.deepEqual(await page(".lane strong").allInnerTexts(), ["e2e-k45qg-worker"]);
    await field("text").fill("");
    await field("node").fill("worker2");
    await field("component").selectOption("containerd");
    await page(".row", "kubelet").first().waitFor({ state: "detached" });
    await page(".lane", "worker2").waitFor();
    assert.deepEqual(await page(".row").allInnerTexts(), ["tests", "containerd"]);

    await field("node").fill("");
    await field("component").selectOption("");
    await field("level").selectOption("all");
    await page(".item.harmless").first().waitFor({ state: "attached" });
    await field("level").selectOption("problems");
    await page(".item.harmless").first().waitFor({ state: "detached" });
  });

  test("markup in a line or a folder's name stays text, and the page allows nothing from outside", async () => {
    await item(/Broke <img/)
      .locator(".ring")
      .hover();
    await page(".tooltip pre", MARKUP).waitFor();
    assert.ok((await page(".tooltip").innerText()).includes(ODD_NODE));
    assert.equal(await page("img, b").count(), 0);
    const policy = await page('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
    assert.match(policy ?? "", /^default-src 'none';/);
    assert.doesNotMatch(policy ?? "", /unsafe|https?:|\*/);
  });

  test("a hover explains an episode, and a click lands on its line", async () => {
    const episode = item(/is reserved.* kubelet,/).locator(".ring");
    await episode.hover();
    await page(".tooltip pre", "is reserved for").waitFor();
    await episode.click();
    const line = sampleLine(KUBELET_LOG, /is reserved for/);
    await untilCursorAt("kubelet.log", line);
    await workbench.page.locator(".tab", { hasText: "kubelet.log" }).click();
    await workbench.untilAt("kubelet.log", line);

    await workbench.page.keyboard.press("Control+Home");
    await untilCursorAt("kubelet.log", 1);
  });

  test("works by keyboard", async () => {
    await press(/to the failure/);
    await workbench.page.keyboard.press("1");
    await workbench.page.keyboard.press("ArrowUp");
    assert.match((await page(".item:focus").getAttribute("aria-label")) ?? "", / kubelet,/);
    await workbench.page.keyboard.press("1");
    await workbench.page.keyboard.press("Enter");
    await untilCursorAt("containerd.log", CAUSE_LINE);
  });

  test("in a small window the lanes keep most of the height, and the steps unfold on request", async () => {
    const before = workbench.page.viewportSize();
    await workbench.page.setViewportSize({ width: 1100, height: 650 });
    await page(".steps").waitFor({ state: "hidden" });
    const heightOf = async (selector: string): Promise<number> => (await page(selector).boundingBox())?.height ?? NaN;
    assert.ok((await heightOf("main")) > 0.7 * (await heightOf("#page")));
    await press(/^\d steps$/);
    await page(".steps").waitFor();
    if (before) await workbench.page.setViewportSize(before);
  });

  test("comes back after a restart, with its filter", async () => {
    await workbench.webview.getByLabel("Filter by node").fill("worker2");
    await page(".lane", "control-plane").waitFor({ state: "detached" });
    await workbench.restart();
    await page(".lane", "worker2").waitFor();
    assert.equal(await page(".lane").count(), 1);
  });
});
