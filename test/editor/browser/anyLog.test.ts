import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { under, zipOf } from "../../support/folders";
import { Workbench } from "../../tools/workbench";
import { GO_TEST_LOG, numberedLog, writeRun } from "../support/logs";

const BOOT = "Jan 05 09:59:59 node-a kernel: Linux version 6.1.0\n";
const FAILED_RUN = {
  "build-log.txt": GO_TEST_LOG,
  "started.json": JSON.stringify({ timestamp: 1767607200 }),
  "finished.json": JSON.stringify({ timestamp: 1767607800, result: "FAILURE" }),
};

suite("Opening whatever the user has", () => {
  let workbench: Workbench;
  let folder: string;

  const untilLanguage = (name: string): Promise<void> =>
    workbench.page.locator(".statusbar-item", { hasText: new RegExp(`^\\s*${name}\\s*$`) }).waitFor();
  const untilLine = (text: string): Promise<void> => workbench.page.locator(".statusbar", { hasText: text }).waitFor();

  async function openWith(name: string): Promise<void> {
    await workbench.command("View: Show Explorer");
    await workbench.fromMenu(workbench.treeRow(name), "Open with Prowlens");
  }

  suiteSetup(async () => {
    // Nothing here is a run around these files, as in a folder of downloads.
    folder = writeRun("Downloads", {
      "node1.log": numberedLog(20, [5]),
      "nginx.log": '10.0.0.1 - - [05/Jan/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 612\n'.repeat(20),
      "old.log.gz": gzipSync(numberedLog(20, [])),
      "journal.log": BOOT + numberedLog(120_000, [89_999, 109_999]),
      "login.zip": await zipOf({ "index.html": "<!DOCTYPE html>\n<html><body>Sign in</body></html>\n" }),
      "saved.zip": await zipOf({ ...FAILED_RUN, "prowjob.json": JSON.stringify({ spec: { job: "ci-packed" } }) }),
      ...under("export", { "kind-version.txt": "kind v0.30.0\n", "kind-worker/kubelet.log": numberedLog(20, []) }),
      ...Object.assign({}, ...[1, 2, 3, 4].map((id) => under(`ci-several/${id}`, FAILED_RUN))),
    });
    workbench = await Workbench.open({ folder, viewport: { width: 1440, height: 1200 } });
  });

  suiteTeardown(() => workbench.close());

  test("a kind export is listed before any log is opened, and only once after", async () => {
    await workbench.showRunsView();
    await workbench.treeRow(/^export/).waitFor();
    await workbench.openFile("kind-worker kubelet.log", "kubelet.log");
    await workbench.treeRow(/^export/).click();
    await workbench.treeRow("No result was read").waitFor();
    assert.equal(
      await workbench.page.locator(".sidebar .monaco-list-row", { hasText: /^(export|kubelet)/ }).count(),
      1,
    );
    await workbench.treeRow(/^export/).click();
  });

  test("a stray key does not change a run's log", async () => {
    await workbench.line(/line=1$/).click();
    await workbench.page.keyboard.press("Enter");
    await workbench.page.locator(".monaco-editor-overlaymessage", { hasText: "read-only" }).waitFor();
    assert.equal(readFileSync(join(folder, "export/kind-worker/kubelet.log"), "utf8"), numberedLog(20, []));
  });

  test("a Kubernetes log is known by its first lines, and another log is left alone until it is asked for", async () => {
    await workbench.openFile("node1.log", "node1.log");
    await untilLanguage("Prow log");
    await workbench.openFile("nginx.log", "nginx.log");
    await untilLanguage("Log");
    await workbench.command("Prowlens: Open with Prowlens");
    await untilLanguage("Prow log");
  });

  test("a gzipped log opens by its first lines", async () => {
    await workbench.openFile("old.log.gz", "old.log.gz");
    await workbench.line(/line=20$/).waitFor();
    await untilLanguage("Prow log");
  });

  test("in a large journal, Ctrl+F and F3 search the whole file", async () => {
    await workbench.openFile("journal.log", "journal.log");
    await untilLine("Line 1 of 120001");
    await workbench.line(/Linux\sversion/).click();
    await workbench.page.keyboard.press("Control+f");
    await workbench.page.getByPlaceholder(/Text to find/).waitFor();
    await workbench.pick("pleg is not", "2 lines in the whole file");
    await untilLine("Line 90000 of");
    await workbench.page.keyboard.press("F3");
    await untilLine("Line 110000 of");
    await workbench.page.keyboard.press("Shift+F3");
    await untilLine("Line 90000 of");
  });

  test("an archive of a login page is not called a pass", async () => {
    await openWith("login.zip");
    await workbench.treeRow(/No (log|result) was read/).waitFor();
    assert.equal(await workbench.treeRow("No failures").count(), 0);
  });

  test("an archive's row has its job and its result, and its failure stays in Problems when the run is put away", async () => {
    await openWith("saved.zip");
    await workbench.untilAt("build-log.txt", 5);
    await workbench.treeRow("ci-packed").waitFor();
    await workbench.treeRow(/^Failed.*saved\.zip/).waitFor();
    await workbench.command("View: Close All Editors");
    await workbench.command("Prowlens: Clear index cache");
    await workbench.notification("Cleared").waitFor();
    await workbench.command("View: Focus Problems");
    await workbench.page.locator(".markers-panel", { hasText: "TestDivide failed" }).waitFor();
  });

  test("a folder of four runs gives four runs", async () => {
    await openWith("ci-several");
    await workbench.notification("ci-several holds 4 runs").waitFor();
    for (const id of [1, 2, 3, 4]) await workbench.treeRow(new RegExp(`^Failed.* · ${id}$`)).waitFor();
  });
});
