import assert from "node:assert/strict";
import type { FailureShortcuts } from "../../../src/model/issue";
import { BucketWorld } from "../../support/bucketLibrary";
import { assertRefused, prowlens } from "../../support/cli";
import { type GitHubStandIn, REBASED_PULL, startGitHub } from "../../support/github";
import { writeFixture } from "../../support/run";
import { SMALL_RUN } from "../../support/smallRun";

const RANGE = "https://github.com/example/project/compare/aaaaaaa...bbbbbbb";
const FAILURE = { searchPhrase: "Pods should start", reasonPhrase: "no route to host" } as FailureShortcuts;

suite("asking GitHub", () => {
  const world = new BucketWorld();
  let github: GitHubStandIn;
  const env = (GITHUB_TOKEN = "") => ({ ...world.env, GITHUB_API_URL: github.url, GITHUB_TOKEN });
  const ask = (token?: string) => world.openLibrary({ env: env(token) }).github;
  setup(async () => (github = await startGitHub()));
  teardown(() => github.close());

  test("issues come from every page, and those with both the test and the reason first", async () => {
    github.pageSize = 1;
    github.issues = [
      { number: 1, title: "Pods should start", body: "", state: "closed" },
      { number: 2, title: "Flake", body: "no route to host", state: "open" },
      { number: 3, title: "Pods should start", body: "no route to host", state: "closed" },
      { number: 4, title: "Unrelated", body: "", state: "open" },
    ];
    const { issues, sent } = await ask().issues("example/project", FAILURE);
    assert.deepEqual(
      issues.map(({ number, matches }) => `${number} ${matches.join()}`),
      ["3 test,reason", "2 reason", "1 test"],
    );
    assert.deepEqual(
      sent,
      github.requests.map(({ url }) => url.href),
    );
  });

  test("a range gives its merged, squashed and rebased pull requests, the last first", async () => {
    github.pageSize = 2;
    github.commits.push("A rebased commit");
    const { pulls } = await ask().pulls(RANGE);
    const expected = [`${REBASED_PULL} Rebased`, "42 Fix a typo", "41 Turn EventedPLEG on"];
    assert.deepEqual(
      pulls.map(({ number, title }) => `${number} ${title}`),
      expected,
    );
  });

  test("a short rate limit is waited for, and a long one is reported with its end", async () => {
    github.refusals = [{ status: 429, message: "slow down", headers: { "retry-after": "0" } }];
    assert.equal((await ask().pulls(RANGE)).pulls.length, 2);
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Date.UTC(2100, 0, 1) / 1000) };
    github.refusals = [{ status: 403, message: "API rate limit exceeded", headers }];
    github.requests = [];
    await assert.rejects(ask().pulls(RANGE), /used up until 2100-01-01 00:00 UTC.*GITHUB_TOKEN/);
    assert.equal(github.requests.length, 1);
  });

  test("GITHUB_TOKEN is sent, and the editor's sign-in is not sent to another host than GitHub", async () => {
    await ask("t0ken").pulls(RANGE);
    await ask().pulls(RANGE, { signIn: async () => "session" });
    assert.deepEqual(
      github.requests.map(({ authorization }) => authorization),
      ["Bearer t0ken", undefined],
    );
  });

  test("only the command that asks sends anything, and it first says what", async () => {
    const run = writeFixture(SMALL_RUN);
    await prowlens(["triage", run, "--markdown"], { env: env() });
    assert.equal(github.requests.length, 0);
    const { stdout, stderr } = await prowlens(["issues", run, "--repo", "example/project"], { env: env() });
    assert.match(
      stderr,
      /Sending to 127\.0\.0\.1:\d+, anonymously: a search of example\/project for "Pods should start" and "/,
    );
    assert.match(stdout, /k8s-triage\/index\.html\?.*&text=\w/);
    assertRefused(await prowlens(["pulls", "main"], { env: env() }), /not a range of commits/);
  });
});
