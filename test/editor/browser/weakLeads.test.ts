import { cpSync } from "node:fs";
import { corpusRun } from "../../support/corpus";
import { scratchFolder } from "../../tools/paths";
import { Workbench } from "../../tools/workbench";

suite("A crash that is the cause of two failures, and a weak lead for a third", () => {
  const folder = scratchFolder("run");
  let workbench: Workbench;

  suiteSetup(async () => {
    cpSync(corpusRun("upstream-1", "971396").root, folder, { recursive: true });
    workbench = await Workbench.open({ folder });
    await workbench.untilAt("build-log.txt");
    await workbench.showRunsView();
    // Rows move under the pointer until the scan has ended and each open branch is drawn.
    for (const row of ["Missing", "Stack:", "[sig-apps] Job", "finished.json"]) await workbench.treeRow(row).waitFor();
  });

  suiteTeardown(() => workbench.close());

  test("is told with the confidence of the row that was clicked", async () => {
    await workbench.treeRow("Read the whole cause").click();
    await workbench.webview.getByText("Likely cause · high confidence").waitFor();
    await workbench.treeRow("Likely causes").click();
    await workbench.treeRow("Read the whole cause").waitFor({ state: "hidden" });
    await workbench.treeRow("Weak leads").click();
    await workbench
      .treeRow(/kube-scheduler crashed.*low confidence/)
      .locator(".monaco-tl-twistie")
      .click();
    await workbench.treeRow("Read the whole cause").click();
    await workbench.webview.getByText("Possible cause · low confidence").waitFor();
    await workbench.webview.getByText("It explains 1 failure").waitFor();
  });
});

suite("A run that has only weak leads", () => {
  let workbench: Workbench;

  suiteSetup(async () => {
    const folder = scratchFolder("run");
    cpSync(corpusRun("lab-16", "544426").root, folder, { recursive: true });
    workbench = await Workbench.open({ folder });
    await workbench.untilAt("build-log.txt");
  });

  suiteTeardown(() => workbench.close());

  test("has a possible cause in its lens, its hover and the tree", async () => {
    await workbench.lens(/^Possible cause: .*\(low confidence\)/).click();
    await workbench.untilAt("10-podnet.conflist");
    await (await workbench.hover()).getByText(/Possible cause: The test's node lacks/).waitFor();
    await workbench.showRunsView();
    await workbench.treeRow("Possible causes").waitFor();
  });
});
