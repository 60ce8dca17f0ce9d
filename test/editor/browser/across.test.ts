import assert from "node:assert/strict";
import { type Bucket, startBucket } from "../../support/bucket";
import { putRun } from "../../support/bucketRuns";
import { junitOf, runAt } from "../../support/bucketScenarios";
import { jobLink, pullLink, putTake } from "../../support/bucketTakes";
import { corpusRun } from "../../support/corpus";
import { type GitHubStandIn, startGitHub } from "../../support/github";
import { takeOf } from "../../support/takes";
import { Workbench } from "../../tools/workbench";

const BROKEN_BUILD = { "build-log.txt": "pkg/cart.go:9:2: undefined: total<b>\nmake: *** [all] Error 1\n" };
const [FIRST_TEST, SECOND_TEST] = ["[sig-a] Carts should add up", "[sig-b] Doors should open"];

suite("Across runs", () => {
  let bucket: Bucket;
  let github: GitHubStandIn;
  let workbench: Workbench;
  const page = () => workbench.webview.locator("body");
  const link = (text: string) => workbench.webview.getByRole("link", { name: text }).first();
  const shows = async (text: RegExp) => {
    await page().filter({ hasText: text }).waitFor();
    return (await page().innerText()).replace(/\s+/g, " ");
  };

  suiteSetup(async () => {
    [bucket, github] = [await startBucket(), await startGitHub()];
    putJobs(bucket);
    github.issues = [{ number: 7, title: `[Flaky] ${SECOND_TEST} <img src=x>`, body: "", state: "open" }];
    const env = { STORAGE_EMULATOR_HOST: bucket.url, GITHUB_API_URL: github.url, GITHUB_TOKEN: "" };
    workbench = await Workbench.open({ env });
  });

  suiteTeardown(async () => {
    await workbench.close();
    await Promise.all([bucket.close(), github.close()]);
  });

  test("one message becomes two causes", async () => {
    await workbench.command("Prowlens: Show job history");
    await workbench.pick(jobLink("ci-e2e"), "The job of this link");
    await link("Group by cause").click();
    await shows(/Failures by cause/);
    assert.equal(await workbench.webview.locator(".groups > li").count(), 2);
  });

  test("a cause's evidence opens at its line, and that line is searched for in the job's runs", async () => {
    await workbench.tab("History of").click();
    const evidence = workbench.webview.locator("tr", { hasText: "Evidence" }).getByRole("link").first();
    const [, file = "", line] = /([^/]+):(\d+)$/.exec(await evidence.innerText()) ?? [];
    await evidence.click();
    await workbench.untilAt(file, Number(line));
    await workbench.command("Prowlens: Where else does this happen?");
    assert.match(await shows(/newest first/), /In [23] of 3 failed runs .* in 0 of 8 passed runs/);
  });

  test("in a narrow pane, a found line has the page's width", async () => {
    const size = workbench.page.viewportSize();
    await workbench.page.setViewportSize({ width: 760, height: 620 });
    const widthOf = async (selector: string) =>
      (await workbench.webview.locator(selector).first().boundingBox())?.width ?? 0;
    await page().evaluate(`new Promise((done) => setInterval(() => innerWidth < 500 && done(), 50))`);
    const [line, heading] = [await widthOf(".hits pre"), await widthOf("h1")];
    if (size) await workbench.page.setViewportSize(size);
    assert.ok(line > heading * 0.9, `${line} of ${heading}`);
  });

  test("a pull request's link gives a row for each red job, and a comment, also after a reload", async () => {
    await workbench.command("Prowlens: Fetch prow run");
    await workbench.answer("Fetch prow run", pullLink(7));
    await workbench.pick("Triage its red jobs");
    const rows = /pull-e2e Seen elsewhere: retest.*2 of 10 runs of ci-e2e.*pull-unit Only here: fix it.*total<b>/;
    assert.match(await shows(/2 red jobs/), rows);
    await workbench.restart();
    await link("Copy a comment").click();
    await workbench.page.locator(".statusbar", { hasText: "Comment copied" }).waitFor();
  });

  test("a picker stays open when a page that is about no one run takes the focus", async () => {
    await workbench.command("Prowlens: Watch job");
    await workbench.page.locator(".quick-input-widget", { hasText: "Watch job" }).waitFor();
    await page().evaluate("window.focus()");
    await workbench.page.waitForFunction('document.activeElement?.matches("iframe.webview")');
    await workbench.input.fill(jobLink("ci-e2e"));
    await workbench.pickerRows.filter({ hasText: "The job of this link" }).waitFor();
    await workbench.input.press("Escape");
  });

  test("the digest of the watched jobs shows a shared cause once", async () => {
    for (const job of ["ci-e2e", "pull-e2e"]) {
      await workbench.command("Prowlens: Watch job");
      await workbench.pick(jobLink(job), "The job of this link");
      await workbench.treeRow(new RegExp(`${job}\\s*watched`)).waitFor();
    }
    await workbench.command("Prowlens: Show digest of watched jobs");
    assert.match(
      await shows(/Digest of 2 watched jobs/),
      /3 runs new .* ci-e2e: 2 of 11 runs .* pull-e2e: 1 of 7 runs/,
    );
  });

  test("one test's history names the run that fixed it, and opens and drafts that test", async () => {
    await workbench.command("Prowlens: Show job history");
    await workbench.pick(jobLink("ci-two"), "The job of this link");
    await link(SECOND_TEST).click();
    assert.match(await shows(/Show the whole job/), /4 of 12 runs \(33%\) failed from then on.*Fixed in/);
    await workbench.webview.locator(".picture a.cell.failed").first().click();
    await workbench.untilAt("junit_01.xml", 4);
    await workbench.tab("History of ci-two").click();
    await link("Draft issue").click();
    await workbench.line(/Failure\]\s\[sig-b\]\sDoors/).waitFor();
  });

  test("GitHub is asked nothing until a range's pull requests are clicked", async () => {
    await workbench.tab("History of ci-two").click();
    assert.equal(github.requests.length, 0);
    await link("ask GitHub for its pull requests").click();
    assert.match(await shows(/2 pull requests/), /#41 Turn EventedPLEG on Sending to 127\.0\.0\.1:\d+, anonymously/);
  });

  test("GitHub is asked for a failure's issues", async () => {
    await workbench.tab("History of ci-two").click();
    await workbench.webview.locator(".picture a.cell.failed").first().click();
    await workbench.untilAt("junit_01.xml", 4);
    await workbench.command("Prowlens: Ask GitHub for matching issues");
    assert.match(await shows(/1 issue in/), /#7 open .*<img src=x> has the test Sending to .*"Doors should open"/);
  });
});

/** A hung CNI plugin and a frozen containerd both end in the same timeout. */
function putJobs(bucket: Bucket): void {
  const [hang = "", frozen = ""] = ["883624", "635524"].map((id) => corpusRun("recorded", id).root);
  const red: Record<number, [string, number]> = { 2: [frozen, 3], 8: [hang, 2], 10: [hang, 1] };
  for (let hour = 0; hour < 11; hour++) {
    const take = red[hour];
    if (take) putTake(bucket, "ci-e2e", hour, takeOf(...take));
    else putRun(bucket, runAt("ci-e2e", ".", hour));
  }
  for (const job of ["pull-e2e", "pull-unit", "pull-lint"])
    for (let pull = 1; pull < 7; pull++) putRun(bucket, { ...runAt(job, ".", pull), pull });
  putTake(bucket, "pull-e2e", 12, takeOf(hang, 0), 7);
  putRun(bucket, { ...runAt("pull-unit", "X", 12), pull: 7, files: BROKEN_BUILD });
  putRun(bucket, { ...runAt("pull-lint", ".", 12), pull: 7 });
  [..."......XXXX........"].forEach((mark, hour) => {
    const failing = mark === "X";
    const junit = junitOf({
      [FIRST_TEST]: failing ? "wrong total" : null,
      [SECOND_TEST]: failing ? "the hinge is stuck" : null,
    });
    putRun(bucket, { ...runAt("ci-two", mark, hour), files: { "artifacts/junit_01.xml": junit } });
  });
}
