import fc from "fast-check";
import assert from "node:assert/strict";
import { draftIssue } from "../../../src/analysis/report/issue";
import { code, fenced, link, prose } from "../../../src/analysis/report/markdown";
import { maskSecrets } from "../../../src/analysis/report/secrets";
import { shortcutsOf } from "../../../src/analysis/report/shortcuts";
import { triage } from "../../../src/analysis/triage";
import type { FailureShortcuts, Issue, IssueContext } from "../../../src/model/issue";
import { issueFormUrl, issueMarkdown, parseIssue } from "../../../src/model/issueText";
import { junitOf } from "../../support/bucketScenarios";
import { indexFixture } from "../../support/run";
import { FAILURE_LINE, SMALL_RUN } from "../../support/smallRun";

async function draft(fixture: string, context: Partial<IssueContext> = {}): Promise<Issue> {
  const index = await indexFixture(fixture);
  return draftIssue(index, await triage(index), {
    history: null,
    lastGood: null,
    testgridUrl: null,
    links: new Map(),
    ...context,
  });
}

async function shortcuts(fixture: string): Promise<FailureShortcuts> {
  const index = await indexFixture(fixture);
  assert.ok(index.failures[0]);
  return shortcutsOf(index, index.failures[0]);
}

suite("the drafted issue", () => {
  test("has the form's headings, the cause with its confidence, linked evidence and the SIG", async () => {
    const links = new Map([[`build-log.txt:${FAILURE_LINE}`, "https://example.com/log"]]);
    const issue = await draft(SMALL_RUN, { links });
    assert.deepEqual(issueMarkdown(issue).match(/^#.*/gm), [
      "# [Test Failure] [sig-node] Pods should start",
      "### Which jobs are failing?",
      "### Which tests are failing?",
      "### Since when has it been failing?",
      "### Testgrid link",
      "### Reason for failure (if possible)",
      "### Anything else we need to know?",
      "### Relevant SIG(s)",
    ]);
    assert.match(
      issue.fields.reason,
      /^\*\*Likely cause \(\w+ confidence\):\*\*[^]*\(https:\/\/example.com\/log\)[^]*RunPodSandbox/,
    );
    assert.equal(issue.fields.sigs, "/sig node");
  });

  test("says what is unknown", async () => {
    const { fields } = await draft("\n//- build-log.txt\nhello");
    for (const id of ["jobs", "tests", "since", "testgrid", "reason", "sigs"] as const)
      assert.match(fields[id], /Unknown/);
  });

  test("is about the chosen failure, and counts the others", async () => {
    const junit = junitOf({ "[sig-apps] One": "Expected 1 to equal 2", "[sig-auth] Two": "Expected true to be false" });
    const { fields } = await draft(`\n//- artifacts/junit_01.xml\n${junit}`, { failure: 1 });
    assert.match(fields.tests, /^- `\[sig-auth\] Two`\n\nThe run has 1 other failure/);
    assert.equal(fields.sigs, "/sig auth");
  });

  test("a log cannot act through it", async () => {
    const message = "oops&#10;```&#10;/close&#10;cc @someone password=hunter22&#10;### Relevant SIG(s)";
    const issue = await draft(`\n//- artifacts/junit_01.xml\n${junitOf({ "[sig-node] asks @everyone": message })}`);
    const text = issueMarkdown(issue);
    assert.doesNotMatch(text, /@\w|hunter22|^\s*\/close/m);
    assert.match(text, /close/);
    assert.deepEqual(parseIssue(text), issue);
  });

  test("the form gets the user's edits, and text outside its headings", async () => {
    const text = issueMarkdown({ ...(await draft(SMALL_RUN)), form: "flaking" });
    const edited = text.replace("\n", "\nA & B + #1\n").replace("/sig node", "/sig storage").replaceAll("\n", "\r\n");
    const { url, leftOut } = issueFormUrl("example/project", parseIssue(edited));
    const query = new URL(url).searchParams;
    assert.deepEqual([query.get("template"), query.get("sigs"), leftOut], ["flaking-test.yaml", "/sig storage", []]);
    assert.match(query.get("additional") ?? "", /^A & B \+ #1\n/);
  });

  test("a field too long for an address is left out, and named", async () => {
    const issue = await draft(SMALL_RUN);
    const { url, leftOut } = issueFormUrl("example/project", {
      ...issue,
      fields: { ...issue.fields, reason: "é".repeat(2000) },
    });
    assert.deepEqual(leftOut, ["Reason for failure (if possible)"]);
    assert.equal(new URL(url).searchParams.get("tests"), issue.fields.tests);
  });
});

suite("log text in Markdown", () => {
  const pieces = fc.constantFrom(
    "`",
    "```",
    "~~~",
    "\n",
    "\r",
    "\u2028",
    "\0",
    " ",
    "@",
    "a",
    "/",
    "#",
    "[",
    "](",
    "<",
    "\\",
  );
  const hostile = fc.array(pieces, { maxLength: 30 }).map((parts) => parts.join(""));

  test("never closes its fence, mentions or commands", () =>
    fc.assert(
      fc.property(hostile, (text) => {
        const inside = fenced(text).slice("```text\n".length, -"\n```".length);
        for (const shown of [inside, code(text), prose(text)]) assert.doesNotMatch(shown, /```|~~~|(?<!a)@a|^\s*[/#]/m);
      }),
      { seed: 8, numRuns: 2000 },
    ));

  test("makes no link, image or tag", () => {
    assert.equal(prose("![x](y) <b> at http://a.example/p"), "!\\[x\\](y) \\<b\\> at `http://a.example/p`");
    assert.equal(link("x", "javascript:alert(1)"), "x");
  });
});

suite("secrets", () => {
  const value = "Zm9vYmFy0123456789abcd";
  const secrets: [before: string, secret: string, after?: string][] = [
    ["Authorization: Bearer ", value],
    ["Authorization: Basic ", value],
    ["with ", `eyJhbGciOiJub25lIn0.${value}.${value}`],
    ["kubeadm join --token ", "abcdef.0123456789abcdef"],
    ["using ", "abcdef.0123456789abcdef"],
    ["clone https://bot:", value, "@example.com/repo"],
    ["AWS_SECRET_ACCESS_KEY=", value],
    ["id ", `AKIA${"A1".repeat(8)}`],
    ["as ", `ghp_${value}`],
    ['{"password":"', "two words", '"}'],
    ['body=\\"{\\"token\\":\\"', value, '\\"}'],
    ["    client-key-data: ", value],
    ["client_secret=", value, "&x=1"],
    ["get https://example.com/o?X-Goog-Signature=", value],
    ["-----BEGIN RSA PRIVATE KEY-----", `\n${value}\n`, "-----END RSA PRIVATE KEY-----"],
  ];
  for (const [before, secret, after = ""] of secrets) {
    test(`masks ${before.trim()} ${secret.slice(0, 4).trim()}`, () =>
      assert.equal(maskSecrets(before + secret + after), `${before}[masked]${after}`));
  }

  test("leaves names and messages alone", () => {
    const harmless = [
      'secret "default-token" not found',
      'secret="shop/db-login"',
      "failed to fetch token: connection refused",
      "--token-auth-file=/etc/tokens.csv",
      "automountServiceAccountToken: true",
      `image@sha256:${"ab12".repeat(16)}`,
    ];
    assert.deepEqual(harmless.map(maskSecrets), harmless);
  });
});

suite("shortcuts", () => {
  test("a Ginkgo spec is focused by its text, quoted for a shell", async () => {
    const junit = junitOf({ "[sig-node] Pods don't $(run) a.b [Slow]": "oops" });
    const { rerunCommand, searchPhrase, triageUrl } = await shortcuts(`\n//- artifacts/junit_01.xml\n${junit}`);
    assert.equal(rerunCommand, String.raw`ginkgo -r --focus='\[sig-node\] Pods don'\''t \$\(run\) a\.b'`);
    assert.equal(searchPhrase, "Pods don't $(run) a.b");
    assert.match(
      "Suite [It] [sig-node] Pods don't $(run) a.b",
      new RegExp(new URL(triageUrl).searchParams.get("test") ?? "^$"),
    );
  });

  test("a Go subtest is anchored at each level", async () => {
    const { rerunCommand } = await shortcuts(`
      //- build-log.txt
      --- FAIL: TestCart (0.01s)
          --- FAIL: TestCart/one+one (0.00s)
              cart_test.go:9: got 3
      FAIL
      FAIL\texample.com/shop/cart\t0.02s`);
    assert.equal(rerunCommand, String.raw`go test example.com/shop/cart -count=1 -run '^TestCart$/^one\+one$'`);
  });
});
