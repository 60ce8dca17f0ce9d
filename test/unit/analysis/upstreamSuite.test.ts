// What the upstream e2e suite prints, in the forms that an imitation of it lacks.
import assert from "node:assert/strict";
import { investigate } from "../../../src/analysis/causes/investigate";
import { triage } from "../../../src/analysis/triage";
import { reasonOf } from "../../../src/failures/words/reason";
import { corpusRun } from "../../support/corpus";
import { indexFixture, indexFolder } from "../../support/run";
import { bound, causesOf as causesOfScenario, chatter, every } from "../../support/scenario";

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
    ["is listed with a node", TIMED_OUT, [created("00:05"), logged("05:00", "web-1  node-a  Running         []")]],
    [
      "is listed as gated",
      TIMED_OUT,
      [created("00:05"), BARE_ROW.replace("[]", "[{PodScheduled False SchedulingGated}]")],
    ],
    [
      "was deleted at once",
      TIMED_OUT,
      [created("00:05"), event("00:06", "web: {job-controller } SuccessfulDelete: Deleted pod: web-1")],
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

suite("a pod that no kubelet reports on", () => {
  const condition = (type: string, time: string) =>
    `{${type} 0 True 0001-01-01 00:00:00 +0000 UTC 2026-01-02 10:${time} +0000 UTC  }`;
  const titlesWith = async (...conditions: string[]) => {
    const dump = [logged("05:00", `web-1  node-a  Pending  30s    [${conditions.join(" ")}]`)];
    return (await causesOf(TIMED_OUT, { dump })).map(({ title, confidence }) => `${confidence}: ${title}`);
  };

  test("is shown by the table of pods", async () =>
    assert.equal(
      (await titlesWith(condition("PodScheduled", "00:05")))[0],
      "medium: kubelet on node-a never picked up the pod",
    ));

  test("is none that has a kubelet's event, or that the test did not wait for", async () => {
    const row = logged("05:00", `web-1  node-a  Pending  30s    [${condition("PodScheduled", "00:05")}]`);
    const pulled = event("00:07", "web-1: {kubelet node-a} Pulled: Container image is present");
    const other = 'Timed out after 300.000s. expected pod "web-2" in namespace "shop-1234" to be running';
    const causes = [await causesOf(TIMED_OUT, { dump: [pulled, row] }), await causesOf(other, { dump: [row] })];
    assert.doesNotMatch(JSON.stringify(causes), /picked up/);
  });

  test("is none that was only just bound, or that has a kubelet's condition", async () => {
    assert.doesNotMatch((await titlesWith(condition("PodScheduled", "04:55"))).join(), /picked up/);
    const started = [condition("Initialized", "00:06"), condition("PodScheduled", "00:05")];
    assert.doesNotMatch((await titlesWith(...started)).join(), /picked up/);
  });
});

suite("the scheduler's events, which have neither a source nor a time", () => {
  const refused = undated("FailedScheduling: 0/2 nodes are available: 2 Insufficient cpu.");

  test("say why a controller's pod waits", async () => {
    assert.match((await causesOf(TIMED_OUT, { dump: [refused, created("00:05")] }))[0].title, /cpu/);
  });

  test("hold for a successor that is listed without a node, and for a pod that was preempted", async () => {
    const assigned = undated("Scheduled: Successfully assigned shop-1234/web-1 to node-a");
    const row = BARE_ROW.replace("[]", "[{PodScheduled False Unschedulable}]");
    assert.match((await causesOf(TIMED_OUT, { dump: [assigned, refused, row] }))[0].title, /cpu/);
    const preempted = undated("Preempted: Preempted by pod 0f8e2a54-1111-4222-8333-944455556666 on node node-a");
    assert.match((await causesOf(TIMED_OUT, { dump: [assigned, preempted] }))[0].title, /preempted/);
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

  const tries = (...lines: string[]) =>
    ["04:40", "04:48", "04:56"].flatMap((time) => [logged(time, lines[0]), ...lines.slice(1)]);

  test("does not have output that it only shows", async () => {
    const output = tries("Pod logs so far:", "warning: config file not found, using defaults");
    assert.doesNotMatch((await causesOf(TIMED_OUT, { output }))[0]?.title ?? "", /config file/);
  });

  test("keeps an error that says why itself, though a later line is printed above it", async () => {
    const output = [
      logged("05:09", "Cleaning up"),
      ...tries("Failed to read /data/x: permission denied, output:", "x"),
    ];
    assert.match((await causesOf(TIMED_OUT, { output }))[0].title, /permission denied/);
  });
});

test("a kubelet without the cluster's DNS is the cause only of a lookup that fails", async () => {
  const dump = [
    event(
      "00:06",
      'web-1: {kubelet node-a} MissingClusterDNS: pod: "web-1_shop-1234(0f8e2a54-1111-4222-8333-944455556666)". kubelet does not have ClusterDNS IP configured',
    ),
  ];
  const titlesAfter = async (error: string) => {
    const output = ["04:40", "04:48", "04:56"].flatMap((time) => [
      logged(time, "Service reachability failing with error:"),
      error,
    ]);
    const message = "service is not reachable within 2m0s timeout on endpoint web:80 over TCP protocol";
    return (await causesOf(message, { dump, output })).map(({ title }) => title).join();
  };
  assert.match(
    await titlesAfter('nc: getaddrinfo for host "web" port 80: Temporary failure in name resolution'),
    /^kubelet on node-a has no cluster DNS address, so pods cannot resolve Services/,
  );
  assert.doesNotMatch(
    await titlesAfter("Get x: dial tcp: lookup example.com on 10.0.0.1:53: no such host"),
    /cluster DNS/,
  );
  assert.doesNotMatch(await titlesAfter("nc: connect to web port 80 (tcp) failed: Connection refused"), /cluster DNS/);
});

suite("a refusal that strikes test after test", () => {
  const DENIED = `pods "web-1" is forbidden: ValidatingAdmissionPolicy 'tags' with binding 'tags' denied request: every pod needs a tag`;

  test("is titled by its reason where a test's message states it", async () => {
    const [cause] = await causesOf(`Error creating Pod: ${DENIED}`, {});
    assert.match(cause.title, /^Admission by tags denied the request: .*every pod needs a tag$/);
  });

  test("keeps its reason where the webhook's name is long", async () => {
    const name = "shoppingcartinstances-create-validator.shop.example.com";
    const [cause] = await causesOf(`admission webhook "${name}" denied the request: the price list does not exist`, {});
    assert.equal(cause.title, "Admission denied the request: the price list does not exist");
  });

  /** Five tests that it fails in turn. `polled` gives what each logs before that. */
  const failedInTurn = (refusal: string, polled: (minute: number) => string[] = () => []) => {
    const specs = [10, 12, 14, 16, 18].flatMap((minute) => [
      "-".repeat(30),
      "• [FAILED] [50.000 seconds]",
      `Shop [It] sells ${minute}`,
      "/src/shop_test.go:5",
      "",
      "  Timeline >>",
      `  STEP: Building a namespace api object, basename shop @ 01/02/26 10:${minute}:00.000`,
      ...polled(minute).map((words) => `  ${logged(`${minute}:10`, words)}`),
      `  [FAILED] in [It] - /src/shop_test.go:9 @ 01/02/26 10:${minute}:50.000`,
      `  STEP: Collecting events from namespace "shop-10${minute}". @ 01/02/26 10:${minute}:50.100`,
      `  ${event(`${minute}:05`, `web: {job-controller } FailedCreate: Error creating: ${refusal}`)}`,
      "  << Timeline",
      "",
      "  [FAILED] Timed out after 50.000s.",
      `  In [It] at: /src/shop_test.go:9 @ 01/02/26 10:${minute}:50.000`,
    ]);
    return indexFixture(["//- build-log.txt", ...specs, "-".repeat(30)].join("\n"));
  };

  test("is not excused by having failed earlier tests", async () => {
    const { causes } = await triage(await failedInTurn(DENIED));
    assert.deepEqual(
      causes.map(({ explains }) => explains),
      [[0, 1, 2, 3, 4]],
    );
  });

  test("is not usual for having been logged by those tests too", async () => {
    const refusal = `pods "web" is forbidden: ValidatingAdmissionPolicy 'cost' denied request: every pod needs a label`;
    const index = await failedInTurn(refusal, (minute) => [
      `deployment status: ${refusal.replace("web", `web-${minute}`)}`,
    ]);
    const [failure] = index.failures.slice(-1);
    const { findings } = await investigate(index, failure, failure.attempts[0]);
    assert.match(findings[0].cause.title, /every pod needs a label/);
  });
});

suite("a kubelet that is silent while it waits for a hung runtime", () => {
  test("is not what stopped", async () => {
    const timedOut =
      'E "ListPodSandbox with filter from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"';
    const causes = await causesOfScenario([
      ...chatter("node-a", "kubelet", 0, 296),
      ...chatter("node-a", "containerd", 0, 294),
      ...chatter("cp-1", "kube-scheduler"),
      bound(300, "node-a"),
      ...every(10, 362, 412, "node-a", "kubelet", timedOut),
    ]);
    assert.match(causes[0].title, /^containerd stopped answering/);
    assert.ok(causes.every(({ title }) => !title.startsWith("kubelet stopped")));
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
