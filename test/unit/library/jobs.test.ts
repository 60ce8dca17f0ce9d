import assert from "node:assert/strict";
import type { RunSource } from "../../../src/model/remote";
import { BucketWorld } from "../../support/bucketLibrary";
import { FIRST_START, idAt, putRun, TEST_BUCKET } from "../../support/bucketRuns";

const JOB = `${TEST_BUCKET}/logs/ci-e2e`;
const HOUR = 3_600_000;

suite("a job's runs", () => {
  const world = new BucketWorld();

  async function allIds(source: RunSource, limit: number): Promise<string[]> {
    const ids: string[] = [];
    let before: string | null = null;
    do {
      const page = await world.library.listRuns(source, { limit, before });
      ids.push(...page.runs.map(({ run }) => run.id));
      before = page.next;
    } while (before !== null);
    return ids;
  }

  function putIds(ids: string[], latest: string | undefined): void {
    for (const id of ids) world.bucket.put(`${JOB}/${id}/build-log.txt`, "");
    if (latest !== undefined) world.bucket.put(`${JOB}/latest-build.txt`, latest);
  }

  test("show each state, newest first, from metadata alone", async () => {
    const states = ["passed", "failed", "aborted", "never-started", "error", "running"] as const;
    states.forEach((state, hour) =>
      putRun(world.bucket, { job: "ci-e2e", id: idAt(FIRST_START + hour * HOUR), state }),
    );

    const { runs, next } = await world.library.listRuns(await world.source(`gs://${JOB}`));

    assert.deepEqual([runs.map(({ state }) => state), next], [states.toReversed(), null]);
    assert.deepEqual(
      runs.map(({ result }) => result),
      ["PENDING", "ERROR", "ERROR", "ABORTED", "FAILURE", "SUCCESS"],
    );
    assert.deepEqual([runs[5]?.started, runs[5]?.finished], [FIRST_START, FIRST_START + 25 * 60_000]);
    assert(!world.bucket.downloads().some((path) => path.endsWith("build-log.txt")));
  });

  test("of a presubmit and of a pull request come with the pull request's number", async () => {
    putRun(world.bucket, { job: "pull-e2e", id: "9", pull: 7 });
    putRun(world.bucket, { job: "pull-e2e", id: "10", pull: 8 });
    putRun(world.bucket, { job: "pull-unit", id: "11", pull: 7, state: "never-started" });
    const { runs } = await world.library.listRuns(await world.source(`gs://${TEST_BUCKET}/pr-logs/directory/pull-e2e`));
    assert.deepEqual(
      runs.map(({ run }) => run.pull),
      [8, 7],
    );
    const pull = await world.source(`gs://${TEST_BUCKET}/pr-logs/pull/example_project/7`);
    assert.deepEqual(await allIds(pull, 1), ["11", "9"]);
  });

  for (const [ignored, mostListings] of [
    [[], 16],
    [["endOffset"], 40],
    [["startOffset", "endOffset"], 22],
  ] as const) {
    test(`of a long-dormant job take few listings when the server ignores [${ignored.join(", ")}]`, async () => {
      const ids = Array.from({ length: 20_000 }, (_, index) => idAt(Date.now() - 30_000 * HOUR + index * HOUR));
      putIds(ids, undefined);
      world.bucket.ignored = [...ignored];
      const { runs } = await world.library.listRuns(await world.source(`gs://${JOB}`));
      assert.deepEqual(
        runs.map(({ run }) => run.id),
        ids.slice(-20).reverse(),
      );
      const listings = world.bucket.requests.filter(({ kind }) => kind === "list").length;
      assert(listings <= mostListings, `${listings} listings`);
    });
  }

  const snowflakes = (count: number): string[] =>
    Array.from({ length: count }, (_, index) => idAt(FIRST_START - (count - index) * HOUR));
  const counters = (count: number): string[] => Array.from({ length: count }, (_, index) => String(index + 1));

  for (const [name, ids] of [
    ["snowflake", snowflakes(20_000)],
    ["counter", counters(20_000)],
  ] as const) {
    test(`the newest of 20,000 ${name} ids take a few requests, though latest-build.txt is behind`, async () => {
      putIds(ids, ids.at(-30));
      const { runs } = await world.library.listRuns(await world.source(`gs://${JOB}`));
      assert.deepEqual(
        runs.map(({ run }) => run.id),
        ids.slice(-20).reverse(),
      );
      assert(world.bucket.requests.filter(({ kind }) => kind === "list").length <= 3);
    });
  }

  const histories: [string, string[], string | undefined][] = [
    ["without latest-build.txt", snowflakes(250), undefined],
    ["whose ids grow longer", counters(250), "250"],
    ["that changed from a counter to snowflakes", [...counters(120), ...snowflakes(130)], snowflakes(1)[0]],
  ];
  for (const [name, ids, latest] of histories) {
    test(`"load more" reaches every run of a job ${name}`, async () => {
      putIds(ids, latest);
      world.bucket.pageSize = 60;
      assert.deepEqual(await allIds(await world.source(`gs://${JOB}`), 40), ids.toReversed());
    });
  }

  test("a job without runs says so", async () => {
    putRun(world.bucket, { job: "ci-e2e-other", id: "1" });
    await assert.rejects(world.library.listRuns(await world.source(`gs://${JOB}`)), /ci-e2e has no runs/);
  });

  test("job names come from each bucket that can be read", async () => {
    putRun(world.bucket, { job: "pull-e2e", id: "1", pull: 7 });
    await world.fetch(putRun(world.bucket, { job: "ci-e2e", id: "1" }));
    const { jobs, warnings } = await world.library.jobNames();
    assert.deepEqual(
      jobs.map(({ path }) => path),
      ["logs/ci-e2e", "pr-logs/directory/pull-e2e"],
    );
    assert.equal(warnings.length, 1);
  });
});
