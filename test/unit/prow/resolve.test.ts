import assert from "node:assert/strict";
import type { Library } from "../../../src/library/library";
import { type FrontEnd, startDeck, startTestGrid } from "../../support/bucketFrontEnds";
import { BucketWorld } from "../../support/bucketLibrary";
import { putRun, TEST_BUCKET } from "../../support/bucketRuns";

const ID = "2008000000000000001";
const PERIODIC = `${TEST_BUCKET}/logs/ci-e2e`;
const PULL = `${TEST_BUCKET}/pr-logs/pull/example_project/7`;
const POINTERS = `${TEST_BUCKET}/pr-logs/directory/pull-e2e`;

suite("resolving links that do not name their bucket", () => {
  const world = new BucketWorld();
  let deck: FrontEnd;
  let testGrid: FrontEnd;

  setup(async () => {
    putRun(world.bucket, { job: "ci-e2e", id: ID });
    putRun(world.bucket, { job: "pull-e2e", id: ID, pull: 7 });
    deck = await startDeck([
      { name: "a1", path: `${PERIODIC}/${ID}` },
      { name: "b2", path: `${PULL}/pull-e2e/${ID}`, pull: { org: "example", repo: "project", number: 7 } },
    ]);
    testGrid = await startTestGrid({ "board#renamed tab": PERIODIC, "board#pull-e2e": POINTERS });
  });
  teardown(() => Promise.all([deck.close(), testGrid.close()]));

  async function check(library: Library, cases: [link: string, path: string][]): Promise<void> {
    for (const [link, path] of cases) {
      const target = await library.resolve(link);
      const place = target.kind === "run" ? target.run : target;
      assert.equal(`${place.bucket}/${place.path}`, path, link);
    }
  }

  const linksByName = (): [string, string][] => [
    [`${deck.url}/view/prowjob/ci-e2e/${ID}`, `${PERIODIC}/${ID}`],
    [`${deck.url}/log?job=pull-e2e&id=${ID}`, `${PULL}/pull-e2e/${ID}`],
    [`${deck.url}/?job=pull-e2e`, POINTERS],
    [`${deck.url}/pr-history?org=example&repo=project&pr=7`, PULL],
    [`${testGrid.url}/board#pull-e2e`, POINTERS],
  ];

  test("a known instance's links take no request to Deck or TestGrid", async () => {
    const instances = [{ deck: deck.url, bucket: TEST_BUCKET, testgrid: testGrid.url }];
    await check(world.openLibrary({ settings: () => ({ instances }) }), linksByName());
    assert.deepEqual([...deck.requests, ...testGrid.requests], []);
  });

  test("any other instance is asked, and never sees the token", async () => {
    await check(world.openLibrary({ token: async () => "secret" }), [
      ...linksByName(),
      [`${deck.url}/prowjob?prowjob=a1`, `${PERIODIC}/${ID}`],
      [`${deck.url}/?job=ci-*`, PERIODIC],
      [`${testGrid.url}/board#renamed%20tab`, PERIODIC],
    ]);
    assert([...deck.requests, ...testGrid.requests].every(({ authorization }) => authorization === undefined));
  });

  test("Deck is asked when the guessed bucket refuses", async () => {
    world.bucket.fault = ({ path }) => (path.startsWith("sealed/") ? 403 : undefined);
    const instances = [{ deck: deck.url, bucket: "sealed", testgrid: testGrid.url }];
    await check(world.openLibrary({ settings: () => ({ instances }) }), linksByName());
  });

  test("OpenShift's links lead to its public bucket, except for a run that stayed in the old one", async () => {
    const [moved, sealed] = ["test-platform-results-public", "test-platform-results"];
    putRun(world.bucket, { bucket: moved, job: "periodic-e2e", id: "2" });
    putRun(world.bucket, { bucket: moved, job: "pull-e2e", id: "3", pull: 7 });
    world.bucket.fault = ({ path }) => (path.startsWith(`${sealed}/`) ? 401 : undefined);
    await check(world.library, [
      [`gs://${sealed}/logs/periodic-e2e`, `${moved}/logs/periodic-e2e`],
      [`gs://${sealed}/logs/periodic-e2e/2`, `${moved}/logs/periodic-e2e/2`],
      [`gs://${sealed}/logs/periodic-e2e/1`, `${sealed}/logs/periodic-e2e/1`],
      [`gs://${sealed}/pr-logs/pull/example_project/7`, `${moved}/pr-logs/pull/example_project/7`],
    ]);
    const watched = {
      kind: "job",
      bucket: sealed,
      path: "logs/periodic-e2e",
      job: "periodic-e2e",
      deck: null,
    } as const;
    assert.equal((await world.library.listRuns(watched)).runs[0]?.run.id, "2");
  });

  test("a pointer is followed within the current bucket, even if it names a former one", async () => {
    world.bucket.put(`${POINTERS}/${ID}.txt`, `gs://former/pr-logs/pull/example_project/7/pull-e2e/${ID}\n`);
    await check(world.library, [[`${deck.url}/view/gs/${POINTERS}/${ID}`, `${PULL}/pull-e2e/${ID}`]]);
  });

  test("each link that leads nowhere says why", async () => {
    const refusals: [string, RegExp][] = [
      ["hello", /not a link to a Prow run/],
      [`gs://${POINTERS}/5.txt`, /Run 5 of pull-e2e was not found/],
      [`${deck.url}/view/prowjob/ci-e2e/5`, /Deck forgets a run/],
      [`${deck.url}/prowjob?prowjob=gone`, /Deck forgets a run/],
      [`${deck.url}/?job=*e2e`, /matches 2 jobs/],
      [`${deck.url}/pr-history?org=example&repo=project&pr=8`, /no runs of pull request 8/],
      [`${testGrid.url}/board#Summary`, /dashboard, not a job/],
      [`${testGrid.url}/board#absent`, /names no job for that tab/],
    ];
    for (const [link, message] of refusals) await assert.rejects(world.library.resolve(link), { message });
  });
});
