import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { Workbench } from "../../tools/workbench";
import { CAUSE_LINE, copyOfSample, FAILURE_LINE } from "../support/sample";

suite("Digging, by mouse and keyboard", () => {
  let workbench: Workbench;

  const row = (text: string | RegExp): Locator => workbench.page.locator(".view-line", { hasText: text }).first();

  /** Waits for the command's own picker, or what is typed next could go into the palette. */
  async function openPicker(command: string, placeholder: RegExp): Promise<void> {
    await workbench.command(`Prowlens: ${command}`);
    await workbench.page.getByPlaceholder(placeholder).waitFor();
  }

  suiteSetup(async () => {
    workbench = await Workbench.open({ folder: copyOfSample() });
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
  });

  suiteTeardown(() => workbench.close());

  test("the picker previews its selection, and Escape goes back", async () => {
    await openPicker("Go to event", /part of a test/);
    await workbench.input.fill("reserved containerd");
    await workbench.untilAt("containerd.log");
    assert.ok((await workbench.pickerRows.count()) > 0);
    await workbench.input.press("Escape");
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
  });

  test("an unknown name offers the nearest", async () => {
    await openPicker("Trace pod or object", /part of a pod/);
    await workbench.pick("pod-hostpi", "as typed");
    await workbench.notification(/Nothing in this run names.*Nearest: .*pod-hostip/).waitFor();
  });

  test("a pod chosen in the picker is traced, and a click on a step opens its line", async () => {
    await openPicker("Go to event", /part of a test/);
    await workbench.pick("pod-hostip", "pod on");
    await workbench.untilAt("Trace of pod-hostip");
    await workbench.followLink(row(/sandbox\s+\?\sno\send/));
    await workbench.untilAt("containerd.log", CAUSE_LINE);
  });

  test("a merged log is filtered from its menu, and Enter opens a row's line", async () => {
    await workbench.command("Prowlens: Show merged log");
    await workbench.untilAt("Merged log at");
    await workbench.command("Prowlens: Filter merged log");
    await workbench.pickerRows.filter({ hasText: "Hide noise" }).click();
    await workbench.untilAt("filtered");
    await row(new RegExp(`containerd:${CAUSE_LINE}\\s`)).waitFor();
    await workbench.page.keyboard.press("Enter");
    await workbench.untilAt("containerd.log", CAUSE_LINE);
  });

  test("Ctrl+click on the node in a row's source opens that row's line, and nothing else", async () => {
    await workbench.command("View: Close Other Editors in Group");
    await workbench.command("Prowlens: Show merged log");
    await workbench.untilAt("Merged log at");
    // The step's lens and its words come late, and each may move the row from under the mouse.
    await workbench.activeGroup.locator(".codelens-decoration", { hasText: "Step 1" }).waitFor();
    await workbench.activeGroup.locator(".view-line", { hasText: /never\sreturns/ }).waitFor();
    const tabs = (): Promise<string[]> => workbench.page.locator(".tab .label-name").allInnerTexts();
    const before = await tabs();
    await workbench.followLink(row(new RegExp(`containerd:${CAUSE_LINE}\\s`)), { x: 20, y: 8 });
    await workbench.untilAt("containerd.log", CAUSE_LINE);
    // The palette answers after whatever else the click has set off.
    await workbench.command("View: Focus Active Editor Group");
    assert.deepEqual(new Set(await tabs()), new Set([...before, "containerd.log"]));
  });

  test("a bad pattern gets a clear error, and a good one its lines", async () => {
    await openPicker("Search all text", /regular expression/);
    await workbench.pick("reserved (", "regular expression");
    await workbench.notification(/Invalid regular expression.*Fix the pattern/).waitFor();
    await openPicker("Search all text", /regular expression/);
    await workbench.pick("is res.rved", "regular expression");
    await workbench.untilAt("Search for is res.rved");
    await row(/\d+\slines\sin\s\d+\sfiles/).waitFor();
  });
});
