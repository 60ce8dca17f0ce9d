import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpusRun } from "../../support/corpus";
import { scratchFolder } from "../../tools/paths";
import { Workbench } from "../../tools/workbench";

const POD = "kube-system/node-agent-e2e-8wc57-worker";
const FAILURE_LINE = 84;
const ALIKE = "The widget store could not be opened because it is";
const WIDGET_LOG = [
  `E1225 08:32:01.000000 9 w.go:1] ${ALIKE} locked`,
  `E1225 08:32:02.000000 9 w.go:2] "ContainerStatus from runtime service failed" err="rpc error: code = NotFound desc = an error occurred when try to find container \\"ab12\\": not found"`,
  `E1225 08:32:03.000000 9 w.go:3] ${ALIKE} full`,
  `E1225 08:32:04.275000 9 w.go:4] 连接数据库失败`,
];

suite("Getting what was meant", () => {
  const home = scratchFolder("home");
  const store = scratchFolder("store");
  let workbench: Workbench;

  async function openPicker(command: string, placeholder: RegExp): Promise<void> {
    await workbench.command(`Prowlens: ${command}`);
    await workbench.page.getByPlaceholder(placeholder).waitFor();
  }

  const untilFirstRow = (text: RegExp): Promise<void> =>
    workbench.pickerRows.and(workbench.page.locator('[data-index="0"]')).filter({ hasText: text }).waitFor();

  async function goToTime(typed: string): Promise<void> {
    await workbench.command("Prowlens: Go to time");
    await workbench.answer("A time in UTC", typed);
  }

  suiteSetup(async () => {
    const folder = join(home, "agent");
    cpSync(corpusRun("recorded", "723693").root, folder, { recursive: true });
    cpSync(corpusRun("recorded", "604176").root, join(home, "oom"), { recursive: true });
    writeFileSync(join(folder, "artifacts", "e2e-8wc57-worker", "widget.log"), `${WIDGET_LOG.join("\n")}\n`);
    // In a browser VS Code saves by itself after a second, which would race with the drafts' own saves.
    const settings = { "files.autoSave": "off" };
    workbench = await Workbench.open({ folder, settings, env: { HOME: home, PROWLENS_DATA_DIR: store } });
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
  });

  suiteTeardown(() => workbench.close());

  test("Go to event puts a mistyped name or test first", async () => {
    await openPicker("Go to event", /part of a test/);
    const first = {
      wroker2: /^e2e-8wc57-worker2/,
      "pod-hsotip": /^pods-\d+\/pod-hostip/,
      "init contianer": /InitContainer/,
    };
    for (const [typed, row] of Object.entries(first)) {
      await workbench.input.fill(typed);
      await untilFirstRow(row);
    }
    // Once a preview shows, being at the failure again means that Escape has done its work.
    await workbench.page.locator(".statusbar", { hasNotText: `Ln ${FAILURE_LINE},` }).waitFor();
    await workbench.input.press("Escape");
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
  });

  test("Trace offers the failed pod, also for a name that others share, and its failed step opens the error", async () => {
    await openPicker("Trace pod or object", /part of a pod/);
    await untilFirstRow(/node-agent-e2e-8wc57-worker\s*pod of the failed test/);
    await workbench.input.fill("worker2");
    await untilFirstRow(/^e2e-8wc57-worker2/);
    await workbench.input.fill(POD);
    await workbench.input.press("Enter");
    await workbench.followLink(workbench.line(/pull\s+✗/));
    await workbench.untilAt("kubelet.log");
    await workbench.activeGroup
      .locator(".view-line", { hasText: /Failed\sto\spull|ErrImagePull/ })
      .first()
      .waitFor();
    await workbench.command("View: Close All Editors");
  });

  test("F8 passes a harmless error, and Go to time reads the log's own times", async () => {
    await workbench.openFile("widget.log", "widget.log");
    await goToTime("Dec 25 08:32:04.275");
    await workbench.untilAt("widget.log", 4);
    await goToTime("07:00");
    await workbench.notification(/07:00:00 is outside widget\.log/).waitFor();
    for (const line of [1, 3]) {
      await workbench.page.keyboard.press("F8");
      await workbench.untilAt("widget.log", line);
    }
  });

  test("drafts from lines that begin alike, or are Chinese, all apply, and outside the run", async () => {
    for (const second of [1, 3, 4]) {
      await goToTime(`08:32:0${second}`);
      await workbench.untilAt("widget.log", second);
      await workbench.command("Prowlens: Create signature from this line");
      await workbench.pickerRows.filter({ hasText: "Everywhere" }).click();
      await workbench.untilAt("personal.signatures.yaml");
      // The log beside it shows the same words, so only the draft's own editor tells that it is in.
      const hasText = second === 4 ? /连接数据库失败/ : second === 3 ? /is\sfull/ : /is\slocked/;
      await workbench.activeGroup.locator(".view-line", { hasText }).first().waitFor();
      await workbench.page.locator(".tab.dirty").waitFor();
      await workbench.page.keyboard.press("Control+s");
      await workbench.page.locator(".tab.dirty").waitFor({ state: "detached" });
      await workbench.tab("widget.log").click();
    }
    assert.equal(new Set(readFileSync(join(store, "personal.signatures.yaml"), "utf8").match(/id: .*/g)).size, 3);
    await openPicker("Go to event", /part of a test/);
    for (const [typed, row] of [
      ["new-signature", /连接数据库失败/],
      ["because-it-is", /because-it-is/],
      ["because-it", /because-it\b(?!-)/],
    ] as const) {
      await workbench.input.fill(typed);
      await workbench.pickerRows.filter({ hasText: row }).first().waitFor();
    }
    await workbench.input.press("Escape");
    await workbench.command("View: Close All Editors");
  });

  test("Show this moment says how far it lands from that moment", async () => {
    await workbench.command("Prowlens: Go to failure");
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    await workbench.command("Prowlens: Show this moment in");
    await workbench.pick("widget.log");
    await workbench.notification(/widget\.log ends 1 min 7 s earlier/).waitFor();
  });

  test("a path under ~ opens, and with its cause or timeline in front, commands act on that run", async () => {
    await workbench.command("View: Close All Editors");
    await workbench.command("Prowlens: Fetch prow run");
    await workbench.answer("Paste a link", "~/oom");
    await workbench.untilAt("build-log.txt", 60);
    await workbench.command("Prowlens: Show the whole cause");
    await workbench.untilAt("Cause:");
    await workbench.command("Prowlens: Show timeline");
    await workbench.untilAt("Timeline of");
    await openPicker("Trace pod or object", /part of a pod/);
    // A page does this by itself when it has loaded, which on a busy machine may be now.
    await workbench.page.locator("iframe.webview:visible").focus();
    await untilFirstRow(/^emptydir-4061/);
    await workbench.input.press("Enter");
    await workbench.line(/exit\s+✗\sOOM-killed/).waitFor();
  });
});
