import assert from "node:assert/strict";
import type { RunSummary } from "../../../src/model/remote";
import { summarise } from "../../../src/prow/summary";

type Files = Partial<Record<"started" | "finished" | "prowjob", object | string>>;

const [A, B] = ["a1".repeat(20), "b2".repeat(20)];
const status = (state: string, description?: string): object => ({ status: { state, description } });

const STATES: [string, Files][] = [
  ["unknown null", {}],
  ["unknown null", { started: {}, finished: "{cut" }],
  ["running PENDING", { started: {} }],
  ["running PENDING", { prowjob: status("triggered") }],
  ["passed SUCCESS", { finished: { passed: true } }],
  ["failed FAILURE", { finished: { passed: null, result: "FAILURE" }, prowjob: status("pending") }],
  ["failed FAILURE", { prowjob: status("failure") }],
  ["aborted ABORTED", { finished: { result: "aborted" } }],
  ["aborted FAILURE", { finished: { result: "FAILURE" }, prowjob: status("aborted") }],
  ["error ABORTED", { finished: { result: "ABORTED" }, prowjob: status("error", "Pod got deleted unexpectedly") }],
  ["never-started ERROR", { finished: { result: "error" } }],
  ["never-started ERROR", { started: {}, prowjob: status("error", "Pod scheduling timeout.") }],
];

const COMMITS: [string, Files][] = [
  ["", { started: { repos: { "o/r": "main" }, "repo-version": "main" } }],
  [`o/r ${A}`, { started: { repos: { "o/r": "main" }, "repo-commit": A } }],
  [`o/r ${A}`, { started: { repos: { "o/r": `main:${A},7:${B}` }, "repo-commit": B } }],
  [`o/r ${A}`, { prowjob: { spec: { refs: { org: "o", repo: "r", base_sha: A } } }, finished: { revision: B } }],
  [`kubernetes/kops ${A}`, { started: { repos: { "k8s.io/kops": `master:${A}` } } }],
  [`null ${A}`, { finished: { revision: A } }],
  [
    `kubernetes/kubernetes b2b2b2b2b2b2b2, o/r ${A}`,
    {
      started: { repos: { "o/r": "main" }, "repo-commit": A },
      finished: { metadata: { "job-version": "v1.35.0-alpha.1.20+b2b2b2b2b2b2b2" } },
    },
  ],
];

suite("a run's summary", () => {
  for (const [expected, files] of STATES) {
    test(`${JSON.stringify(files)} is ${expected}`, async () => {
      const { state, result } = await summaryOf(files);
      assert.equal(`${state} ${result}`, expected);
    });
  }

  test("names the commit of each repository under test", async () => {
    for (const [expected, files] of COMMITS) {
      assert.equal(
        (await summaryOf(files)).commits.map(({ repo, commit }) => `${repo} ${commit}`).join(", "),
        expected,
      );
    }
  });

  test("takes its start from a snowflake id when nothing else gives it", async () => {
    assert.equal((await summaryOf({})).started, Date.parse("2020-04-09T11:15:12.903Z"));
  });
});

function summaryOf(files: Files): Promise<RunSummary> {
  const run = { bucket: "b", path: "p", job: "j", id: "1248207834168954881", pull: null, deck: null };
  return summarise(run, async (name) => {
    const content = files[name.replace(".json", "") as keyof Files];
    return typeof content === "object" ? JSON.stringify(content) : (content ?? null);
  });
}
