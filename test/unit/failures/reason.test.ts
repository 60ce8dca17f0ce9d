import assert from "node:assert/strict";
import fc from "fast-check";
import { cutAround } from "../../../src/failures/words/cut";
import { reasonOf } from "../../../src/failures/words/reason";
import { dedent } from "../../support/failures";

const REASONS: [string, string, string][] = [
  [
    "a command that leaves only the shell's trace",
    `
    error running kubectl exec client -- /bin/sh -x -c curl -s 10.96.0.7:80:
    Command stdout:

    stderr:
    + echo start
    + curl -s 10.96.0.7:80
    command terminated with exit code 7

    error:
    exit status 7`,
    "curl -s 10.96.0.7:80: command terminated with exit code 7",
  ],
  [
    "the e2e framework's lists of errors, one inside the other",
    `
    the shop's pods don't match: [
    restart counts don't match expected: [
    Timed out after 60.693s.
    Expected success, but got an error:
        <*errors.errorString | 0xc000123456>:
        the count 0 is not the expected 2
        {
            s: "the count 0 is not the expected 2",
        }
    ]
    ]`,
    "the count 0 is not the expected 2",
  ],
  [
    "an error that Gomega prints before its struct",
    `
    Unexpected error:
        <*url.Error | 0xc000123456>:
        Get "https://10.0.0.1/api": dial tcp 10.0.0.1:443: connect: connection refused
        {
            Op: "Get",
        }
    occurred`,
    'Get "https://10.0.0.1/api": dial tcp 10.0.0.1:443: connect: connection refused',
  ],
  [
    "a stock error after its struct, with the description that gives it sense",
    `
    waiting for the shop's replicas
    Unexpected error:
        <*errors.errorString | 0xc000123456>: {
            s: "timed out waiting for the condition",
        }
        timed out waiting for the condition
    occurred`,
    "waiting for the shop's replicas: timed out waiting for the condition",
  ],
  [
    "a dumped pod",
    `
    Timed out after 300.001s.
    Expected Pod to be in <v1.PodPhase>: "Running"
    Got instead:
        <*v1.Pod | 0xc000123456>:
            metadata:
              name: web-0
            status:
              containerStatuses:
              - state:
                  waiting:
                    reason: ImagePullBackOff
              phase: Pending`,
    'Expected Pod to be in "Running", but it is Pending (ImagePullBackOff)',
  ],
  [
    "the lines that differ in a diff",
    'cart_test.go:9: Wrong cart (-want +got):\n  &v1.Cart{\n  \tName: "a",\n- \tItems: 2,\n+ \tItems: 3,\n  }',
    "Wrong cart (-want +got): - Items: 2, + Items: 3",
  ],
  [
    "a list of objects",
    'Expected\n    <[]v1.Pod | len:1, cap:1>: [\n        {\n            Name: "a",\n        },\n    ]\nto be empty',
    "Expected a list of 1 Pod to be empty",
  ],
  [
    "a list of conditions",
    'Expected\n    <[]v1.Condition | len:1, cap:1>: [\n        {\n            Type: "Ready",\n            Status: "False",\n        },\n    ]\nto be ready',
    "Expected conditions Ready=False to be ready",
  ],
  [
    "the sentence above an object's YAML",
    "The job stalled\nmetadata:\n  annotations:\n    note: quota exhausted\nspec:\n  backoffLimit: 1",
    "The job stalled",
  ],
  [
    "a comparison inside an error",
    'expected "b" in container output: Expected\n    <string>: a\nto contain substring\n    <string>: b',
    'expected "b" in container output: Expected a to contain substring b',
  ],
  ["a comparison", "Timed out after 5.000s.\nExpected\n    <int>: 1\nto equal\n    <int>: 2", "Expected 1 to equal 2"],
  [
    "the description of a bare comparison",
    "No machine came up.\nExpected\n    <bool>: false\nto be true",
    "No machine came up.",
  ],
  [
    "testify's values",
    "a_test.go:9:\n\tError Trace:\ta_test.go:9\n\tError:      \tNot equal:\n\t   \texpected: 3\n\t   \tactual  : 4\n\tTest: \tTestA",
    "Not equal: expected: 3, actual: 4",
  ],
  [
    "what a failed command printed",
    `
    error running /bin/kubectl apply -f -: exit status 1
    Command stdout:

    stderr:
    the shop has closed for the day

    error:
    exit status 1`,
    "the shop has closed for the day",
  ],
  ["a client's output", "Output of the client:\nwget: bad address 'shop'", "wget: bad address 'shop'"],
  ["a panic's value", "Test Panicked\nruntime error: index out of range [1]", "runtime error: index out of range [1]"],
  [
    "make and a go test's result",
    "--- FAIL: TestCart (0.01s)\n    cart_test.go:12: the cart holds 2 items\nFAIL\nmake: *** [Makefile:3: test] Error 1",
    "the cart holds 2 items",
  ],
  [
    "a JSON record",
    '{"level":"error","time":"2026-01-02T10:00:00Z","msg":"Sync failed","error":"bucket \\"b\\" is locked","try":3}',
    'Sync failed: bucket "b" is locked',
  ],
];

