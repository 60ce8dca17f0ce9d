import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  bound,
  causesAmid,
  chatter,
  dump,
  every,
  iso,
  kubelet,
  type Logged,
  otherPod,
  PENDING,
  POD,
  POD_REF,
  received,
  SANDBOX,
  scenario,
  started,
} from "../../support/scenario";

const healthy = [...chatter("node-a", "kubelet"), ...chatter("cp-1", "kube-controller-manager")];
const causesAmidChatter = causesAmid(healthy);
const containerd = (second: number, line: string): Logged => [second, "node-a", "containerd", line];
const NOT_DONE = `Timed out after 60.001s.\n  failed to ensure job completion in namespace: ${POD.namespace}`;
const SOCKET_DOWN =
  'E "Version from runtime service failed" err="rpc error: code = Unavailable desc = dial unix /run/containerd/containerd.sock: connect: no such file or directory"';

suite("a runtime that was stopped", () => {
  const stopped = [
    containerd(0, "I containerd successfully booted in 0.1s"),
    bound(300, "node-a"),
    received(300.1, "node-a"),
    containerd(302, "I Stop CRI service"),
    containerd(304, "I starting containerd"),
  ];

  test("is not why it stays down, once it has begun to start again", async () => {
    const [cause] = await causesAmidChatter([
      ...stopped,
      containerd(314, "I waiting for response from boltdb open"),
      ...every(2, 303, 359, "node-a", "kubelet", SOCKET_DOWN),
    ]);
    assert.equal(cause.signature, "runtime-config-invalid");
  });

  test("does not explain a later error in other words", async () => {
    const error = `failed to \\"StartContainer\\" for \\"main\\" with RunContainerError: the quux hook is not installed`;
    const [cause] = await causesAmidChatter([
      ...stopped,
      kubelet(303, SOCKET_DOWN),
      containerd(305, "I containerd successfully booted in 1s"),
      ...every(10, 320, 359, "node-a", "kubelet", `E "Error syncing pod, skipping" err="${error}" pod="${POD_REF}"`),
    ]);
    assert.match(cause.title, /quux hook/);
  });
});

