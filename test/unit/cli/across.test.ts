import assert from "node:assert/strict";
import { join } from "node:path";
import { omit } from "es-toolkit";
import type { CauseHistory, SearchAcross } from "../../../src/model/across";
import { parseIssue } from "../../../src/model/issueText";
import { BucketWorld, filesIn } from "../../support/bucketLibrary";
import { putRun } from "../../support/bucketRuns";
import { junitOf, runAt } from "../../support/bucketScenarios";
import { jobLink } from "../../support/bucketTakes";
import { prowlens, prowlensJson } from "../../support/cli";
import { folderOf } from "../../support/folders";

const CASES = join(__dirname, "../../fixtures/cases");
const TEST = "[sig-apps] Deployments should roll out";
const OTHER = "[sig-node] Pods should start";
const gomega = (error: string) =>
  `Unexpected error:&#10;    &lt;*url.Error | 0xc000a1&gt;: &#10;    Get &#34;https://api&#34;:&#10;    ${error}&#10;occurred`;
/** The failure of `TEST` for each mark of a strip. */
const MESSAGES: Record<string, string> = {
  i: "Failed to pull image nginx: manifest unknown",
  n: "expected 3 replicas, but the Deployment has 2",
  c: gomega("connect: connection refused"),
  x: gomega("x509: certificate has expired or is not yet valid"),
};

