import assert from "node:assert/strict";
import { checkFailures, failuresIn, onlyAttempt, outline, reasonLines, windowText } from "../../support/failures";

const FAILED = { result: "FAILURE", job: "ci-shop" };

suite("Builds and linters", () => {
  test("a compile error is the failure, and what unwinds after it is not", () => {
    const log = `
      # shop/cart
      cart/sum.go:12:9: undefined: total
      cart/sum.go:14:2: declared and not used: tax
      !!! [0102 10:00:00] Call tree:
      !!! [0102 10:00:00]  1: hack/lib/golang.sh:700 build(...)
      make[1]: *** [Makefile:9: all] Error 1
      make: *** [Makefile:3: release] Error 2
      + EXIT_VALUE=2`;
    checkFailures(log, ["build build shop/cart @ build-log.txt:2"]);
    assert.deepEqual(reasonLines(onlyAttempt(log)), [2, 3]);
  });

  test("golangci-lint's findings are one failure", () =>
    checkFailures(
      `
      cart/sum.go:12:9: Error return value is not checked (errcheck)
      \tfile.Close()
      \t       ^
      cart/tax.go:3: File is not properly formatted (gci)
      2 issues:
      * errcheck: 1
      make: *** [Makefile:3: lint] Error 1`,
      ["build golangci-lint @ build-log.txt:1"],
    ));

  test("ShellCheck's findings belong to their target, however much a parallel make prints after them", () => {
    const log = `In hack/up.sh line 4:\nrm $dir\n   ^--^ SC2086 (info): Double quote it.\nmake[1]: *** [Makefile:7: shell] Error 1\n${"building\n".repeat(200)}make: *** [Makefile:2: verify] Error 2`;
    checkFailures(log, ["build make shell @ build-log.txt:1"]);
    assert.deepEqual(reasonLines(onlyAttempt(log)), [3]);
  });

  test("a warning that the build survived is not blamed", () =>
    checkFailures(
      `a.c:1:2: warning: unused\n${"building\n".repeat(100)}Error: no such image\nmake: *** [push] Error 1`,
      ["build make push @ build-log.txt:102"],
    ));

  test("an ignored or survived make error is no failure", () => {
    checkFailures("make: *** [Makefile:3: clean] Error 1 (ignored)", []);
    checkFailures("make: *** [Makefile:3: clean] Error 1\n+ EXIT_VALUE=0", []);
  });

  test("each verify script is one failure across log, summary and report", () =>
    checkFailures(
      {
        "build-log.txt": `
          Verifying verify-gofmt.sh
          cart/sum.go is out of date
          FAILED   verify-gofmt.sh\t3s
          Verifying verify-typecheck.sh
          cart/tax.go:3:1: undefined: rate
          make[1]: *** [Makefile:9: all] Error 1
          FAILED   verify-typecheck.sh\t9s
          Verifying verify-spelling.sh
          SUCCESS  verify-spelling.sh\t1s
          make: *** [Makefile:3: verify] Error 1`,
        "artifacts/junit_verify.xml": `<testsuite><testcase classname="verify" name="gofmt"><failure>out of date</failure></testcase></testsuite>`,
      },
      ["build verify-gofmt.sh @ build-log.txt:2", "build verify-typecheck.sh @ build-log.txt:5"],
    ));
});

suite("Harness steps", () => {
  const CI_OPERATOR = `
    INFO[2026-01-02T10:00:00Z] Running step e2e-install.
    INFO[2026-01-02T10:20:00Z] Logs for container test in pod e2e-install:
    INFO[2026-01-02T10:20:00Z] level=error msg=Bootstrap failed to complete
    error: failed to execute wrapped command: exit status 5
    INFO[2026-01-02T10:20:01Z] Step e2e-install failed after 20m1s.
    INFO[2026-01-02T10:20:01Z] Running step e2e-gather-extra.
    error: no such host
    INFO[2026-01-02T10:21:00Z] Step e2e-gather-extra failed after 59s.
    ERRO[2026-01-02T10:21:01Z]   * could not run steps: step e2e failed: "e2e" pre steps failed`;
  const OPERATOR_REPORT = `<testsuites><testsuite name="step graph"><testcase name="Run multi-stage test pre phase"><failure>failed</failure></testcase></testsuite></testsuites>`;

  test("ci-operator's first failed step stands for the job", () => {
    const run = { "build-log.txt": CI_OPERATOR, "artifacts/junit_operator.xml": OPERATOR_REPORT };
    checkFailures(run, ["step e2e-install @ build-log.txt:3"]);
    assert.equal(windowText(onlyAttempt(run)), "10:00:00-10:20:01");
    assert.deepEqual(outline(failuresIn(run).sections.get("build-log.txt")), [
      "1-5 failed e2e-install",
      "6-8 failed e2e-gather-extra",
    ]);
  });

  test("unless a test failed inside it", () =>
    checkFailures(
      { "build-log.txt": CI_OPERATOR, "artifacts/e2e/install/build-log.txt": "--- FAIL: TestBoot (1.00s)" },
      ["test TestBoot @ artifacts/e2e/install/build-log.txt:1"],
    ));

  test("kubetest may fail before any step", () =>
    assert.equal(
      onlyAttempt(
        "2026/01/02 10:00:00 main.go:326: Something went wrong: failed to prepare test environment: no project",
      ).message,
      "failed to prepare test environment: no project",
    ));

  test("a failed teardown stands beside failed tests", () =>
    checkFailures(
      {
        "build-log.txt": "--- FAIL: TestBoot (1.00s)",
        "artifacts/junit_runner.xml": `
          <testsuite name="kubetest">
          <testcase classname="e2e.go" name="Test"><failure>exit status 1</failure></testcase>
          <testcase classname="e2e.go" name="DumpClusterLogs"><failure>exit status 1</failure></testcase>
          <testcase classname="e2e.go" name="TearDown"><failure>exit status 1</failure></testcase>
          <testcase classname="e2e.go" name="Deferred TearDown"><failure>exit status 1</failure></testcase>
          </testsuite>`,
      },
      ["test TestBoot @ build-log.txt:1", "step TearDown @ artifacts/junit_runner.xml:4"],
    ));
});

