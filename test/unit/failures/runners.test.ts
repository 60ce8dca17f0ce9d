import assert from "node:assert/strict";
import { checkFailures, failuresIn } from "../../support/failures";

/** The output, then each failure as `name: reason`. */
const OUTPUTS: Record<string, [string, ...string[]]> = {
  pytest: [
    `
    ============ FAILURES ============
    ______ TestCart.test_total ______
        def test_total(self):
    >       assert total([]) == 1, "error in the source"
    E       KeyError: 'price'
    During handling of the above exception, another exception occurred:
    E       AssertionError: assert 0 == 1
    ------ Captured stdout call ------
    ERROR: the cache is not found
    ====== short test summary info ======
    FAILED test_cart.py::TestCart::test_total`,
    "TestCart.test_total: AssertionError: assert 0 == 1",
  ],
  unittest: [
    `
    FAIL: test_total (shop.CartTest)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
      File "shop.py", line 4, in test_total
        self.fail_unless_found(total)
    AssertionError: 3 != 4
    Ran 2 tests in 0.1s`,
    "test_total (shop.CartTest): AssertionError: 3 != 4",
  ],
  bats: [
    `
    ok 1 the driver starts
    not ok 2 the secret is mounted in 31sec
    # (in test file e2e.bats, line 40)
    #   \`kubectl exec web -- cat /mnt/key' failed
    # cat: /mnt/key: No such file or directory
    not ok 3 rotation # TODO later`,
    "the secret is mounted: `kubectl exec web -- cat /mnt/key' failed: cat: /mnt/key: No such file or directory",
  ],
  "jest, with its summary": [
    `
    FAIL src/cart.test.ts
      ● cart › adds up

        TypeError: total is not a function

        > 4 | expect(total()).toBe(1);
    Summary of all failing tests
      ● cart › adds up`,
    "cart › adds up: TypeError: total is not a function",
  ],
  vitest: [
    `
    Failed Tests 1
     FAIL  cart.test.ts > cart > adds up
    AssertionError: expected 2 to be 3
     ❯ cart.test.ts:4:9`,
    "cart.test.ts > cart > adds up: AssertionError: expected 2 to be 3",
  ],
  "mocha and Cypress": [
    `
    console
      1) opens
      1 failing

      1) console
           opens:
         AssertionError: the banner never appeared
          at Context.eval (console.cy.js:9:3)`,
    "console opens: AssertionError: the banner never appeared",
  ],
  Playwright: [
    `
    Running 2 tests
      1) [chromium] › cart.spec.ts:3:1 › adds up ───

        Error: the page was closed

        > 4 | await page.click();`,
    "[chromium] › cart.spec.ts:3:1 › adds up: the page was closed",
  ],
  cargo: [
    `
    ---- cart::adds_up stdout ----
    thread 'cart::adds_up' panicked at src/cart.rs:9:5:
    attempt to divide by zero
    note: run with a backtrace`,
    "cart::adds_up: attempt to divide by zero",
  ],
  Surefire: [
    `
    [ERROR] Tests run: 2, Failures: 1, Time elapsed: 1 s <<< FAILURE! -- in shop.CartTest
    [ERROR] shop.CartTest.addsUp -- Time elapsed: 0.1 s <<< FAILURE!
    java.lang.AssertionError: expected:<3> but was:<4>
    \tat shop.CartTest.addsUp(CartTest.java:9)`,
    "shop.CartTest.addsUp: java.lang.AssertionError: expected:<3> but was:<4>",
  ],
  Gradle: [
    `
    CartTest > addsUp() FAILED
        java.lang.IllegalStateException: the cart is closed
    2 tests completed, 1 failed`,
    "CartTest > addsUp(): java.lang.IllegalStateException: the cart is closed",
  ],
  "Robot Framework": [
    `
    Router Starts                        | FAIL |
    The route answered 'busy'.
    ${"-".repeat(78)}
    Networking                           | FAIL |
    2 tests, 1 passed, 1 failed`,
    "Router Starts: The route answered 'busy'.",
  ],
  "Ginkgo's failures, copied from a run's page": [
    `
    Shop Suite: [It] Cart adds up expand_less\t11s
    {Timed out after 10.000s.
    Expected
        <int>: 3
    to equal
        <int>: 2 failed [FAILED] Timed out after 10.000s.
    Expected
        <int>: 3
    to equal
        <int>: 2
    In [It] at: /src/cart_test.go:9 @ 01/02/26 10:00:00.000
    }
    Shop Suite: [It] Cart empties
    { failed [FAILED] the cart is locked`,
    "Cart adds up: Expected 3 to equal 2",
    "Cart empties: the cart is locked",
  ],
  "a go test, copied from a run's page": [
    `
    {Failed  === RUN   TestCart
        cart_test.go:9: got 3, want 2
    --- FAIL: TestCart (0.00s)
    }`,
    "TestCart: got 3, want 2",
  ],
  "Ginkgo, pasted without its empty lines": [
    `
    • [FAILED] [1.000 seconds]
    Cart [It] adds up
    /src/cart_test.go:7
      [FAILED] the cart is locked
      In [It] at: /src/cart_test.go:9 @ 01/02/26 10:00:00.000`,
    "Cart adds up: the cart is locked",
  ],
};

suite("Test runners' console output", () => {
  for (const [runner, [output, ...expected]] of Object.entries(OUTPUTS)) {
    test(runner, () => {
      const { failures } = failuresIn(output);
      assert.deepEqual(
        failures.map(({ test, attempts }) => `${test}: ${attempts[0].reason}`),
        expected,
      );
    });
  }

  test("a TAP test that passes later is a flake", () =>
    checkFailures("not ok 1 mounts\nok 1 mounts", ["flaky mounts @ build-log.txt:1"]));

  test("a numbered list or a rule of underscores is no test", () =>
    checkFailures("Next steps\n  1) install the chart\n____ banner ____\ndone", []));

  test("a test that JUnit reports under another name is listed once", () =>
    checkFailures(
      {
        "build-log.txt": "=== FAILURES ===\n___ Cart.test_total ___\nE   assert 0 == 1",
        "junit.xml":
          '<testsuite><testcase classname="t.Cart" name="test_total"><failure message="assert 0 == 1"/></testcase></testsuite>',
      },
      ["test t.Cart test_total @ junit.xml:1"],
    ));
});
