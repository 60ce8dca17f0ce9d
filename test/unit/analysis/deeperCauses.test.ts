import assert from "node:assert/strict";
import {
  bound,
  causesAmid,
  causesWithStep,
  dump,
  every,
  healthyCluster,
  type Logged,
  otherPod,
  POD,
  POD_REF,
  received,
  scenarioWith,
  started,
} from "../../support/scenario";

const causesOf = causesAmid(healthyCluster);

suite("a taint that the scheduler does not name", () => {
  const refusal = `I "Unable to schedule pod; no fit; waiting" pod="${POD_REF}" err="0/1 nodes are available: 1 node(s) had untolerated taint(s)."`;
  const refused: Logged = [310, "cp-1", "kube-scheduler", refusal];

  test("is the cause while the nodes are well", async () => {
    assert.equal((await causesOf([refused]))[0].signature, "unschedulable-unnamed-taint");
  });

  test("follows from a node's trouble", async () => {
    const pressure = 'I "Eviction manager: attempting to reclaim" resourceName="memory"';
    const [cause] = await causesOf([refused, ...every(10, 305, 359, "node-a", "kubelet", pressure)]);
    assert.equal(cause.signature, "node-memory-pressure");
  });

  test("does not follow from trouble that is over", async () => {
    const [cause] = await causesOf([
      refused,
      [200, "node-a", "kubelet", 'I "Eviction manager: attempting to reclaim" resourceName="memory"'],
      [280, "node-a", "kubelet", 'I "Recording event message for node" node="node-a" event="NodeHasSufficientMemory"'],
    ]);
    assert.equal(cause.signature, "unschedulable-unnamed-taint");
  });
});

suite("a pod that cannot be reached at its address", () => {
  const ADDRESS = "10.244.1.4";
  const client = { ...otherPod(1), namespace: POD.namespace };
  const REFUSED = `Timed out after 60.001s.\n  pod "${client.name}" in namespace "${POD.namespace}" got: dial tcp ${ADDRESS}:8080: connect: connection refused`;
  const running = (addresses: string[]): [Logged[], string, Record<string, string>] => {
    const pods = [POD, client].map((pod, at) => ({ pod, second: 301 + at * 5, podIP: addresses[at] }));
    const items = pods.map(({ pod, podIP }) => ({
      kind: "Pod",
      metadata: pod,
      spec: { nodeName: "node-a" },
      status: { podIP },
    }));
    const lines = pods.flatMap(({ pod, second, podIP }): Logged[] => [
      ...started(second, "node-a", pod),
      [
        second + 1.05,
        "node-a",
        "kubelet",
        `I "Determined the ip for pod" IPs=["${podIP}"] pod="${pod.namespace}/${pod.name}"`,
      ],
    ]);
    return [lines, REFUSED, { "artifacts/pods.json": dump(...items) }];
  };

  test("is put down to another pod's having that address too", async () => {
    assert.match((await causesOf(...running([ADDRESS, ADDRESS])))[0].title, /Two pods on node-a have the same address/);
  });

  for (const ending of [
    `"SyncLoop DELETE" source="api" pods=["${POD_REF}"]`,
    `"SyncLoop (PLEG): event for pod" pod="${POD_REF}" event={"Type":"ContainerDied"}`,
  ]) {
    test(`may have the address of one that has ended: ${ending.split(" pod")[0]}`, async () => {
      const [lines, message, files] = running([ADDRESS, ADDRESS]);
      const causes = await causesOf([...lines, [304, "node-a", "kubelet", `I ${ending}`]], message, files);
      assert.ok(causes.every(({ signature }) => signature !== "address-given-twice"));
    });
  }

  test("is not put down to a clash of other addresses", async () => {
    const causes = await causesOf(...running(["10.244.1.9", "10.244.1.9"]));
    assert.ok(causes.every(({ signature }) => signature !== "address-given-twice"));
  });

  test("is not put down to a controller's error about something else", async () => {
    const [lines, message, files] = running([ADDRESS, "10.244.1.5"]);
    const other = every(
      10,
      305,
      359,
      "cp-1",
      "kube-controller-manager",
      'E "Cannot recycle" err="the quux does not exist"',
    );
    const causes = await causesOf([...lines, ...other], message, files);
    assert.deepEqual(
      causes.filter(({ title }) => /quux|same address/.test(title)),
      [],
    );
  });
});

suite("a pod's known fault", () => {
  const missing = `E "Error syncing pod, skipping" err="failed to resolve reference \\"r.example/a:1\\": r.example/a:1: not found" pod="${POD_REF}"`;
  const lines = [
    ...healthyCluster,
    bound(301, "node-a"),
    received(301.1, "node-a"),
    ...every(10, 305, 359, "node-a", "kubelet", missing),
  ];

  async function confidenceWithStepAt(second: number): Promise<string> {
    return (await causesWithStep(await scenarioWith({}, lines), second, "Rolling back"))[0].confidence;
  }

  test("is sure if the test only waited from then on", async () =>
    assert.equal(await confidenceWithStepAt(302), "high"));

  test("is not sure if the test took a further step", async () =>
    assert.equal(await confidenceWithStepAt(320), "medium"));
});