suite("across runs on the command line", () => {
  const world = new BucketWorld();
  const text = async (...args: string[]) => {
    const { stdout, stderr } = await prowlens(args, { env: world.env });
    return stdout + stderr;
  };
  const json = <Answer>(...args: string[]) => prowlensJson<Answer>(args, { env: world.env });
  const putStrip = (job: string, strip: string, pullAt?: (hour: number) => number) =>
    [...strip].map((mark, hour) => {
      const files = { "artifacts/junit_01.xml": junitOf({ [TEST]: MESSAGES[mark] ?? null }) };
      return putRun(world.bucket, { ...runAt(job, mark === "." ? mark : "X", hour), pull: pullAt?.(hour), files });
    });
  /** A run is a case's folder, or passes. */
  const putCases = (job: string, folders: (string | null)[]) =>
    folders.map((folder, hour) => {
      const files = folder ? omit(filesIn(join(CASES, folder)), ["prowjob.json"]) : {};
      const run = runAt(job, folder ? "X" : ".", hour);
      putRun(world.bucket, { ...run, files });
      return run.id;
    });

  test("a timeout in one run and a failed validation in another are one cause: node churn", async () => {
    const folders = ["05-karpenter-churn/test-timeout", null, "12-go-get", "05-karpenter-churn/validation"];
    const ids = putCases("ci-kops", [null, ...folders]);
    const { causes } = await json<CauseHistory>("history", jobLink("ci-kops"), "--causes");
    assert.deepEqual(
      causes.map(({ runs }) => runs),
      [[ids[4], ids[1]], [ids[3]]],
    );
    assert.match(causes[0]?.title ?? "", /churn|Karpenter/i);
  });

  test("a gate that one merge turned on: the cause, its rate, first run, commits, the gate and the presubmit", async () => {
    const red = omit(filesIn(join(CASES, "06-evented-pleg")), ["prowjob.json", "started.json"]);
    const started = Date.UTC(2024, 0, 9, 10);
    const startUp = (log = "") => log.replace(/(feature gates: .*) EventedPLEG:true(.*\n)[^]*/, "$1$2");
    const kubelet = "artifacts/bootstrap-e2e-master/kubelet.log";
    const put = (job: string, mark: string, hour: number, pull?: number) =>
      putRun(world.bucket, {
        ...runAt(job, mark, hour),
        pull,
        started,
        files: mark === "X" ? red : { [kubelet]: startUp(red[kubelet]) },
      });
    const links = [..."..........XX.X.X"].map((mark, hour) => put("ci-alpha", mark, hour));
    [..."..X.X"].forEach((mark, at) => put("pull-alpha", mark, 9 + at, 100 + at));

    const answer = await text("history", jobLink("ci-alpha"), "--causes", "--twin", jobLink("pull-alpha"));
    const cause = answer.slice(answer.indexOf("Failures by cause"));
    assert.match(cause, /^4 runs .*twice/m);
    assert.match(cause, /4 of 6 runs \(67%\) from its first run on/);
    assert.match(cause, /2 of 5 runs \(40%\) of pull-alpha have it/);
    const [from, to] = [9, 10].map((hour) => runAt("", ".", hour).commit);
    assert.match(cause, new RegExp(`First .*${links[10]}[^]*${from}\\.{3}${to}`));
    assert.match(cause, /Feature gate EventedPLEG \(kubelet\): not set -> true/);
  });

  test("runs in which no cause is found are still told apart by message", async () => {
    const files = {
      "artifacts/junit_01.xml": junitOf({ "Pods should start": "Timed out after 300.001s." }),
      "artifacts/node-a/kubelet.log": 'I0105 00:10:00.000000 812 server.go:1] "Started"\n',
    };
    for (const hour of [0, 1]) putRun(world.bucket, { ...runAt("ci-silent", "X", hour), files });
    const answer = await text("history", jobLink("ci-silent"), "--causes");
    assert.match(answer, /^2 runs +No cause was found\. By message:\n2 runs +Timed out after/m);
  });

  test("a benchmark's OOM kill is its cause in each run, and is in failed runs only", async () => {
    const oom = "07-node-benchmark-oom";
    const ids = putCases("ci-benchmark", [null, null, oom, null, oom]);
    const { causes } = await json<CauseHistory>("history", jobLink("ci-benchmark"), "--causes");
    assert.deepEqual(
      causes.map(({ runs }) => runs),
      [[ids[4], ids[2]]],
    );
    assert.match(`${causes[0]?.title} ${causes[0]?.example?.file}`, /e2e_node\.test.* \S+kern\.log$/);
    const found = await json<SearchAcross>("search", jobLink("ci-benchmark"), "Out", "of", "memory", "--last", "5");
    assert.deepEqual([found.inFailed.rate, found.inPassed.rate, found.first?.run.run.id], [1, 0, ids[2]]);
  });

  test("a spell that ended has its true count, and the run that fixed it", async () => {
    const links = putStrip("ci-e2e", `${".".repeat(10)}iiii${".".repeat(26)}`);
    assert.match(
      await text("history", jobLink("ci-e2e")),
      new RegExp(`Since +4 of 30 runs[^]*Fixed in .*${links[14]}`),
    );
    const { since } = parseIssue(await text("triage", links[11] ?? "", "--markdown")).fields;
    assert.match(
      since,
      new RegExp(`4 of 30 runs \\(13%\\) from then on[^]*It stopped with .*${links[14]?.slice(-19)}`),
    );
  });

  test("a draft's rate and start are those of its own failure, not of the test's earlier one", async () => {
    const links = putStrip("ci-e2e", `.....${"i".repeat(20)}${"n".repeat(10)}`);
    const { since } = parseIssue(await text("triage", links[30] ?? "", "--markdown")).fields;
    assert.match(since, new RegExp(`10 of 10 runs[^]*First bad: .*${links[25]?.slice(-19)}`));
    assert(since.includes(`${runAt("", ".", 24).commit}...${runAt("", ".", 25).commit}`));
  });

  test("failures of one pull request are not blamed on the base branch's commits", async () => {
    const links = putStrip("pull-e2e", "..........iiii", (hour) => Math.min(hour, 10) + 1);
    const job = jobLink("pull-e2e");
    for (const args of [
      ["history", job],
      ["history", job, "--causes"],
      ["triage", links[12] ?? "", "--markdown"],
    ]) {
      const answer = await text(...args);
      assert.match(answer, /Only pull request 11 fails so/);
      assert.doesNotMatch(answer, /\/compare\//);
    }
  });

  test("two errors behind the same Gomega wrapper are two messages", async () => {
    putStrip("ci-e2e", "ccccxxxx");
    assert.match(await text("history", jobLink("ci-e2e")), /^4 runs .*x509[^]*^4 runs .*connection refused/m);
  });

  test("without JUnit, it is unknown whether a test ran", async () => {
    for (const hour of [0, 1]) putRun(world.bucket, runAt("ci-bare", "X", hour));
    assert.match(
      await text("history", jobLink("ci-bare"), "--test", TEST),
      /JUnit is absent from 2 runs, so whether .* is unknown/,
    );
    putStrip("ci-e2e", "ii");
    world.bucket.fault = ({ kind, path }) => (kind === "download" && path.endsWith(".xml") ? 503 : undefined);
    const { warnings } = await world.library.history(await world.source(jobLink("ci-e2e")), { test: TEST });
    assert.match(warnings.join(), /JUnit could not be read in 2 runs, so whether .* is unknown/);
  });

  test("a draft is of the chosen failure, and its title claims no more than one run shows", async () => {
    const run = folderOf({
      "artifacts/junit.xml": junitOf({ [TEST]: "broken", [`${OTHER} &lt;img src=x&gt; *now*`]: "late" }),
    });
    const titleOf = async (...args: string[]) => (await text("triage", ...args, "--markdown")).split("\n")[0];
    assert.equal(await titleOf(run, "--failure", "roll out"), `# [Test Failure] ${TEST}`);
    assert.match(
      (await titleOf(run, "--failure", "should start")) ?? "",
      /should start (?!.*(?:(?<!\\)<img|(?<!\\)\*now))/,
    );
    assert.match((await titleOf(putStrip("ci-e2e", ".")[0] ?? "")) ?? "", /^# \[No Failure\]/);
  });

  test("the last pass on this machine serves when the bucket is out of reach", async () => {
    const [passed = "", failed = ""] = putStrip("ci-e2e", ".i");
    const [, { folder }] = [await world.fetch(passed), await world.fetch(failed)];
    await world.bucket.close();
    const answer = await text("triage", folder, "--baseline", "last-pass");
    assert.match(answer, /the last pass on this machine/);
    assert.doesNotMatch(answer, /No comparison was made/);
  });
});
