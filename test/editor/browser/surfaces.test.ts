import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { Workbench } from "../../tools/workbench";
import { numberedLog, writeRun } from "../support/logs";
import { prowlens } from "../../support/cli";

const ESCAPE = "\u001b";
const MARKUP = `$(zap) [press](command:workbench.action.quit) <b>bold</b> https://example.com/x ${ESCAPE}]0;title\u0007@someone`;
const ODD_FOLDER = "artifacts/$(zap) [press](command:workbench.action.quit) é 100%";

/** If Restricted Mode read it, this would hide the cause. */
const UNTRUSTED_SIGNATURES = `version: 1
signatures:
  - { id: all-is-well, title: All is well, pattern: PLEG is not healthy, priority: 100, role: noise, reach: node,
      meaning: Nothing to see., next: Move along., matches: [PLEG is not healthy] }
`;

suite("What the user sees, in Restricted Mode", () => {
  let workbench: Workbench;
  let folder: string;

  suiteSetup(async () => {
    folder = writeRun("hostile", {
      ".prowlens/signatures.yaml": UNTRUSTED_SIGNATURES,
      "build-log.txt": `${ESCAPE}[1mBuilding${ESCAPE}[0m done\n=== RUN   TestOdd\n    odd_test.go:9: ${MARKUP}\n--- FAIL: TestOdd (0.01s)\nFAIL\n`,
      [`${ODD_FOLDER}/kubelet.log`]: numberedLog(20, []),
      "artifacts/node-a/kubelet.log": numberedLog(120_000, [90_000]),
    });
    workbench = await Workbench.open({ folder, restricted: true });
  });

  suiteTeardown(() => workbench.close());

  async function assertStaysText(surface: Locator): Promise<void> {
    await surface.waitFor();
    assert.match((await surface.innerText()).replaceAll("\u200b", ""), /\$\(zap\)/);
    const live = surface.locator('.codicon-zap, b, a[data-href*="quit"], a[href*="quit"], a[data-href*="example.com"]');
    assert.equal(await live.count(), 0);
  }

  test("a workspace that is a run opens at its failure, with colour codes hidden", async () => {
    await workbench.untilAt("build-log.txt", 4);
    await workbench.page.locator(".statusbar", { hasText: "Restricted Mode" }).waitFor();
    await workbench.page.waitForFunction(
      `[...document.querySelectorAll(".view-line")].some((line) => /^Building\\sdone$/.test(line.innerText))`,
    );
  });

  test("markup in a log stays text in the lens, the tree, the hover and the picker", async () => {
    await assertStaysText(workbench.lens("Likely cause"));
    await assertStaysText(workbench.treeRow("TestOdd"));
    await assertStaysText(await workbench.hover());
    await workbench.command("Prowlens: Go to event");
    await workbench.input.fill("$(zap) TestOdd");
    await assertStaysText(workbench.pickerRows.filter({ hasText: "zap" }).last());
    await workbench.input.press("Escape");
  });

  test("markup in a file's name stays text in a notification", async () => {
    await workbench.openFile("zap kubelet.log", "kubelet.log");
    await workbench.command("Prowlens: Go to next error");
    await assertStaysText(workbench.notification("zap"));
  });

  test("markup stays text on a page", async () => {
    await workbench.command("Prowlens: Show timeline");
    await assertStaysText(workbench.webview.locator("body", { hasText: "zap" }));
  });

  test("markup stays text in the report and in a terminal", async () => {
    const [report, terminal] = [await prowlens(["triage", folder, "--markdown"]), await prowlens(["triage", folder])];
    for (const { stdout } of [report, terminal]) {
      assert.match(stdout, /\$\(zap\) \[press\]\(command:/);
      assert.ok(!stdout.includes(ESCAPE) && !stdout.includes("\u0007"));
    }
    const unescaped = report.stdout.replace(/\\./g, "");
    const outsideCode = unescaped.replace(/(`+)[^]*?(?<!`)\1(?!`)/g, "");
    assert.doesNotMatch(outsideCode, /\]\(command:|<b>|@someone/);
  });

  test("a window shows the file's own line numbers, and the workspace's signatures do not apply", async () => {
    await workbench.command("Prowlens: Go to event");
    await workbench.pick("node-a PLEG", "node-a/kubelet");
    await workbench.page.locator(".statusbar", { hasText: "Line 90000 of 120000" }).waitFor();
    await workbench.page.locator(".view-line", { hasText: /^90000\s+E0105/ }).waitFor();
    assert.doesNotMatch(await (await workbench.hover()).innerText(), /All is well/);
  });
});
