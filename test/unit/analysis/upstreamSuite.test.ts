// What the upstream e2e suite prints, in the forms that an imitation of it lacks.
import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import { reasonOf } from "../../../src/failures/words/reason";
import { corpusRun } from "../../support/corpus";
import { indexFixture, indexFolder } from "../../support/run";

const TIMED_OUT = "failed to ensure job completion: Timed out after 300.000s.";
const logged = (time: string, words: string) => `I0102 10:${time}.200000 7 e2e.go:53] ${words}`;
const event = (time: string, words: string) =>
  logged("05:00", `At 2026-01-02 10:${time} +0000 UTC - event for ${words}`);
const undated = (words: string) => logged("05:00", `At 0001-01-01 00:00:00 +0000 UTC - event for web-1: { } ${words}`);
const created = (time: string) => event(time, "web: {job-controller } SuccessfulCreate: Created pod: web-1");
const BARE_ROW = logged("05:00", "web-1        Pending         []");

/** Its `managedFields` alone are longer than the part of a message that is kept. */
const printedPod = (...status: string[]) =>
  [
    'expected pod "web-1" success: Timed out after 300.000s.',
    "expected pod to be Succeeded or Failed, got instead:",
    "    <*v1.Pod | 0xc000123456>: ",
    ...[
      "metadata:",
      '  creationTimestamp: "2026-01-02T10:00:05Z"',
      "  managedFields:",
      "  - fieldsV1:",
      ...Array.from({ length: 200 }, (_, number) => `      f:field${number}: {}`),
      "  name: web-1",
      "  namespace: shop-1234",
      "status:",
      ...status,
      "  phase: Pending",
    ].map((line) => `        ${line}`),
  ].join("\n");

async function causesOf(message: string, { dump = [] as string[], output = [] as string[], files = [] as string[] }) {
  const lines = [
    "Timeline >>",
    "STEP: Building a namespace api object, basename shop @ 01/02/26 10:00:00.000",
    ...output,
    "[FAILED] in [It] - /src/shop_test.go:9 @ 01/02/26 10:05:00.000",
    'STEP: Collecting events from namespace "shop-1234". @ 01/02/26 10:05:00.100',
    ...dump,
    "<< Timeline",
    "",
    `[FAILED] ${message}`,
    "In [It] at: /src/shop_test.go:9 @ 01/02/26 10:05:00.000",
  ];
  const rule = "-".repeat(30);
  const header = [
    "//- build-log.txt",
    rule,
    "• [FAILED] [300.000 seconds]",
    "Shop [It] sells",
    "/src/shop_test.go:5",
    "",
  ];
  const fixture = [...header, ...lines.map((text) => text.replace(/^/gm, "  ")), rule, ...files].join("\n");
  return (await triage(await indexFixture(fixture))).causes;
}

suite("a pod that no scheduler looks at", () => {
  const SILENT_SCHEDULER = [
    "//- artifacts/cp-1/kube-scheduler.log",
    "I0102 09:58:00.000000 1 leaderelection.go:271] successfully acquired lease kube-system/kube-scheduler",
  ];
  const SHOWN: [by: string, message: string, dump: string[]][] = [
    ["its controller's event", TIMED_OUT, [created("00:05")]],
    ["the table of pods", TIMED_OUT, [BARE_ROW]],
    ["the failure's message", printedPod(), []],
  ];
  for (const [by, message, dump] of SHOWN) {
    test(`is shown by ${by}, and leads to the scheduler's silence`, async () => {
      assert.equal((await causesOf(message, { dump }))[0]?.signature, "pod-never-considered");
      const [cause] = await causesOf(message, { dump, files: SILENT_SCHEDULER });
      assert.match(cause.title, /^kube-scheduler stopped/);
      assert.equal(cause.evidence[1].signature, "pod-never-considered");
    });
  }

  const OTHERS: [what: string, message: string, dump: string[]][] = [
    ["was made a moment ago", TIMED_OUT, [created("04:57"), BARE_ROW]],
    [
      "got a node",
      TIMED_OUT,
      [undated("Scheduled: Successfully assigned shop-1234/web-1 to node-a"), created("00:05")],
    ],
    ["has a condition", printedPod("  conditions:", "  - type: PodScheduled"), []],
  ];
  for (const [what, message, dump] of OTHERS) {
    test(`is not one that ${what}`, async () => {
      const causes = await causesOf(message, { dump, files: SILENT_SCHEDULER });
      assert.ok(causes.every(({ evidence }) => evidence.every((one) => one.signature !== "pod-never-considered")));
    });
  }
});

