import assert from "node:assert/strict";
import { mayHoldFailures, readFailures } from "../../../src/failures/read";
import { checkFailures, failuresIn, onlyAttempt, reasonLines, windowText } from "../../support/failures";

const suiteOf = (...cases: string[]): string => `<testsuite name="Shop suite">\n${cases.join("\n")}\n</testsuite>`;
const passed = (name: string, more = ""): string => `<testcase name="${name}" classname="Shop suite" ${more}/>`;
const failed = (name: string, more = "", body = "no luck"): string =>
  `<testcase name="${name}" classname="Shop suite" ${more}><failure>${body}</failure></testcase>`;

suite("JUnit", () => {
  test("is told by content, and shards add up", () => {
    const run = {
      "out/a.dat": suiteOf(failed("cart adds")),
      "out/b.xml": suiteOf(passed("cart empties"), passed("cart pays")),
    };
    checkFailures(run, ["test cart adds @ out/a.dat:2"]);
    assert.deepEqual(failuresIn(run).tally, { passed: 2, failed: 1, skipped: 0 });
  });

  test("a failure and a pass of one case make a flake", () =>
    checkFailures({ "a.xml": suiteOf(failed("cart adds"), failed("cart adds"), passed("cart adds")) }, [
      "flaky cart adds @ a.xml:2,3",
    ]));

  test("but not across files, or for Ginkgo v2's namesakes", () => {
    checkFailures({ "a.xml": suiteOf(failed("cart adds")), "b.xml": suiteOf(passed("cart adds")) }, [
      "test cart adds @ a.xml:2",
    ]);
    checkFailures(
      { "a.xml": suiteOf(failed("[It] adds", 'status="failed"'), passed("[It] adds", 'status="passed"')) },
      ["test adds @ a.xml:2"],
    );
  });

  test("nested suites keep namesakes apart, and a case's time keeps its zone", () => {
    const report = `
      <testsuites><testsuite name="all">
      <testsuite name="a"><testcase classname="a" name="step 1" timestamp="2026-01-02T11:00:00+01:00" time="5"><error message="mismatch"/></testcase></testsuite>
      <testsuite name="b"><testcase classname="b" name="step 1"/></testsuite>
      </testsuite></testsuites>`;
    checkFailures({ "a.xml": report }, ["test a step 1 @ a.xml:2"]);
    assert.equal(windowText(onlyAttempt({ "a.xml": report })), "10:00:00-10:00:05");
  });

  suite("a spec's timeline, which stands on one line", () => {
    const failure = ["[FAILED] command terminated with exit code 1", "In [It] at: a.go:1 @ 01/02/26 10:00:05"];
    const attemptWith = (...timeline: string[]) =>
      onlyAttempt({
        "a.xml": suiteOf(
          `<testcase name="[It] adds" status="failed"><failure>${failure.join("&#xA;")}</failure><system-err>${timeline.join("&#xA;")}</system-err></testcase>`,
        ),
      });

    test("gives what was logged in the last step", () => {
      const stderr = 'exec a: stderr: "losetup: no such file"';
      assert.equal(attemptWith("STEP: a", stderr, ...failure).reason, "losetup: no such file");
      assert.match(attemptWith(stderr, "a.go:1] ExecWithOptions {}", ...failure).reason, /exit code 1$/);
      assert.match(attemptWith(stderr, "STEP: b", ...failure).reason, /exit code 1$/);
    });

    test("adds nothing of a later node's timeout to the message", () => {
      const later = "[PANICKED] A suite timeout occurred and then the following failure was recorded:";
      assert.equal(attemptWith(...failure, later, "Test Panicked").message, "command terminated with exit code 1");
    });
  });

  test("a reason has its own line inside CDATA", () => {
    const body = "<![CDATA[    sum_test.go:3: starting\n    sum_test.go:4: want 1\n]]>";
    assert.deepEqual(reasonLines(onlyAttempt({ "a.xml": suiteOf(failed("TestSum", "", body)) })), [3]);
  });

  test("a failure is read after megabytes of output on its line", () => {
    const output = `<system-out>${"all is well&#xA;".repeat(200_000)}</system-out>`;
    const report = `<testsuite><testcase name="cart adds up">${output}<failure>the till is closed</failure></testcase></testsuite>`;
    const { at, reason } = onlyAttempt({ "junit.xml": report });
    assert.deepEqual([at.line, reason], [1, "the till is closed"]);
  });

  test("colour codes and a title cost nothing", () => {
    const facts = readFailures("a.xml", [
      "$ cat a.xml",
      ...suiteOf(failed("cart adds", "", "\x1b[31mno luck\x1b[0m")).split("\n"),
    ]);
    assert.deepEqual([facts.findings[0]?.attempts[0].message, facts.problems], ["no luck", []]);
  });

  test("a cut report keeps what came before, and says so", () => {
    const facts = readFailures("a.xml", [
      "<testsuite>",
      failed("cart adds"),
      '<testcase name="cart pays"><failure>no lu',
    ]);
    assert.deepEqual(
      facts.findings.map(({ test }) => test),
      ["cart adds", "cart pays"],
    );
    assert.match(facts.problems.join(), /cut short/);
  });
});

