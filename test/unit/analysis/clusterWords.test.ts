// What the cluster says in a failed test's own output, which is often all that a run has.
import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import { indexFixture } from "../../support/run";

const WRONG_PHASE = 'Expected pod "web" to be "Succeeded", but it has phase "Failed"';
const TIMED_OUT = "Timed out after 300.000s.";
const ASSIGNED = "web: {default-scheduler } Scheduled: Successfully assigned shop-1234/web to node-a";
const MARKER = "[FAILED] in [It] - /src/shop_test.go:9 @ 01/02/26 10:05:00.000";

function spec(message: string, events: string[], { isVerbose = false, second = "00:04", name = "sells" } = {}) {
  const header = ["• [FAILED] [300.000 seconds]", `Shop [It] ${name}`, "/src/shop_test.go:5", ""];
  const step = "STEP: Building a namespace api object, basename shop @ 01/02/26 10:00:00.000";
  const dump = [
    'STEP: Collecting events from namespace "shop-1234". @ 01/02/26 10:05:00.100',
    ...events.map(
      (event) => `I0102 10:05:00.200000 7 dump.go:53] At 2026-01-02 10:${second} +0000 UTC - event for ${event}`,
    ),
  ];
  const failure = [`[FAILED] ${message}`, "In [It] at: /src/shop_test.go:9 @ 01/02/26 10:05:00.000"];
  const output = isVerbose
    ? [step, ...failure, ...dump]
    : ["Timeline >>", step, MARKER, ...dump, "<< Timeline", "", ...failure];
  return ["------------------------------", ...header, ...output.map((text) => text.replace(/^/gm, "  "))].join("\n");
}

async function causesIn(...specs: string[]) {
  return (await triage(await indexFixture(["//- build-log.txt", ...specs, "-".repeat(30)].join("\n")))).causes;
}

