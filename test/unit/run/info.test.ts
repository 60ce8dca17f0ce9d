import assert from "node:assert/strict";
import path from "node:path";
import type { RunInfo } from "../../../src/model/run";
import { openRunFolder } from "../../../src/run/open";
import { folderOf, under } from "../../support/folders";

const ID = "2007105124123456789";

async function check(documents: Record<string, object>, expected: Partial<RunInfo>, folder = "Run"): Promise<void> {
  const files = Object.fromEntries(Object.entries(documents).map(([name, data]) => [name, JSON.stringify(data)]));
  const top = folderOf(under(folder, { "build-log.txt": "", ...files }));
  const { info } = await openRunFolder(path.join(top, folder), folderOf());
  assert.deepEqual(info, { ...info, ...expected });
}

suite("a run's metadata", () => {
  test("comes from prowjob.json", () => {
    const refs = { org: "o", repo: "r", base_ref: "main", base_sha: "aa", pulls: [{ number: 7, sha: "bb" }] };
    const prowjob = {
      metadata: { annotations: { "testgrid-dashboards": "sig-node, other" } },
      spec: { job: "pull-r-e2e", type: "presubmit", refs },
      status: { state: "error", description: "Pod pending timeout.", build_id: ID, startTime: "2026-01-02T15:00:00Z" },
    };
    return check(
      { "prowjob.json": prowjob },
      {
        job: "pull-r-e2e",
        id: ID,
        type: "presubmit",
        result: "ERROR",
        description: "Pod pending timeout.",
        started: Date.UTC(2026, 0, 2, 15),
        repos: [
          { org: "o", repo: "r", branch: "main", commit: "aa", pulls: [{ number: 7, commit: "bb" }], pathAlias: null },
        ],
        testgrid: { dashboard: "sig-node", tab: "pull-r-e2e" },
      },
    );
  });

  test("comes from the path without it", () => check({}, { job: "ci-e2e", id: ID, result: null }, `ci-e2e/${ID}`));

  test("does not call Downloads a job", () => check({}, { job: null, id: ID }, `Downloads/${ID}`));

  test("does not call a year an id", () => check({}, { job: null, id: null }, "old-logs/2025"));

  test("reads FAILED as a failure, as the list of a job's runs does", () =>
    check({ "finished.json": { result: "FAILED" } }, { result: "FAILURE" }));

  test("reads crier's lower-case result", () =>
    check(
      { "finished.json": { timestamp: 1767366245, result: "aborted" } },
      { result: "ABORTED", finished: 1767366245000 },
    ));

  test("reads a bare `passed`", () => check({ "finished.json": { passed: false } }, { result: "FAILURE" }));

  test("is pending until it finishes, and knows a periodic job's commit", () =>
    check(
      { "started.json": { timestamp: 1767366245, repos: { "k8s.io/kops": "master" }, "repo-commit": "cc" } },
      {
        result: "PENDING",
        repos: [
          { org: "kubernetes", repo: "kops", branch: "master", commit: "cc", pulls: [], pathAlias: "k8s.io/kops" },
        ],
      },
    ));

  test("ignores a step's result", () => check({ "artifacts/step/finished.json": { passed: true } }, { result: null }));

  test("is found inside a folder that only wraps the run", async () => {
    const { info } = await openRunFolder(folderOf({ [`ci-e2e/${ID}/finished.json`]: '{"passed":true}' }), folderOf());
    assert.deepEqual([info.job, info.id, info.result], ["ci-e2e", ID, "SUCCESS"]);
  });

  test("gives what a cut file holds, and says so", async () => {
    const run = await openRunFolder(folderOf({ "finished.json": '{"result":"FAILURE",\n"timest' }), folderOf());
    assert.equal(run.info.result, "FAILURE");
    assert.match(run.skipped[0]?.reason ?? "", /cut short at line 2/);
  });

  test("lists a podinfo.json that is cut before it shows a pod", async () => {
    const run = await openRunFolder(folderOf({ "podinfo.json": '{"pod":{' }), folderOf());
    assert.match(run.skipped[0]?.reason ?? "", /cut short/);
  });

  test("does not guess from a cut value", async () => {
    const run = await openRunFolder(folderOf({ "finished.json": '{"result":"SUCC' }), folderOf());
    assert.equal(run.info.result, null);
  });
});
