// A node that is slow, or gone for a while, and the errors on it that only follow from that.
import assert from "node:assert/strict";
import {
  arrives,
  bound,
  causesOf,
  chatter,
  every,
  healthyCluster,
  kubelet,
  type Logged,
  POD,
  POD_REF,
  received,
  started,
} from "../../support/scenario";

const controlPlane = healthyCluster.filter(([, node]) => node === "cp-1");
const lease = "https://10.0.0.2:6443/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/node-a?timeout=10s";
const leaseLost = `E "Failed to update lease" err=${JSON.stringify(`Put "${lease}": context deadline exceeded`)}`;
const housekeeping = (second: number, took: string) =>
  kubelet(
    second,
    `E "Housekeeping took longer than expected" err="housekeeping took too long" expected="1s" actual="${took}"`,
  );

suite("a starved node", () => {
  const throttled = `I "Waited before sending request" delay="14.5s" reason="client-side throttling, not priority and fairness" verb="GET" URL="https://10.0.0.2:6443/api/v1/namespaces/${POD_REF.replace("/", "/pods/")}"`;
  const effects = [...healthyCluster, ...arrives, kubelet(320, leaseLost), kubelet(340, throttled)];

  test("is the cause of its timeouts, though kubelet reports the stall only after the failure", async () => {
    const causes = await causesOf([...effects, housekeeping(390, "1m27.503s")]);
    assert.deepEqual(
      causes.map(({ title, confidence }) => [title, confidence]),
      [["kubelet on node-a is starved or blocked: housekeeping took too long, 1m27.503s", "medium"]],
    );
  });

  test("is no cause for what goes on long after a short stall", async () => {
    const mount = `E "Unable to attach or mount volumes for pod; skipping pod" err="unmounted volumes=[data]: timed out waiting for the condition" pod="${POD_REF}"`;
    const stuck = [...healthyCluster, ...arrives, ...every(8, 303, 360, "node-a", "kubelet", mount)];
    for (const second of [200, 305]) {
      const [cause] = await causesOf([...stuck, housekeeping(second, "11.3s")]);
      assert.match(cause.title, /volumes/);
    }
  });

  test("is not made of a call to the runtime that timed out", async () => {
    for (const took of ["45.03s", "1m1.204s"])
      assert.doesNotMatch(JSON.stringify(await causesOf([...effects, housekeeping(362, took)])), /starved/);
  });
});

test("one call that got no answer is not sure, as many are", async () => {
  const confidenceUpTo = async (last: number) => {
    const missed = `I "Node hasn't been updated" node="node-a" duration="50s"`;
    const [cause] = await causesOf([
      ...healthyCluster,
      bound(300, "node-a"),
      ...every(10, 298, last, "node-a", "kubelet", leaseLost),
      [350, "cp-1", "kube-controller-manager", missed],
    ]);
    assert.match(cause.title, /cannot reach the API server/);
    return cause.confidence;
  };
  assert.deepEqual([await confidenceUpTo(298), await confidenceUpTo(360)], ["medium", "high"]);
});

test("a kubelet that takes up a pod only as its log goes on was down, though it is back by the failure", async () => {
  const [cause] = await causesOf([
    ...controlPlane,
    ...chatter("node-a", "kubelet", 200, 296).filter(([second]) => second < 230 || second > 260),
    bound(300, "node-a"),
    ...chatter("node-a", "kubelet", 345, 420),
    received(347, "node-a"),
  ]);
  assert.equal(cause.title, "kubelet stopped on node-a: its log is silent for 49 s");
});

test("a kubelet that the API server cannot talk to gives its reason at the same moment, in any words", async () => {
  const call = `Get "https://node-a:10250/containerLogs/${POD_REF}/main": remote error: tls: internal error`;
  const lines: Logged[] = [
    ...healthyCluster,
    ...started(301, "node-a"),
    kubelet(359.8, 'I "http: TLS handshake error from 10.0.0.2:4000: the sprocket is missing a tooth"'),
    [359.81, "cp-1", "kube-apiserver", `E "Unhandled Error" err=${JSON.stringify(call)}`],
  ];
  const [cause] = await causesOf(
    lines,
    `failed to get logs from ${POD.name} for main: an error on the server ("unknown")`,
  );
  assert.match(cause.title, /^kubelet on node-a: .*sprocket/);
});