suite("the events that a failed test prints", () => {
  const CASES: [what: string, message: string, events: string[], title: RegExp][] = [
    [
      "a failure that is no wait",
      WRONG_PHASE,
      [ASSIGNED, "web: {kubelet node-a} Evicted: The node was low on resource: memory."],
      /memory/,
    ],
    [
      "a reason that no signature knows",
      WRONG_PHASE,
      [ASSIGNED, "web: {kubelet node-a} Frobnicator: Cannot enforce frobnication: the host has none"],
      /frobnication/,
    ],
    [
      "a pod that has no node",
      "client rate limiter Wait returned an error: context deadline exceeded",
      ["web: {default-scheduler } FailedScheduling: 0/2 nodes are available: 2 Insufficient cpu."],
      /cpu/,
    ],
    [
      "an object other than a pod",
      TIMED_OUT,
      ['web-5d: {replicaset-controller } FailedCreate: Error creating: pods "web-5d-" is forbidden: no quux left'],
      /no quux left/,
    ],
    [
      "what would be start-up noise in a daemon's log",
      TIMED_OUT,
      [
        ASSIGNED,
        "web: {kubelet node-a} FailedCreatePodSandBox: dial unix /run/containerd/containerd.sock: connect: no such file or directory",
      ],
      /runtime.* is not running/,
    ],
    [
      "a reason on a further line",
      TIMED_OUT,
      [
        ASSIGNED,
        `web: {kubelet node-a} FailedMount: MountVolume.SetUp failed for volume "data" : mount failed: exit status 32
Mounting command: mount
Mounting arguments: -t quuxfs srv:/ /mnt
Output: mount: /mnt: unknown filesystem type 'quuxfs'.`,
      ],
      /unknown filesystem type 'quuxfs'/,
    ],
    [
      "a reason below a tool's chatter",
      TIMED_OUT,
      [
        ASSIGNED,
        `web: {kubelet node-a} FailedMount: MountVolume.SetUp failed for volume "data" : mount failed: exit status 32
Output: Running scope as unit: run-r1.scope
mount.nfs: access denied by server while mounting srv:/`,
      ],
      /access denied by server/,
    ],
    [
      "a reason that is too long for the title, behind a wrapper that is not",
      TIMED_OUT,
      [
        ASSIGNED,
        'web: {attachdetach-controller } FailedAttachVolume: AttachVolume.Attach failed for volume "pv-1" : timed out waiting for external-attacher of disk.storage.example.com CSI driver to attach volume vol-1',
      ],
      /timed out waiting/,
    ],
  ];
  for (const [what, message, events, title] of CASES) {
    for (const isVerbose of [false, true]) {
      test(`explain ${what}, ${isVerbose ? "below" : "above"} the message`, async () => {
        const [cause] = await causesIn(spec(message, events, { isVerbose }));
        assert.match(cause.title, title);
      });
    }
  }

  const evicted = [ASSIGNED, "web: {kubelet node-a} Evicted: The node was low on resource: memory."];

  test("do not explain a failure that came before them", async () => {
    const [cause] = await causesIn(spec(WRONG_PHASE, evicted, { second: "05:30" }));
    assert.doesNotMatch(cause.title, /memory/);
  });

  test("do not explain another test", async () => {
    const other = spec(TIMED_OUT, [], { name: "buys" }).replaceAll("shop-1234", "shop-5678");
    const causes = await causesIn(spec(WRONG_PHASE, evicted), other);
    assert.deepEqual(causes.find(({ title }) => /memory/.test(title))?.explains, [0]);
  });

  test("do not explain a wrong value or a failed request, since a test may provoke them", async () => {
    const provoked = [
      ASSIGNED,
      'web: {kubelet node-a} Failed: Failed to pull image "example.com/none:1": failed to resolve reference "example.com/none:1": not found',
    ];
    assert.match((await causesIn(spec("Expected 2 to equal 3", provoked)))[0].title, /Expected 2 to equal 3/);
    const [ofRequest] = await causesIn(spec("failed to delete pod: etcdserver: request timed out", provoked));
    assert.ok(ofRequest.signature !== "image-not-found" || ofRequest.confidence === "low");
    assert.equal((await causesIn(spec(TIMED_OUT, provoked)))[0].confidence, "high");
  });

  test("are over once their controller succeeds", async () => {
    const refused = 'web: {job-controller } FailedCreate: Error creating: pods "web-" is forbidden: no quux left';
    const later =
      "I0102 10:05:00.200000 7 dump.go:53] At 2026-01-02 10:00:09 +0000 UTC - event for web: {job-controller } SuccessfulCreate: Created pod: web-1";
    const started = "web-1: {kubelet node-a} Started: Started container web";
    assert.deepEqual(await causesIn(spec(TIMED_OUT, [`${refused}\n${later}`, started])), []);
  });

  test("are kept apart for tests whose objects have one name, however many there are", async () => {
    const lacking = ["cpu", "memory"].map((resource) => {
      const refusal = `{default-scheduler } FailedScheduling: 0/2 nodes are available: 2 Insufficient ${resource}.`;
      const events = Array.from({ length: 600 }, (_, number) => `web-${number}: ${refusal}`);
      return spec(TIMED_OUT, events, { name: `needs ${resource}` }).replaceAll("shop-1234", `${resource}-1234`);
    });
    const found = (await causesIn(...lacking)).map(({ title, explains }) => `${explains} ${title.split(" ").at(-1)}`);
    assert.deepEqual(found.sort(), ["0 cpu", "1 memory"]);
  });

  test("are not sure of a call that only got no answer", async () => {
    const hung =
      "web: {kubelet node-a} FailedCreatePodSandBox: Failed to create pod sandbox: rpc error: code = DeadlineExceeded desc = context deadline exceeded";
    const [cause] = await causesIn(spec(TIMED_OUT, [ASSIGNED, hung]));
    assert.deepEqual([cause.signature, cause.confidence], ["sandbox-deadline", "medium"]);
  });
});

suite("the object that a failure prints", () => {
  const printing = (rest: string) => `${TIMED_OUT}
Expected Pod to be in <v1.PodPhase>: "Running"
Got instead:
    <*v1.Pod | 0xc000a>: 
        metadata:
          creationTimestamp: "2026-01-02T10:00:01Z"
          name: web
          namespace: shop-1234
${rest.replace(/^/gm, "        ")}`;

  test("says what holds it", async () => {
    const [cause] = await causesIn(spec(printing("spec:\n  schedulingGates:\n  - name: example.com/quota"), []));
    assert.match(cause.title, /scheduling gate example.com\/quota/);
    assert.match(cause.evidence[0].text, /- name: example.com\/quota/);
    assert.doesNotMatch(cause.evidence[0].why, /pods/);
  });

  test("gives a container's last words", async () => {
    const status = `status:
  initContainerStatuses:
  - name: migrate
    state:
      terminated:
        exitCode: 1
        finishedAt: "2026-01-02T10:00:09Z"
        message: "cat: can't open '/etc/schema.sql': No such file or directory"
        reason: Error`;
    const [cause] = await causesIn(spec(printing(status), [ASSIGNED]));
    assert.match(cause.title, /can't open '\/etc\/schema.sql'/);
  });
});
