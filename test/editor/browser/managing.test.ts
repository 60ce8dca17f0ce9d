import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { startBucket, type Bucket } from "../../support/bucket";
import { scratchFolder } from "../../tools/paths";
import { Workbench } from "../../tools/workbench";
import { FAILURE_LINE, putSample, SAMPLE_ID, SAMPLE_JOB } from "../support/sample";

const TOKEN = "a-token-for-the-test";

suite("Managing runs, by mouse and keyboard", () => {
  let bucket: Bucket;
  let workbench: Workbench;
  let store: string;
  let link: string;

  suiteSetup(async () => {
    bucket = await startBucket();
    link = putSample(bucket);
    store = scratchFolder("store");
    workbench = await Workbench.open({ env: { STORAGE_EMULATOR_HOST: bucket.url, PROWLENS_DATA_DIR: store } });
  });

  suiteTeardown(async () => {
    await workbench.close();
    await bucket.close();
  });

  const button = (name: string): Promise<void> =>
    workbench.page.getByRole("button", { name, exact: true }).last().click();

  test("the empty view offers the tour, with no request", async () => {
    await workbench.showRunsView();
    await workbench.page.getByText("take the tour").click();
    await workbench.page.getByText("Open a failed run").first().waitFor();
    assert.deepEqual(bucket.requests, []);
  });

  test("a private bucket asks for a token", async () => {
    bucket.token = TOKEN;
    await button("Fetch prow run");
    await workbench.answer("Paste a link", link);
    await button("Set token");
    await workbench.answer("gcloud auth", TOKEN);
    assert.match(await workbench.notification("token is saved").innerText(), /only to the storage host/);
  });

  test("a cancelled fetch keeps its failure open, and resumes from the tree", async () => {
    bucket.fault = ({ kind, path }) => (kind === "download" && path.endsWith("containerd.log") ? "stall" : undefined);
    await workbench.command("Prowlens: Fetch prow run");
    await workbench.answer("Paste a link", link);
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
    await workbench.treeRow("Downloading").hover();
    await button("Stop the download");

    bucket.fault = () => undefined;
    await workbench.treeRow("Resume the fetch").waitFor();
    assert.match(await workbench.treeRow("Likely causes").innerText(), /so far/);
    await workbench.lens("Likely cause (provisional)").waitFor();
    await workbench.treeRow("Resume the fetch").click();
    await workbench.treeRow("so far").waitFor({ state: "detached" });
    // The half-fetched run has a cause of the same title. Only its first step tells the two apart.
    await workbench.treeRow("The runtime is asked").waitFor();
    await workbench.lens("Likely cause:").waitFor();
    assert.equal(bucket.requests.at(-1)?.headers.authorization, `Bearer ${TOKEN}`);
  });

  test("a click on the cause in the tree opens it, among harmless warnings that are faded", async () => {
    await workbench.treeRow("RunPodSandbox hung").click();
    await workbench.untilAt("containerd.log");
    await workbench.page.waitForFunction(
      `[...document.querySelectorAll(".view-line span")].some(
        (span) => span.innerText.includes("cleaning") && getComputedStyle(span).opacity < 1)`,
    );
  });

  test("deleting a run says what it frees, and removes its files", async () => {
    await workbench.fromMenu(workbench.treeRow(SAMPLE_ID), "Delete run");
    await workbench.page.getByText(/This frees \d+ KiB/).waitFor();
    await button("Delete");
    await workbench.treeRow(SAMPLE_JOB).waitFor({ state: "detached" });
    const left = readdirSync(store, { recursive: true, encoding: "utf8" });
    assert.deepEqual(
      left.filter((file) => /\.(log|txt)$/.test(file)),
      [],
    );
  });

  test("a link from outside the editor fetches only once it is confirmed", async () => {
    bucket.requests.length = 0;
    await workbench.command("Developer: Open URL");
    await workbench.answer("URL to open", `code-oss://prowlens.prowlens/fetch?link=${encodeURIComponent(link)}`);
    await button("Open");
    await workbench.page.getByText("Fetch this Prow run?").waitFor();
    assert.deepEqual(bucket.requests, []);
    await button("Fetch");
    await workbench.untilAt("build-log.txt", FAILURE_LINE);
  });
});