suite("Harnesses that end without a failed test", () => {
  const limit = '{"component":"entrypoint","level":"error","msg":"Process did not finish before 10m0s timeout"}';
  const step = (name: string, output: string): string =>
    `Running step ${name}.\nLogs for container test in pod ${name}:\n${output}\nStep ${name} failed after 10m0s.\n`;

  test("a later step's time limit does not replace the step that failed first", () =>
    checkFailures(
      {
        "build-log.txt": `${step("install", "error: no quota")}${step("gather", limit)}Some steps failed:\n${limit}`,
        "artifacts/e2e/gather/build-log.txt": limit,
      },
      ["step install @ build-log.txt:3"],
    ));

  test("a step's time limit is its reason", () =>
    checkFailures(step("install", `error: not yet\n${limit}`), ["step install @ build-log.txt:4"]));

  test("the job's own time limit still counts after a step has failed", () =>
    checkFailures(`${step("install", "error: no quota")}Running step gather.\n${limit}`, [
      "job Job @ build-log.txt:6",
    ]));

  test("ci-operator can fail before any step", () =>
    checkFailures("Some steps failed:\n  * could not resolve inputs: no such tag\nReporting job state 'failed'", [
      "job Job @ build-log.txt:2",
    ]));

  test("kubetest2 names the script that failed", () =>
    checkFailures("ERROR: no addresses left\nstarting Down()\nError: error encountered during up.sh: exit status 1", [
      "job Job @ build-log.txt:1",
    ]));

  test("kubetest's leaked resources are listed across their headings", () => {
    const log = "Error: 2 leaked resources\n[ disks ]\n+disk-a  10\n[ routes ]\n+route-b  default]";
    assert.equal(onlyAttempt(log).message, "Error: 2 leaked resources\ndisk-a\nroute-b");
  });

  test("a report's BeforeSuite is the suite's set-up, whatever its message", () =>
    checkFailures(
      {
        "junit.xml":
          '<testsuite><testcase name="BeforeSuite" classname="Shop"><failure>no nodes</failure></testcase></testsuite>',
      },
      ["setup BeforeSuite @ junit.xml:1"],
    ));

  test("ClusterLoader2 can fail outside a measurement", () => {
    const log = "E0102 10:30:00.000000 1 clusterloader.go:280]   Errors: [cannot create web-0]";
    checkFailures(log, ["step ClusterLoaderV2 @ build-log.txt:1"]);
    assert.equal(onlyAttempt(log).message, "cannot create web-0");
  });
});

suite("A job with no failed test or step", () => {
  test("fails at the most telling line", () =>
    checkFailures(
      "+ ./up.sh\n./up.sh: line 4: helm: command not found\nbye",
      ["job ci-shop @ build-log.txt:2"],
      FAILED,
    ));

  test("is not blamed on its log dump", () =>
    checkFailures(
      "the cluster failed its check\nDumping logs from nodes\nERROR: no such file",
      ["job ci-shop @ build-log.txt:1"],
      FAILED,
    ));

  test("nor on an error that it survived long before", () =>
    checkFailures(
      `Error: try again\n${"working\n".repeat(400)}giving way`,
      ["job ci-shop @ build-log.txt:402"],
      FAILED,
    ));

  test("gets the run's window when its log has no times", () => {
    const times = { started: Date.UTC(2026, 0, 2, 10), finished: Date.UTC(2026, 0, 2, 11) };
    assert.equal(windowText(onlyAttempt("Error: no", { ...FAILED, ...times })), "10:00:00-11:00:00");
  });

  test("has no failure unless the run or the log says so", () => {
    checkFailures("Error: no", []);
    checkFailures("Error: no tea\n+ EXIT_VALUE=1", ["job Job @ build-log.txt:1"]);
  });

  test("a time limit explains the step that it cut short", () => {
    const log = `make: *** [Makefile:3: e2e] Terminated\n{"component":"entrypoint","level":"error","msg":"Process did not finish before 2h0m0s timeout","time":"2026-01-02T12:00:00Z"}`;
    assert.equal(onlyAttempt(log).message, "Process did not finish before 2h0m0s timeout");
  });

  test("a time limit beside a failed test is a note", () => {
    const limit = '{"component":"entrypoint","msg":"Process did not finish before 2h0m0s timeout"}';
    const { failures, notes } = failuresIn(`--- FAIL: TestSum (0.00s)\n${limit}`);
    assert.equal(failures.length, 1);
    assert.match(notes.join(), /cut short.*build-log.txt:2.*2h0m0s timeout/);
    assert.deepEqual(failuresIn(limit).notes, []);
  });

  test("a passing run has only flakes", () =>
    checkFailures("--- FAIL: TestOptional (0.00s)\nmake: *** [optional] Error 1", [], { result: "SUCCESS" }));
});
