import assert from "node:assert/strict";
import type { History, HistoryOptions } from "../../../src/model/history";
import type { RunSummary } from "../../../src/model/remote";
import { BucketWorld } from "../../support/bucketLibrary";
import { putRun, TEST_BUCKET } from "../../support/bucketRuns";
import {
  junitOf,
  OTHER_TEST,
  putEventedPlegScenario,
  putSlowStartupScenario,
  runAt,
  type Scenario,
  STATIC_POD_TEST,
} from "../../support/bucketScenarios";

const JOB = `gs://${TEST_BUCKET}/logs/ci-e2e`;

suite("history", () => {
  const world = new BucketWorld();
  const historyOf = async (link: string, options?: HistoryOptions): Promise<History> =>
    world.library.history(await world.source(link), options);

  function assertOnset({ onset }: History, { lastGood, firstBad, commits }: Scenario): void {
    const linkOf = (summary?: RunSummary): string => `gs://${summary?.run.bucket}/${summary?.run.path}`;
    assert.deepEqual([linkOf(onset?.lastGood), linkOf(onset?.firstBad)], [lastGood, firstBad]);
    const url = `https://github.com/example/project/compare/${commits.from}...${commits.to}`;
    assert.deepEqual(onset?.commits, [{ repo: "example/project", ...commits, url }]);
  }

  test("a gate that one merge turned on: the rate, the first bad run, the commits and the presubmit", async () => {
    const scenario = putEventedPlegScenario(world.bucket);
    const history = await historyOf(scenario.job, { twin: await world.source(scenario.presubmit) });

    assertOnset(history, scenario);
    assert.equal(history.verdict, "flaking");
    assert.deepEqual([history.onset?.before.bad, history.onset?.since], [2, { counted: 30, bad: 18, rate: 0.6 }]);
    assert.equal(history.onset?.wider?.passes, 3);
    const groups = history.groups.map(({ tests, runIds }) => [tests, runIds.length]);
    assert.deepEqual(groups, [
      [[STATIC_POD_TEST], 18],
      [[OTHER_TEST], 2],
    ]);
    assert.deepEqual([history.twin?.failsTheSameWay, history.twin?.shared[0]?.runIds.length], [true, 4]);
    assert(world.bucket.downloads().every((path) => !/\.log$|build-log/.test(path)));
  });

  test("a missed objective: failing since one commit, for the job and for the measurement", async () => {
    const scenario = putSlowStartupScenario(world.bucket);
    for (const test of [undefined, "PodStartupLatency"]) {
      const history = await historyOf(scenario.job, { test });
      assertOnset(history, scenario);
      assert.deepEqual([history.verdict, history.onset?.wider, history.groups.length], ["failing", null, 1]);
      assert.match(history.groups[0]?.example ?? "", /got 10.18s expected: 5s/);
    }
  });

  test("a second job that fails otherwise does not fail the same way", async () => {
    const twin = await world.source(putSlowStartupScenario(world.bucket).job);
    const history = await historyOf(putEventedPlegScenario(world.bucket).job, { twin });
    assert.deepEqual([history.twin?.failsTheSameWay, history.twin?.shared], [false, []]);
  });

  test("one test counts only the runs that it ran in", async () => {
    const [one, two] = ["[sig-a] one works", "[sig-a] two works"];
    const skipped = `<testsuite><testcase name="[It] ${one}" status="skipped"><skipped/></testcase></testsuite>`;
    const retried = `<testsuite><testcase name="${one}"><failure>no</failure></testcase><testcase name="${one}"/></testsuite>`;
    const reports = [
      [".", junitOf({ [one]: null, [two]: null })],
      ["X", junitOf({ [one]: null, [two]: "broken" })],
      ["X", junitOf({ [one]: "broken", [two]: null })],
      ["a", junitOf({ [one]: "interrupted" })],
      [".", skipped],
      [".", retried],
      ["X", "not a report"],
    ];
    reports.forEach(([mark = "", junit = ""], hour) =>
      putRun(world.bucket, { ...runAt("ci-e2e", mark, hour), files: { "artifacts/junit.xml": junit } }),
    );

    const { test, runs, overall } = await historyOf(JOB, { test: "ONE works" });

    const outcomes = ["passed", "passed", "failed", "not-counted", "not-counted", "flaky", "not-counted"];
    assert.deepEqual([test, runs.map(({ outcome }) => outcome).reverse()], [one, outcomes]);
    assert.deepEqual(overall, { counted: 4, bad: 2, rate: 0.5 });
    await assert.rejects(historyOf(JOB, { test: "works" }), /2 tests have such a name/);
    assert.match((await historyOf(JOB, { test: "absent" })).warnings.join(), /No test named like "absent"/);
  });

  test("a go test passes wherever a pruned report says that its package did", async () => {
    const failure = "<failure>--- FAIL: TestCart (0.00s)\n    cart_test.go:9: got 3, want 2</failure>";
    for (const [hour, body] of ["", failure, "", ""].entries()) {
      const report = `<testsuite><testcase classname="shop.example/pkg" name="cart">${body}</testcase></testsuite>`;
      putRun(world.bucket, {
        ...runAt("ci-e2e", body === "" ? "." : "X", hour),
        files: { "artifacts/junit.xml": report },
      });
    }
    const { runs } = await historyOf(JOB, { test: "TestCart" });
    assert.deepEqual(runs.map(({ outcome }) => outcome).sort(), ["failed", "passed", "passed", "passed"]);
  });

  test("a repeat, after a restart, downloads nothing of a finished run", async () => {
    const scenario = putEventedPlegScenario(world.bucket);
    const options = { twin: await world.source(scenario.presubmit), test: STATIC_POD_TEST };
    const first = await historyOf(scenario.job, options);
    world.bucket.requests = [];

    assert.deepEqual(await world.openLibrary().history(await world.source(scenario.job), options), first);
    const running = first.runs[0]?.run.id ?? "";
    const others = world.bucket
      .downloads()
      .filter((path) => !path.includes(running) && !path.endsWith("latest-build.txt"));
    assert.deepEqual(others, []);
  });

  test("reports that cannot be read cost a warning, and are tried again next time", async () => {
    const { job, firstBad } = putSlowStartupScenario(world.bucket);
    world.bucket.fault = ({ path }) => (`gs://${path}` === `${firstBad}/artifacts/junit.xml` ? 500 : undefined);
    const { warnings, overall } = await historyOf(job);
    assert.deepEqual([warnings.length, overall.bad], [1, 6]);
    world.bucket.fault = () => undefined;
    assert.equal((await historyOf(job)).groups[0]?.runIds.length, 6);
  });
});