suite("The reason in a message", () => {
  for (const [name, message, reason] of REASONS) {
    test(name, () => {
      const { text, isWrapper } = reasonOf(dedent(message));
      assert.deepEqual({ text, isWrapper }, { text: reason, isWrapper: false });
    });
  }

  test("words that only say that something failed are a wrapper", () => {
    for (const message of [
      "make: *** [Makefile:3: all] Error 2",
      "ERRO[2026-01-02T10:00:00Z]",
      "--- FAIL: TestCart (0.01s)",
      "Timed out after 60.000s.",
      "error: 2 fail, 29 pass, 3 skip (2h33m0s)",
      "##[error]Process completed with exit code 1.",
      "running ./hack/deploy.sh: exit status 3",
      "helpers.go:9: <<< TestCart FAILED: end of post-mortem logs <<<",
    ]) {
      assert.ok(reasonOf(message).isWrapper, message);
    }
  });

  test("long text is cut around its telling words, and the cut is marked", () => {
    const text = `syncing the shop's catalogue with its mirror: ${"reading the next page: ".repeat(9)}disk "d1" not found: exit status 1`;
    assert.equal(cutAround(text, 60), 'syncing the… reading the next page: disk "d1" not found…');
    assert.match(
      cutAround(`${"word ".repeat(60)}permission denied ${"word ".repeat(60)}`, 60),
      /^….* permission denied .*…$/,
    );
  });

  test("an object in JSON gives way, and the error after it stays", () => {
    const pod = JSON.stringify({ metadata: { name: "web" }, spec: { tolerations: [{ key: "a/unreachable" }] } });
    assert.equal(cutAround(`the pod is still there: ${pod}`, 60), "the pod is still there: {…}");
    assert.equal(
      cutAround(`failed to create ${pod}: the gasket has blown`, 60),
      "failed to create {…}: the gasket has blown",
    );
  });

  test("a choice of matchers is a comparison", () => {
    const choice = "[%!s(*matchers.EqualMatcher=&{401}) %!s(*matchers.EqualMatcher=&{403})]";
    assert.equal(
      reasonOf(`no entry\nExpected\n    <string>: 200\nTo satisfy at least one of these matchers: ${choice}`).text,
      "no entry: Expected 200 to satisfy at least one of these matchers: [401 403]",
    );
  });

  test("an object in JSON is passed over for the complaint after it, and a status is not", () => {
    const json = (value: object) => JSON.stringify(value, null, 2);
    const pod = json({ metadata: { name: "web" }, spec: { nodeName: "a" }, status: { reason: "not found" } });
    assert.equal(
      reasonOf(`Verifying. Pod: ${pod}\nvalue 0 not equal to expected 7`).text,
      "Verifying. Pod: value 0 not equal to expected 7",
    );
    assert.match(reasonOf(`Got: ${json({ kind: "Status", message: "access denied" })}`).text, /access denied/);
  });

  test("a validation's verdict outlasts the value before it", () => {
    const refusal = `failed to update: Job.batch "a" is invalid: spec.template: Invalid value: {${'"a":1,'.repeat(30)}}: field is immutable`;
    assert.match(cutAround(refusal, 60), /field is immutable$/);
  });

  test("what a test wanted of a container goes before its output, unless that holds an error", () => {
    const wanted = 'expected "a=1" in container output';
    const titleOf = (output: string) =>
      cutAround(`${wanted}: Expected ${output.repeat(9)} to contain substring a=1`, 80);
    assert.equal(titleOf("PATH=/bin "), `${wanted}…`);
    assert.match(titleOf("cat: permission denied "), /permission denied/);
  });

  test("any text fits its length, on one line", () => {
    const piece = fc.constantFrom("not found", ": ", "\n", "Expected", "{", "}", " ", "to be", "😀", "x".repeat(40));
    const text = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(text, fc.integer({ min: 10, max: 120 }), (message, length) => {
        assert.ok(cutAround(message, length).length <= length);
        assert.ok(!reasonOf(message).text.includes("\n"));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
