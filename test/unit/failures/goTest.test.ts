import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkFailures, failuresIn, onlyAttempt, outline, reasonLines } from "../../support/failures";

suite("go test output", () => {
  for (const file of ["go-test.txt", "go-test-v.txt", "go-test-json.txt"]) {
    test(`finds each failure and its reason in ${file}`, () => {
      const { failures } = failuresIn(readFileSync(join(__dirname, "../../fixtures/runners", file), "utf8"));
      assert.deepEqual(
        failures.map(({ test, goPackage, attempts }) => `${test} (${goPackage}) ${attempts[0].message}`).sort(),
        [
          "TestHang (example.com/shop/c) panic: test timed out after 2s",
          "TestIndex/nil_map (example.com/shop/b) panic: assignment to entry in nil map [recovered, repanicked]",
          "TestSlowA (example.com/shop/a) cart_test.go:4: A gave up",
          "TestTotal/two_items (example.com/shop/a) cart_test.go:3: total is 3, want 4",
          "TestWorker (example.com/shop/e) panic: worker died",
          "build example.com/shop/d (null) d/d.go:2:23: undefined: missing",
        ],
      );
    });
  }

  test("a test does not borrow an earlier one's time", () =>
    assert.equal(onlyAttempt("2026/01/02 10:00:00 ready\nok  \tshop/a\t0.1s\n--- FAIL: TestSum (1.00s)").window, null));

  test("one name in two packages is two tests, and a pass in another package is no retry", () => {
    const { failures } = failuresIn(`
      --- FAIL: TestSum (0.00s)
      FAIL\tshop/a\t0.1s
      --- FAIL: TestSum (0.00s)
      FAIL\tshop/b\t0.1s
      --- PASS: TestSum (0.00s)
      ok  \tshop/c\t0.1s`);
    assert.deepEqual(
      failures.map(({ goPackage, flaky }) => [goPackage, flaky]),
      [
        ["shop/a", false],
        ["shop/b", false],
      ],
    );
  });

  test("a pass on a rerun makes a flake", () =>
    checkFailures("--- FAIL: TestSum (0.00s)\nFAIL\tshop/a\t0.1s\n--- PASS: TestSum (0.00s)\nok  \tshop/a\t0.1s", [
      "flaky TestSum @ build-log.txt:1",
    ]));

  test("a race is the reason, with or without -v", () => {
    const race = "==================\nWARNING: DATA RACE\nWrite at 0x00c0 by goroutine 8:\n==================\n";
    const message = "    testing.go:1399: race detected during execution of test\n";
    assert.equal(reasonLines(onlyAttempt(`${race}--- FAIL: TestSum (0.00s)\n${message}`))[0], 2);
    assert.equal(reasonLines(onlyAttempt(`=== RUN   TestSum\n${race}${message}--- FAIL: TestSum (0.00s)`))[0], 3);
  });

  test("testify's error beats the logs around it", () => {
    const attempt = onlyAttempt(`
      === RUN   TestSum
          sum_test.go:9: 
              \tError Trace:\t/src/sum_test.go:9
              \tError:      \tReceived unexpected error:
              \t            \tthe till is closed
          server.go:40: E0102 10:00:00.000000] failed to stop
          sum_test.go:5: cleanup failed
      --- FAIL: TestSum (0.00s)`);
    assert.deepEqual(reasonLines(attempt), [5]);
  });

  test("a parent with a failed assertion of its own stays", () =>
    checkFailures(
      `
      --- FAIL: TestSum (0.00s)
          --- FAIL: TestSum/one (0.00s)
              sum_test.go:4: want 1
          sum_test.go:9: 
              \tError Trace:\t/src/sum_test.go:9
              \tError:      \tShould be true`,
      ["test TestSum/one @ build-log.txt:2", "test TestSum @ build-log.txt:1"],
    ));

  test("a package that fails outside its tests is a set-up failure", () => {
    const log = "cannot find etcd in PATH\nFAIL\tshop/a\t0.1s";
    checkFailures(log, ["setup shop/a @ build-log.txt:2"]);
    assert.deepEqual(reasonLines(onlyAttempt(log)), [1]);
  });

  test("another program's panic is no test", () => checkFailures("panic: boom\n\ngoroutine 1 [running]:", []));

  suite("gotestsum", () => {
    const summary =
      "=== Failed\n=== FAIL: a TestSum (0.01s)\n    sum_test.go:4: want 1\n\nDONE 2 tests, 1 failure in 1.0s";

    test("its summary may be the only mention", () =>
      assert.equal(onlyAttempt(summary).message, "sum_test.go:4: want 1"));

    test("and otherwise adds nothing", () =>
      checkFailures(`--- FAIL: TestSum (0.01s)\nFAIL\tshop/a\t0.1s\n${summary}`, ["test TestSum @ build-log.txt:1"]));

    test("a re-run that passes makes a flake", () =>
      checkFailures(
        `--- FAIL: TestSum (0.01s)\nFAIL a.TestSum (0.01s)\nFAIL a\nPASS a.TestSum (re-run 1) (0.01s)\n${summary}`,
        ["flaky TestSum @ build-log.txt:1"],
      ));
  });

  test("subtests nest in the outline, and do not overlap", () => {
    const { sections } = failuresIn(`
      === RUN   TestSum
      === RUN   TestSum/one
          sum_test.go:4: want 1
      === RUN   TestSum/two
      --- FAIL: TestSum (0.00s)
          --- FAIL: TestSum/one (0.00s)
          --- SKIP: TestSum/two (0.00s)`);
    assert.deepEqual(outline(sections.get("build-log.txt")), [
      "1-7 failed TestSum",
      "  2-3 failed TestSum/one",
      "  4-7 skipped TestSum/two",
    ]);
  });

  test("gotestsum's summary alone tells flakes from failures, and replaces the package's failure", () =>
    checkFailures(
      `
      FAIL\tshop/cart\t0.1s
      === Failed
      === FAIL: cart TestSum (0.00s)
      === FAIL: cart TestTax (0.00s)
      === FAIL: cart TestSum (re-run 1) (0.00s)
      DONE 2 runs, 5 tests, 3 failures in 1.0s`,
      ["test TestSum @ build-log.txt:3", "flaky TestTax @ build-log.txt:4"],
    ));

  test("a JSON event is a failure where the output was dropped, and no second one where it was not", () => {
    const event = (fields: object): string => JSON.stringify({ ...fields, Package: "shop", Test: "TestSum" });
    const failed = event({ Action: "fail", Elapsed: 1.5 });
    checkFailures(failed, ["test TestSum @ build-log.txt:1"]);
    checkFailures(`${event({ Action: "output", Output: "--- FAIL: TestSum (1.50s)\n" })}\n${failed}`, [
      "test TestSum @ build-log.txt:1",
    ]);
  });

  test("a benchmark fails with its own message", () => {
    const log = "BenchmarkSum\n    a_test.go:3: no prices\n--- FAIL: BenchmarkSum\nBenchmarkTax\n    a_test.go:9: fine";
    assert.equal(onlyAttempt(log).message, "a_test.go:3: no prices");
  });

  test("a message that got what it expected is no complaint", () => {
    const log = "--- FAIL: TestSum (0.00s)\n    a_test.go:3: cannot add\n    a_test.go:9: found the expected tax";
    assert.equal(onlyAttempt(log).message, "a_test.go:3: cannot add");
  });

  test("a compile error needs no column", () =>
    checkFailures("# shop/cart\ncart/sum.go:4: undefined: tax\nFAIL\tshop/cart [build failed]", [
      "build build shop/cart @ build-log.txt:2",
    ]));
});
