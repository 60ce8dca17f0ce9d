import assert from "node:assert/strict";
import { join } from "node:path";
import type { Triage } from "../../../src/model/answers";
import { parseIssue } from "../../../src/model/issueText";
import { BucketWorld } from "../../support/bucketLibrary";
import { putRun } from "../../support/bucketRuns";
import { putEventedPlegScenario, putSlowStartupScenario, runAt } from "../../support/bucketScenarios";
import { prowlens, prowlensJson } from "../../support/cli";
import { emptyFolder, writeFixture } from "../../support/run";
import { SMALL_RUN } from "../../support/smallRun";

suite("triage --baseline and --markdown", () => {
  const world = new BucketWorld();
  const triage = (...args: string[]) => prowlens(["triage", ...args], { env: world.env });

  test("the last pass before the first bad run gives the commits, the gate and the new error", async () => {
    const { firstBad, commits } = putEventedPlegScenario(world.bucket);
    const { comparison } = await prowlensJson<Triage>(["triage", firstBad, "--baseline", "last-pass"], {
      env: world.env,
    });
    assert.deepEqual(
      comparison?.changes.map(({ what, before, after }) => [what, before, after]),
      [
        ["Commit of example/project", commits.from, commits.to],
        ["Feature gate EventedPLEG (kubelet)", null, "true"],
      ],
    );
    assert.match(comparison.newErrors[0]?.text ?? "", /address already in use/);
    assert.match(
      (await triage(firstBad, "--baseline", "last-pass")).stdout,
      /EventedPLEG \(kubelet\): \(not set\) -> true/,
    );
  });

  test("the draft of a late flake has the rate, the first bad run, its commits, the gate and the twin", async () => {
    const { job, firstBad, commits, presubmit } = putEventedPlegScenario(world.bucket);
    const late = `${job}/${runAt("", "X", 60).id}`;
    const { stdout } = await triage(late, "--baseline", "last-pass", "--markdown", "--twin", presubmit);
    const { form, fields } = parseIssue(stdout);
    assert.equal(form, "flaking");
    assert.match(fields.since, /18 of 30 runs \(60%\)/);
    assert.match(fields.since, new RegExp(`First bad: .*${firstBad.slice("gs://".length)}`));
    assert.ok(fields.since.includes(`/compare/${commits.from}...${commits.to}`));
    assert.match(fields.additional, /Feature gate EventedPLEG \(kubelet\): not set → `true`/);
    assert.match(fields.jobs, /`pull-e2e-alpha-features` fails the same way/);
    assert.match(fields.reason, /kubelet\.log:2`\]\(https:\/\/storage\.googleapis\.com\/\S+\/kubelet\.log\)/);
  });

  test("the draft of a missed objective has its value and the commit of the first bad run", async () => {
    const { firstBad, commits } = putSlowStartupScenario(world.bucket);
    const { form, fields } = parseIssue((await triage(firstBad, "--markdown")).stdout);
    assert.deepEqual([form, fields.sigs], ["failing", "/sig scalability"]);
    assert.match(fields.reason, /got 10\.12s expected: 5s/);
    assert.ok(fields.since.includes(commits.to));
  });

  test("the draft of a folder makes no request", async () => {
    const { stdout } = await triage(writeFixture(SMALL_RUN), "--markdown");
    assert.match(parseIssue(stdout).fields.since, /^Unknown/);
    assert.deepEqual(world.bucket.requests, []);
  });

  test("with no baseline to be had, one line says why and the triage stands", async () => {
    const [older, failed] = [1, 2].map((hour) => putRun(world.bucket, runAt("ci-red", "X", hour)));
    const folder = writeFixture(SMALL_RUN);
    const cases = [
      [failed, "last-pass", /No passing run of ci-red/],
      [folder, "last-pass", /Cannot tell which job/],
      [folder, `${older}9`, /expired/],
      [folder, emptyFolder(), /holds no logs/],
      [folder, join(world.folder, "absent"), /absent/],
    ] as const;
    for (const [run = "", baseline, reason] of cases) {
      const { code, stdout, stderr } = await triage(run, "--baseline", baseline, "--json");
      const { comparison, failures } = JSON.parse(stdout) as Triage;
      assert.deepEqual([code, comparison, failures.length], [0, null, 1]);
      assert.match(stderr, /^prowlens: No comparison was made\. [^\n]+\n$/);
      assert.match(stderr, reason);
    }
  });

  test("options that do not go together are wrong usage", async () => {
    for (const args of [["--markdown", "--json"], ["--history"]]) assert.equal((await triage(".", ...args)).code, 2);
  });
});