suite("Ginkgo's JSON report", () => {
  const failure = (Message: string): object => ({
    Message,
    TimelineLocation: { Order: 5, Time: "2026-01-02T10:00:30Z" },
  });
  const spec = (LeafNodeText: string, State: string, more: object = {}): object => ({
    ContainerHierarchyTexts: ["Cart"],
    LeafNodeType: "It",
    LeafNodeText,
    State,
    StartTime: "2026-01-02T10:00:00Z",
    ...more,
  });
  const SpecReports = [
    spec("adds", "failed", { Failure: failure('a "{" in pod="shop/web"') }),
    spec("pays", "passed", {
      AdditionalFailures: [{ Failure: failure("Failure recorded during attempt 1:\nnot yet") }],
    }),
    spec("empties", "skipped"),
  ];
  const report = (indent: number): string => JSON.stringify([{ SuitePath: "/src", SpecReports }], null, indent);

  test("gives failures, flakes, windows and names", () => {
    checkFailures({ "r.json": report(2) }, ["test Cart adds @ r.json:14", "flaky Cart pays @ r.json:32"]);
    const { failures, tally } = failuresIn({ "r.json": report(2) });
    assert.deepEqual(
      failures.map(({ attempts }) => windowText(attempts[0])),
      ["10:00:00-10:00:30", "10:00:00-10:00:30"],
    );
    assert.equal(failures[0]?.attempts[0].named[0]?.value, "shop/web");
    assert.deepEqual(tally, { passed: 1, failed: 1, skipped: 1 });
  });

  test("may be on one line", () =>
    checkFailures({ "r.json": report(0) }, ["test Cart adds @ r.json:1", "flaky Cart pays @ r.json:1"]));

  test("may be cut", () => {
    const { findings, problems } = readFailures("r.json", report(2).split("\n").slice(0, 24));
    assert.deepEqual([findings.length, problems.length], [1, 1]);
  });

  test("lends its message to a log that has only a summary", () => {
    const attempt = onlyAttempt({
      "build-log.txt": "Summarizing 1 Failure:\n  [FAIL] Cart [It] adds",
      "r.json": report(2).replace("Failure recorded", ""),
    });
    assert.deepEqual(
      [attempt.at.file, attempt.message, windowText(attempt)],
      ["build-log.txt", 'a "{" in pod="shop/web"', "10:00:00-10:00:30"],
    );
  });
});

suite("Ginkgo's JSON report of a spec with little to say", () => {
  const report = (fields: object): Record<string, string> => ({
    "report.json": JSON.stringify([
      { SuitePath: "/src", SpecReports: [{ LeafNodeType: "It", LeafNodeText: "adds", ...fields }] },
    ]),
  });

  test("a second attempt is a flake, unless the spec must pass repeatedly", () => {
    checkFailures(report({ State: "passed", NumAttempts: 2 }), ["flaky adds @ report.json:1"]);
    checkFailures(report({ State: "passed", NumAttempts: 2, MaxMustPassRepeatedly: 2 }), []);
  });

  test("a timeout says what the spec was waiting for", () => {
    const Failure = { Message: "A timeout occurred", AdditionalFailure: { Failure: { Message: "no pods" } } };
    assert.equal(onlyAttempt(report({ State: "timedout", Failure })).message, "A timeout occurred\nno pods");
  });
});

