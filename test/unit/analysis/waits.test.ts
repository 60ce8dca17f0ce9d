import assert from "node:assert/strict";
import {
  causesAmid,
  chatter,
  CONTAINER,
  dump,
  every,
  iso,
  kubelet,
  type Logged,
  otherPod,
  PENDING,
  POD,
  POD_REF,
  request,
  started,
} from "../../support/scenario";

const healthy = [...chatter("node-a", "kubelet"), ...chatter("cp-1", "kube-apiserver")];
const causesAmidChatter = causesAmid(healthy);

suite("a wait for a pod to go", () => {
  const ofContainer = `pod="${POD_REF}" podUID="${POD.uid}" containerName="main" containerID="containerd://${CONTAINER}"`;
  const deleted = [
    ...started(300, "node-a"),
    request(310, "DELETE", `/api/v1/namespaces/${POD.namespace}/pods/${POD.name}`, "e2e.test"),
    kubelet(310.1, `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`),
  ];
  const killed = (grace: number) =>
    kubelet(310.2, `I "Killing container with a grace period" ${ofContainer} gracePeriod=${grace}`);
  const stopped = [killed(30), kubelet(311, `I "Container exited normally" ${ofContainer}`)];
  const busy = `E "Unmount failed" err="cannot drop the quux: device or resource busy" pod="${POD_REF}"`;
  const WORDINGS = [
    `expected pod ${POD.name} to not be found`,
    `wait for pod "${POD.name}" to disappear`,
    `Expected pod "${POD.name}" to be not found, but it still exists`,
  ].map((words) => `Timed out after 60.001s.\n  ${words}`);

  for (const [name, lines, title] of [
    ["an error in its teardown", [...stopped, ...every(6, 312, 358, "node-a", "kubelet", busy)], /resource busy/],
    ["its preStop hook", [kubelet(310.2, `I "Running preStop hook" ${ofContainer}`)], /preStop hook .* after 50 s/],
    ["a grace period that is longer than the wait", [killed(300)], /after 50 s of its grace period of 5 min/],
  ] as [string, Logged[], RegExp][]) {
    test(`is put down to ${name}`, async () => {
      for (const words of WORDINGS)
        assert.match((await causesAmidChatter([...deleted, ...lines], words))[0].title, title);
    });
  }

  test("is not what a test is in when it wanted the pod to stay", async () => {
    for (const words of ["not to be deleted", "to still exist"]) {
      const [cause] = await causesAmidChatter(
        [...deleted, ...stopped],
        `Expected pod "${POD.name}" ${words}: not found`,
      );
      assert.match(cause.title, /was deleted by e2e.test/);
    }
  });

  test("is never put down to the deletion that it asked for", async () => {
    for (const words of WORDINGS)
      assert.doesNotMatch(JSON.stringify(await causesAmidChatter([...deleted, ...stopped], words)), /was deleted/);
  });
});

suite("a wait for a pod that started", () => {
  const dumped = (status: object) => ({
    "artifacts/pods.json": dump({
      kind: "Pod",
      metadata: { ...POD, creationTimestamp: iso(300) },
      spec: { nodeName: "node-a" },
      status,
    }),
  });
  const initRunning = (second: number) =>
    dumped({
      phase: "Pending",
      initContainerStatuses: [{ name: "wait-for-db", state: { running: { startedAt: iso(second) } } }],
    });

  test("is put down to a readiness gate, though the pod got further after it was set", async () => {
    const message = 'corresponding condition of pod readiness gate "example.com/lb" does not exist.';
    const gate = { type: "Ready", status: "False", lastTransitionTime: iso(300), reason: "GatesUnmet", message };
    const words = `Timed out after 60.001s.\n  Expected pod "${POD.name}" to be running and ready`;
    const [cause] = await causesAmidChatter(
      started(300, "node-a"),
      words,
      dumped({ phase: "Running", conditions: [gate] }),
    );
    assert.match(cause.title, /readiness gate "example.com\/lb"/);
  });

  test("is put down to an init container that never ends", async () => {
    const [cause] = await causesAmidChatter(started(300, "node-a"), PENDING, initRunning(302));
    assert.match(cause.title, /^Init container wait-for-db had not ended/);
  });

  test("is not put down to a sidecar, once that has started", async () => {
    const causesWith = (isUp: boolean) =>
      causesAmidChatter(started(300, "node-a"), PENDING, {
        "artifacts/pods.json": dump({
          kind: "Pod",
          metadata: { ...POD, creationTimestamp: iso(300) },
          spec: { nodeName: "node-a", initContainers: [{ name: "proxy", restartPolicy: "Always" }] },
          status: {
            phase: "Pending",
            initContainerStatuses: [{ name: "proxy", started: isUp, state: { running: { startedAt: iso(302) } } }],
          },
        }),
      });
    assert.match((await causesWith(false))[0].title, /^Init container proxy had not ended/);
    assert.deepEqual(await causesWith(true), []);
  });

  test("is not put down to an init container that had only just begun", async () => {
    assert.doesNotMatch(
      JSON.stringify(await causesAmidChatter(started(355, "node-a"), PENDING, initRunning(357))),
      /wait-for-db/,
    );
  });
});

