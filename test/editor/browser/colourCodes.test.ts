import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sampleRun, scratchFolder } from "../../tools/paths";
import { Workbench } from "../../tools/workbench";
import { CAUSE_LINE, FAILURE_LINE } from "../support/sample";

suite("A build log in Ginkgo's colours", () => {
  let workbench: Workbench;

  suiteSetup(async () => {
    const folder = scratchFolder("coloured");
    cpSync(sampleRun(), folder, { recursive: true });
    const log = join(folder, "build-log.txt");
    writeFileSync(log, readFileSync(log, "utf8").replace(/\[FAILED\].*/g, "\x1b[38;5;9m$&\x1b[0m"));
    workbench = await Workbench.open({ folder });
  });

  suiteTeardown(() => workbench.close());

  test("hides the codes, and still shows the lens of a line that starts with one", async () => {
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    const hidden = workbench.page.locator(".view-line span span", { hasText: "[38;5;9m" }).last();
    await hidden.waitFor({ state: "hidden" });
    assert.equal((await hidden.boundingBox())?.width, 0);
    await workbench.lens("Likely cause").click();
    await workbench.untilAt("containerd.log", CAUSE_LINE);
  });
});