suite("the scheduler's events, which have neither a source nor a time", () => {
  const refused = undated("FailedScheduling: 0/2 nodes are available: 2 Insufficient cpu.");

  test("say why a controller's pod waits", async () => {
    assert.match((await causesOf(TIMED_OUT, { dump: [refused, created("00:05")] }))[0].title, /cpu/);
  });

  test("are over once the pod has a node, in either order", async () => {
    const assigned = undated("Scheduled: Successfully assigned shop-1234/web-1 to node-a");
    const failed = event(
      "00:09",
      'web-1: {kubelet node-a} FailedMount: MountVolume.SetUp failed for volume "v" : secret "key" not found',
    );
    for (const first of [
      [refused, assigned],
      [assigned, refused],
    ]) {
      const causes = await causesOf(TIMED_OUT, { dump: [...first, failed] });
      assert.equal(causes.length, 1);
      assert.match(causes[0].title, /key/);
    }
  });
});

suite("a test that polls with a command", () => {
  test("has the command's error for a cause, and not the line that announces it", async () => {
    const output = ["04:40", "04:48", "04:56"].flatMap((time) => [
      logged(time, "Service reachability failing with error: error running /usr/bin/kubectl exec client -- nc web 80:"),
      ...[
        "Command stdout:",
        "",
        "stderr:",
        "+ nc web 80",
        "nc: invalid option -- 'v'",
        "command terminated with exit code 1",
      ],
      ...["", "error:", "exit status 1", "Retrying..."],
    ]);
    const [cause] = await causesOf("service is not reachable within 2m0s timeout on endpoint web:80", { output });
    assert.equal(cause.title, "nc: invalid option -- 'v'");
    assert.match(cause.evidence[0].text, /invalid option/);
  });
});

suite("the reason of an upstream failure", () => {
  const status = `v1.DeploymentStatus{Replicas:1, UnavailableReplicas:1, Conditions:[]v1.DeploymentCondition{${'v1.DeploymentCondition{Type:"Available", Message:"Deployment does not have minimum availability."}, '.repeat(5)}}}`;
  const CASES: [what: string, message: string, reason: string][] = [
    [
      "keeps the state of the pod that it prints",
      printedPod(),
      'expected pod "web-1" success: Timed out after 300.000s: expected pod to be Succeeded or Failed, got instead: Pending',
    ],
    [
      "is not a Deployment's status",
      `waiting for it%!(EXTRA string=web, string=shop): deployment status: ${status}`,
      "waiting for it: deployment status: v1.DeploymentStatus{…}",
    ],
    [
      "spells out a slice of bytes",
      `wrong channel: [3 ${[...Buffer.from("the exec was refused")].join(" ")}]`,
      "wrong channel: the exec was refused",
    ],
    ["leaves a list of numbers alone", `got [${"10 ".repeat(20)}11]`, `got [${"10 ".repeat(20)}11]`],
    [
      "leaves out Gomega's advice",
      "Expected\n    <string>: aaaa...\n\nGomega truncated this representation as it exceeds 'format.MaxLength'.\nor adjust the parameters in Gomega's 'format' package.\nto equal\n    <string>: b",
      "Expected aaaa... to equal b",
    ],
  ];
  for (const [what, message, reason] of CASES) test(what, () => assert.equal(reasonOf(message).text, reason));
});

suite("recorded runs of the upstream suite", () => {
  const causesIn = async (idEnd: string, set = "upstream-1") =>
    (await triage(await indexFolder(corpusRun(set, idEnd).root))).causes;

  test("a claim waits for the controller manager, and not for a helper pod that was evicted", async () => {
    const [cause] = await causesIn("539718");
    assert.match(cause.title, /^kube-controller-manager .*lease/);
    assert.deepEqual(cause.explains, [0, 1]);
  });

  test("one error for many namespaces is tied to the test's own", async () => {
    const cause = (await causesIn("971396")).find(({ signature }) => signature === "aggregated-api-unavailable");
    assert.equal(cause?.confidence, "medium");
    assert.match(cause.evidence[0].text, /nsdeletetest/);
  });

  test("daemons that are idle while one test hangs have not stopped", async () => {
    const causes = await causesIn("542167", "upstream-2");
    assert.ok(causes.some(({ signature }) => signature === "neighbour-table-full"));
    assert.ok(causes.every(({ signature }) => signature !== "log-fell-silent"));
  });
});