suite("a wait for a pod to be scheduled", () => {
  const scheduler = (line: string) => every(6, 301, 358, "cp-1", "kube-scheduler", `${line} pod="${POD_REF}"`);

  test("gives a refusal that came before any node was tried", async () => {
    const refusal = `I "Unable to schedule pod; no fit; waiting" err="0/2 nodes are available: device class quux does not exist. still not schedulable"`;
    const [cause] = await causesAmidChatter(scheduler(refusal), PENDING);
    assert.equal(cause.title, "No node fits the pod: device class quux does not exist");
  });

  test("says who was refused a connection", async () => {
    const error = `E "Error scheduling pod" err="Post \\"http://127.0.0.1:8888/filter\\": dial tcp 127.0.0.1:8888: connect: connection refused"`;
    const [cause] = await causesAmidChatter(scheduler(error), PENDING);
    assert.match(cause.title, /^kube-scheduler: Error scheduling pod: .*8888.*refused$/);
  });
});

suite("a wait for another object", () => {
  test("a Service that does not answer leads to kube-proxy's errors", async () => {
    const errors = every(10, 301, 358, "node-a", "kube-proxy", 'E "Sync failed" err="the quux table is locked"');
    for (const words of [
      "service is not reachable within 2m0s timeout on endpoint web:80 over TCP protocol",
      "failed dialing endpoint, did not find expected responses...",
    ]) {
      const [cause] = await causesAmidChatter([...started(300, "node-a"), ...errors], words);
      assert.equal(cause.title, "kube-proxy on node-a: the quux table is locked");
    }
  });

  test("a Job that is gone leads to the controller that deleted it", async () => {
    const agent =
      "kube-controller-manager/v1.34.3 (linux/amd64) kubernetes/df11db1/system:serviceaccount:kube-system:ttl-controller";
    const line = `I "HTTP" verb="DELETE" URI="/apis/batch/v1/namespaces/${POD.namespace}/jobs/pi" userAgent="${agent}" resp=200`;
    const [cause] = await causesAmidChatter([[320, "cp-1", "kube-apiserver", line]], 'jobs.batch "pi" not found');
    assert.equal(cause.title, "Job pi was deleted by ttl-controller");
  });

  test("a PersistentVolume that stays leads to the events about it", async () => {
    const volume = `pvc-${POD.uid.replace("0", "9")}`;
    const event = `I "Event occurred" object="${volume}" kind="PersistentVolume" type="Warning" reason="VolumeFailedDelete" message="the quux is in use"`;
    const lines = every(6, 303, 358, "cp-1", "kube-controller-manager", event);
    const [cause] = await causesAmidChatter(lines, `PersistentVolume ${volume} still exists within 1m0s`);
    assert.match(cause.title, /the quux is in use/);
  });
});

test("a client's own fault is the answer, though no sure one, when nothing befell its server", async () => {
  const server = {
    kind: "Pod",
    metadata: { ...otherPod(1), creationTimestamp: iso(200) },
    spec: { nodeName: "node-b" },
    status: { phase: "Running", podIP: "10.244.2.9" },
  };
  const fault = `E "Start failed" err="exec /client: exec format error" pod="${POD_REF}"`;
  const [cause] = await causesAmidChatter(
    [...started(300, "node-a").slice(0, 2), kubelet(355, fault)],
    `Pod "${POD.name}" failed to connect to 10.244.2.9:80`,
    { "artifacts/pods.json": dump(server) },
  );
  assert.deepEqual([cause.signature, cause.confidence], ["wrong-architecture", "medium"]);
});