suite("what only looks like the test's trouble", () => {
  test("an error that names nothing belongs to the pod for which its caller repeats it", async () => {
    const { namespace, name } = otherPod(1);
    const failing = (pod: string) => [
      ...every(8, 305, 359, "node-a", "kubelet", "E Quux call failed: the frobnicator is jammed"),
      ...every(
        8,
        305.01,
        359,
        "node-a",
        "kubelet",
        `E "Set-up failed" err="quux call failed: the frobnicator is jammed" pod="${pod}"`,
      ),
    ];
    const running = [...started(300, "node-a"), ...started(300, "node-a", otherPod(1))];
    assert.deepEqual(await causesAmidChatter([...running, ...failing(`${namespace}/${name}`)], NOT_DONE), []);
    assert.match((await causesAmidChatter([...running, ...failing(POD_REF)], NOT_DONE))[0].title, /jammed/);
  });

  test("an error that several pods' callers repeat stays the node's", async () => {
    const lines = [305, 325, 345, 355].flatMap((second, turn) => [
      kubelet(second, 'E "Quux call failed" err="the frobnicator is corrupt"'),
      kubelet(second + 0.01, `E "Set-up failed" err="the frobnicator is corrupt" pod="other-1/peer-${turn}"`),
    ]);
    assert.match((await causesAmidChatter([...started(300, "node-a"), ...lines], NOT_DONE))[0].title, /corrupt/);
  });

  const overQuota = (name: string) =>
    `pods "web" is forbidden: exceeded quota: ${name}, requested: pods=1, used: pods=1, limited: pods=1`;
  const refusal = (namespace: string, quota: string) =>
    `E "Error syncing" replicaSet="${namespace}/web" err=${JSON.stringify(overQuota(quota))}`;
  const unready = (pod: string) =>
    every(
      5,
      335,
      359,
      "node-a",
      "kubelet",
      `I "Probe failed" probeType="Readiness" pod="${pod}" probeResult="failure" output="HTTP probe failed with statuscode: 500"`,
    );

  test("another test's error is not this one's for being in the same words", async () => {
    const others = every(5, 320, 359, "cp-1", "kube-controller-manager", refusal("other-9", "quota-9"));
    const causes = await causesAmidChatter(others, `Error creating: ${overQuota("quota-2")}`);
    assert.deepEqual(
      causes.map(({ title }) => /quota-\d/.exec(title)?.[0]),
      ["quota-2"],
    );
  });

  for (const until of [301, 301.4]) {
    test(`a refusal that ends at ${until} s is over once the test's pod starts`, async () => {
      const refusals = every(0.1, 301, until, "cp-1", "kube-controller-manager", refusal(POD.namespace, "small"));
      const [cause] = await causesAmidChatter([...refusals, ...started(303, "node-a"), ...unready(POD_REF)], NOT_DONE);
      assert.equal(cause.signature, "probe-readiness-failed");
    });
  }

  test("a rollout's deletion of the old pod does not hide the new one's trouble", async () => {
    const newer = { ...otherPod(1), namespace: POD.namespace };
    const [cause] = await causesAmidChatter(
      [
        ...started(300, "node-a"),
        ...started(325, "node-a", newer),
        [330, "cp-1", "kube-controller-manager", `I "Deleting pod" logger="replicaset-controller" pod="${POD_REF}"`],
        kubelet(330.2, `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`),
        ...unready(`${newer.namespace}/${newer.name}`),
      ],
      NOT_DONE,
    );
    assert.equal(cause.signature, "probe-readiness-failed");
  });

  test("a known hiccup is usual once three other pods have run through it", async () => {
    const hiccup = (id: string) => containerd(350, `E get state for ${id} error="context deadline exceeded: unknown"`);
    const signaturesWith = async (peers: (typeof POD)[]) => {
      const others = peers.flatMap((peer) => [
        ...started(290, "node-a", peer),
        hiccup(peer.uid.slice(0, 8) + SANDBOX.slice(8)),
      ]);
      const causes = await causesAmidChatter([...started(300, "node-a"), hiccup(SANDBOX), ...others], NOT_DONE);
      return causes.map(({ signature }) => signature);
    };
    assert.deepEqual(await signaturesWith([]), ["shim-slow"]);
    assert.deepEqual(await signaturesWith([1, 2, 3].map(otherPod)), []);
  });
});

suite("a Job that never completes", () => {
  const podWith = (restartPolicy: string) => ({
    kind: "Pod",
    metadata: { ...POD, creationTimestamp: iso(300) },
    spec: { nodeName: "node-a", restartPolicy, containers: [{ name: "main" }, { name: "proxy" }] },
    status: {
      phase: "Running",
      containerStatuses: [
        { name: "main", state: { terminated: { exitCode: 0, reason: "Completed", finishedAt: iso(310) } } },
        { name: "proxy", state: { running: { startedAt: iso(302) } } },
      ],
    },
  });
  const causesWith = (restartPolicy: string) =>
    causesAmidChatter(started(300, "node-a"), NOT_DONE, { "artifacts/pods.json": dump(podWith(restartPolicy)) });

  test("is put down to the container that outlives the others", async () =>
    assert.equal(
      (await causesWith("Never"))[0].title,
      "Container proxy keeps the pod running after main has completed",
    ));

  test("is not, where the pod restarts its containers", async () => assert.deepEqual(await causesWith("Always"), []));
});

suite("one node's sure fault", () => {
  test("is only a lead for a failure that nothing but the time ties to it", async () => {
    const unrelated = "Timed out after 60.001s.\n  creating the quux: context deadline exceeded";
    const error = `E "Failed to create sandbox for pod" err="expected cgroupsPath to be of format \\"slice:prefix:name\\"" pod="${POD_REF}"`;
    const lines = [
      ...healthy,
      bound(300, "node-a"),
      received(300.1, "node-a"),
      ...every(8, 302, 359, "node-a", "kubelet", error),
    ];
    const index = await scenario(lines, PENDING, unrelated);
    // Without its steps, the second test names no pod.
    Object.assign(index.failures[1].attempts[0], { named: [], mentioned: [] });
    const { causes } = await triage(index);
    assert.deepEqual(
      causes.map(({ signature, confidence, explains }) => [signature, confidence, explains]),
      [
        ["cgroup-driver-mismatch", "high", [0]],
        ["cgroup-driver-mismatch", "low", [1]],
      ],
    );
  });
});
