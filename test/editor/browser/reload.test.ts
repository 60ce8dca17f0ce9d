import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipOf } from "../../support/folders";
import { scratchFolder } from "../../tools/paths";
import { Workbench } from "../../tools/workbench";
import { GO_TEST_LOG, numberedLog } from "../support/logs";
import { copyOfSample, FAILURE_LINE } from "../support/sample";

suite("After a reload", () => {
  let workbench: Workbench;

  async function goToNinthLine(tab: string): Promise<void> {
    await workbench.untilAt(tab);
    await workbench.activeGroup.locator(".view-line").first().waitFor();
    await workbench.page.keyboard.press("Control+g");
    await workbench.input.fill(":9");
    await workbench.input.press("Enter");
    await workbench.untilAt(tab, 9);
  }

  async function returnTo(tab: string): Promise<void> {
    await workbench.tab(tab).click();
    await workbench.untilAt(tab, 9);
  }

  suiteSetup(async function () {
    this.timeout(360_000);
    const folder = copyOfSample();
    writeFileSync(join(folder, "artifacts", "large.log"), numberedLog(120_000, []));
    const archive = join(scratchFolder("archive"), "run.zip");
    writeFileSync(archive, await zipOf({ "unit-build-log.txt": GO_TEST_LOG }));
    workbench = await Workbench.open({ folder, settings: { "workbench.editor.enablePreview": false } });
    await workbench.untilAt("build-log.txt", FAILURE_LINE);

    await workbench.command("Prowlens: Show merged log");
    await workbench.untilAt("Merged log");
    await workbench.command("Prowlens: Filter merged log");
    await workbench.pickerRows.filter({ hasText: "Hide noise" }).click();
    await goToNinthLine("filtered");

    await workbench.command("Prowlens: Search all text");
    await workbench.page.getByPlaceholder(/regular expression/).waitFor();
    await workbench.pick("sandbox", "As text");
    await goToNinthLine("Search for sandbox");

    await workbench.command("Prowlens: Trace pod or object");
    await workbench.page.getByPlaceholder(/part of a pod/).waitFor();
    await workbench.pick("pod-hostip");
    await goToNinthLine("Trace of pod-hostip");

    await workbench.command("Prowlens: Compare with another run or folder");
    await workbench.pickerRows.filter({ hasText: "A link" }).click();
    await workbench.answer("Paste a link", copyOfSample());
    await workbench.webview.getByText("What is new").first().waitFor();

    await workbench.openFile("large.log", "large.log");
    await workbench.page.locator(".statusbar", { hasText: "Line 1 of 120000" }).waitFor();
    await workbench.command("Prowlens: Go to line in whole file");
    await workbench.answer("A line number", "90000");
    await workbench.page.locator(".statusbar", { hasText: "Line 90000 of 120000" }).waitFor();

    await workbench.command("Prowlens: Open run archive");
    await workbench.choosePath(archive);
    await workbench.untilAt("unit-build-log.txt", 5);

    await workbench.restart();
  });

  suiteTeardown(() => workbench.close());

  test("a file of an archive is back at its line, with its lens", async () => {
    await workbench.untilAt("unit-build-log.txt", 5);
    await workbench.lens("Likely cause").waitFor();
  });

  test("a large log is back at its line", async () => {
    await workbench.tab("large.log").click();
    await workbench.page.locator(".statusbar", { hasText: "Line 90000 of 120000" }).waitFor();
    await workbench.line(/^90000\s+I0105/).waitFor();
  });

  test("a merged log keeps its place and its filters", async () => {
    await returnTo("filtered");
    await workbench.page.keyboard.press("Control+Home");
    await workbench.line(/noise\shidden/).waitFor();
  });

  test("a search and a trace keep their places, and their rows still lead to their lines", async () => {
    await returnTo("Search for sandbox");
    await returnTo("Trace of pod-hostip");
    await workbench.line(/sandbox\s+✗/).click({ position: { x: 4, y: 4 } });
    await workbench.page.keyboard.press("Enter");
    await workbench.untilAt("containerd.log");
  });

  test("the comparison is back, and so is its baseline", async () => {
    await workbench.tab("Compared with").click();
    await workbench.webview.getByText("What is new").first().waitFor();
    await workbench.tab("Search for sandbox").click();
    await workbench.command("Prowlens: Stop comparing");
    await workbench.tab("Compared with").waitFor({ state: "detached" });
  });
});