suite("One test in several files", () => {
  const log = (name: string): string =>
    `• [FAILED] [1.000 seconds]\n${name}\ne2e/cart.go:1\n\n  [FAILED] boom\n  In [It] at: e2e/cart.go:2\n${"-".repeat(30)}\n`;

  test("matches whatever node, labels and suite name each adds", () =>
    checkFailures(
      {
        "build-log.txt": log("Cart [BeforeEach] adds [Slow] [cart, Slow]"),
        "a.xml": suiteOf(failed("Shop suite [It] Cart adds [Slow]")),
      },
      ["test Cart adds [Slow] @ build-log.txt:5"],
    ));

  test("matches labels in the middle of a name", () =>
    checkFailures({ "build-log.txt": log("Cart [cart] [It] adds"), "a.xml": suiteOf(failed("[It] Cart adds")) }, [
      "test Cart adds @ build-log.txt:5",
    ]));

  test("keeps apart tests that differ only in a trailing tag", () =>
    checkFailures(
      {
        "build-log.txt": log("Cart [It] adds [v4] [net]") + log("Cart [It] adds [v6] [net]"),
        "a.xml": suiteOf(failed("[It] Cart adds [v6]"), failed("[It] Cart adds [v4]")),
      },
      ["test Cart adds [v4] @ build-log.txt:5", "test Cart adds [v6] @ build-log.txt:12"],
    ));

  test("a report's pass makes the log's failure a flake", () =>
    checkFailures(
      { "build-log.txt": log("Cart [It] adds"), "a.xml": suiteOf(failed("Cart adds"), passed("Cart adds")) },
      ["flaky Cart adds @ build-log.txt:5"],
    ));

  test("a second copy of the log adds no attempt", () =>
    checkFailures({ "artifacts/ginkgo-log.txt": log("Cart [It] adds"), "build-log.txt": log("Cart [It] adds") }, [
      "test Cart adds @ build-log.txt:5",
    ]));
});

suite("Prow's records", () => {
  const FAILED = { result: "FAILURE", job: "ci-shop" };
  const json = (value: unknown): string => JSON.stringify(value, null, 1);

  test("a failed clone names the repository and git's complaint", () => {
    const commands = [{ command: "git merge abc", output: "CONFLICT (content): go.mod", error: "exit status 1" }];
    const run = {
      "clone-records.json": json([{ refs: {} }, { refs: { org: "acme", repo: "shop" }, commands, failed: true }]),
      "build-log.txt": "# FAILED",
    };
    checkFailures(run, ["job Clone acme/shop @ clone-records.json:13"], FAILED);
    assert.match(onlyAttempt(run, FAILED).message, /^CONFLICT/);
  });

  test("an OOM kill of the job's container explains its exit", () => {
    const containerStatuses = [{ name: "test", state: { terminated: { reason: "OOMKilled", exitCode: 137 } } }];
    const run = {
      "podinfo.json": json({ pod: { status: { containerStatuses } } }),
      "build-log.txt": "+ EXIT_VALUE=137",
    };
    assert.match(onlyAttempt(run, FAILED).message, /OOMKilled/);
  });

  test("a warning that the pod got over explains nothing", () => {
    const containerStatuses = [{ name: "test", state: { terminated: { reason: "Error", exitCode: 1 } } }];
    const events = [{ type: "Warning", reason: "FailedMount", message: "not yet" }];
    checkFailures(
      { "podinfo.json": json({ pod: { status: { containerStatuses } }, events }), "build-log.txt": "Error: no" },
      ["job ci-shop @ build-log.txt:1"],
      FAILED,
    );
  });

  test("a failed run with only finished.json still has a failure", () =>
    checkFailures(
      { "finished.json": json({ timestamp: 1, result: "FAILURE" }) },
      ["job ci-shop @ finished.json:3"],
      FAILED,
    ));
});

suite("Which files are read", () => {
  const files: [string, string, "log" | "report" | null][] = [
    ["artifacts/e2e/step/build-log.txt", "", "log"],
    ["from a colleague.txt", "", "log"],
    ["artifacts/output.dat", "=== RUN   TestSum", "log"],
    ["artifacts/results", '<?xml version="1.0"?>\n<testsuites>', "report"],
    ["artifacts/r.json", '[\n  {\n    "SuitePath": "/src"', "report"],
    ["podinfo.json", "{", "report"],
    ["artifacts/e2e/step/finished.json", "{", null],
    ["kubelet.log", "", null],
    ["artifacts/pods/ns_pod_smoke-test.log", "", null],
  ];
  for (const [path, head, expected] of files) test(path, () => assert.equal(mayHoldFailures(path, head), expected));
});
