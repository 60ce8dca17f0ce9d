// Faults that cost many tests at once, whatever each of those was doing.
import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  arrives,
  bound,
  causesOf,
  chatter,
  controller,
  every,
  healthyCluster,
  iso,
  type Logged,
  otherPod,
  PENDING,
  POD,
  POD_REF,
  received,
  rewritten,
  scenario,
  started,
} from "../../support/scenario";

const running = [...healthyCluster, ...started(301, "node-a")];

suite("the framework's look at the nodes after a test", () => {
  const noHeartbeat = `I "Node hasn't been updated" logger="node-lifecycle-controller" node="node-b" duration="50s"`;
  const dead = [
    ...chatter("node-b", "kubelet", 0, 280),
    ...every(5, 330, 400, "cp-1", "kube-controller-manager", noHeartbeat),
  ];
  const provoked = `E "Error syncing pod, skipping" err="couldn't find key a in Secret ${POD.namespace}/s" pod="${POD_REF}"`;
  const cleanUp = `I "Deleting item" logger="garbage-collector-controller" item="[v1/Pod, namespace: ${POD.namespace}, name: ${POD.name}, uid: ${POD.uid}]"`;

  for (const message of [
    'All nodes should be ready after test, Not ready nodes: ", node-b"',
    'checking for ready nodes: Not ready nodes: ", node-b"',
    "checking for ready nodes: client rate limiter Wait returned an error: context deadline exceeded",
  ]) {
    test(`is failed by a node, and not by what the test did: ${message}`, async () => {
      const own = [...every(5, 303, 360, "node-a", "kubelet", provoked), controller(335, cleanUp)];
      const causes = await causesOf([...running, ...dead, ...own], message);
      assert.deepEqual(
        causes.map(({ title }) => title),
        ["kubelet stopped on node-b: its log falls silent"],
      );
    });
  }
});

test("a test that finds no node to use is failed by whatever keeps pods off the nodes", async () => {
  const pressure = 'I "Eviction manager: must evict pod(s) to reclaim" resourceName="ephemeral-storage"';
  const lines = [...healthyCluster, ...every(10, 290, 400, "node-a", "kubelet", pressure)];
  const [cause] = await causesOf(lines, "there are currently no ready, schedulable nodes in the cluster");
  assert.match(cause.title, /disk pressure/);
  assert.notEqual(cause.confidence, "low");
});

test("an API server that is slow even in memory is the cause of its timeouts with etcd", async () => {
  const timeout = `W retrying of unary invoker failed method="/etcdserverpb.KV/Txn" error="rpc error: code = DeadlineExceeded desc = context deadline exceeded"`;
  const trace = `I Trace[20]: "RealFIFO Pop Process" ID:v1.apps,Depth:19,Reason:slow event handlers blocking the queue (total time: 3990ms):`;
  const lines = [...running, ...every(2, 325, 360, "cp-1", "kube-apiserver", timeout)];
  const message = "Timeout: request did not complete within requested timeout - context deadline exceeded";
  const [afterOldTrace] = await causesOf([...lines, [200, "cp-1", "kube-apiserver", trace]], message);
  assert.match(afterOldTrace.title, /^etcd stopped answering/);
  const causes = await causesOf([...lines, ...every(4, 320, 330, "cp-1", "kube-apiserver", trace)], message);
  assert.deepEqual(
    causes.map(({ signature }) => signature),
    ["api-server-starved"],
  );
});

test("a daemon that crashes in a loop costs a test that falls between its first restart and its last", async () => {
  const start = "I attempting to acquire leader lease kube-system/kube-controller-manager...";
  const lines = [
    ...healthyCluster,
    controller(1, start),
    ...every(18, 250, 420, "cp-1", "kube-controller-manager", start),
  ];
  const message = `wait for service account "default" in namespace "${POD.namespace}": timed out waiting for the condition`;
  assert.equal((await causesOf(lines, message))[0].title, "kube-controller-manager restarted 4 times on cp-1");
});

suite("an API server that is down", () => {
  const refusal = 'Get "https://10.0.0.2:6443/api/v1/nodes": dial tcp 10.0.0.2:6443: connect: connection refused';
  const complaint = `E "Failed to watch" err=${JSON.stringify(refusal)}`;
  /** The cluster's logs, with the API server gone between two seconds. */
  const downFor = (from: number, to: number) => [
    ...running.filter(([second, , component]) => component !== "kube-apiserver" || second <= from || second >= to),
    ...every(2, from + 1, to - 5, "node-a", "kubelet", complaint),
    ...every(2, from + 1, to - 5, "cp-1", "kube-controller-manager", complaint),
  ];

  test("is not made of a quiet one that only the workers miss", async () => {
    const cutOff = [
      ...downFor(320, 400).filter(([, , , line]) => line !== complaint),
      ...["node-a", "node-b"].flatMap((node) => every(2, 321, 395, node, "kubelet", complaint)),
    ];
    const causes = await causesOf(cutOff, `expected pod "${POD.name}" success: Timed out after 60.001s.`);
    assert.doesNotMatch(JSON.stringify(causes.filter(({ confidence }) => confidence !== "low")), /apiserver stopped/);
  });

  test("fails a call about a pod, whatever else befell that pod", async () => {
    const killed = `I "Killing container with a grace period" pod="${POD_REF}" containerName="main"`;
    const failsProbe = `I "Message for Container of pod" containerName="main" pod="${POD_REF}" containerMessage="Container main failed liveness probe, will be restarted"`;
    const call = refusal.replace("/nodes", `/namespaces/${POD.namespace}/pods/${POD.name}`);
    const own = [failsProbe, killed].flatMap((line) => every(10, 320, 350, "node-a", "kubelet", line));
    const causes = await causesOf([...downFor(358, 400), ...own], `getting pod: ${call}`);
    assert.match(causes[0].title, /^kube-apiserver stopped/);
    assert.doesNotMatch(JSON.stringify(causes), /liveness/);
  });

  test("fails a test that says nothing of it, but only while it lasts", async () => {
    const words = "Watch closed unexpectedly";
    assert.match((await causesOf(downFor(358, 400), words))[0].title, /^kube-apiserver stopped/);
    const waited = `expected pod "${POD.name}" success: Timed out after 60.001s.`;
    assert.match((await causesOf(downFor(320, 400), waited))[0].title, /^kube-apiserver stopped/);
    assert.match((await causesOf(downFor(250, 310), words))[0].title, /Watch closed/);
  });

  test("does not fail a test that got its answer, and found it wrong", async () => {
    const [cause] = await causesOf(downFor(358, 400), "Expected\n      <int>: 2\n  to equal\n      <int>: 3");
    assert.match(cause.title, /Expected 2 to equal 3/);
  });

  test("is not all that can fail a call from inside a pod", async () => {
    const inPod = refusal.replaceAll("10.0.0.2:6443", "10.96.0.1:443");
    const errors = every(
      8,
      302,
      360,
      "node-a",
      "kube-proxy",
      'E "Failed to execute iptables-restore" err="exit status 4"',
    );
    const [cause] = await causesOf(
      [...running, ...errors],
      `exec ${POD.name}: ${inPod}\n  command terminated with exit code 1`,
    );
    assert.equal(cause.node, "node-a");
  });

  test("is behind a controller's lost lease after it is back, and the scheduler's own error is not", async () => {
    const [cause] = await causesOf(
      [
        ...downFor(240, 280),
        controller(276, "I failed to renew lease kube-system/kube-controller-manager: context deadline exceeded"),
        [
          282,
          "cp-1",
          "kube-scheduler",
          "E error retrieving resource lock kube-system/kube-scheduler: lease is forbidden",
        ],
      ],
      `wait for service account "default" in namespace "${POD.namespace}": timed out waiting for the condition`,
    );
    assert.match(cause.title, /^kube-apiserver stopped/);
  });
});

test("one fault on two nodes is one cause, of neither node", async () => {
  const other = { ...otherPod(1), namespace: POD.namespace };
  const stuck = (node: string, { namespace, name }: typeof POD) => [
    bound(300, node, `${namespace}/${name}`),
    received(300.1, node, `${namespace}/${name}`),
    ...every(
      8,
      302,
      360,
      node,
      "kubelet",
      `E "Error syncing pod, skipping" err="failed to do request: toomanyrequests: You have reached your pull rate limit" pod="${namespace}/${name}"`,
    ),
  ];
  const lines = [
    ...healthyCluster,
    ...chatter("node-b", "kubelet"),
    ...stuck("node-a", POD),
    ...stuck("node-b", other),
  ];
  const { causes } = await triage(await scenario(lines, PENDING, PENDING.replace(POD.name, other.name)));
  assert.deepEqual(
    causes.map(({ node, explains }) => [node, explains]),
    [[null, [0, 1]]],
  );
});

suite("kube-proxy", () => {
  const unreachable = "service is not reachable within 1m0s timeout on endpoint web:80 over TCP protocol";
  const syncsUpTo = (last: number, line = 'I "SyncProxyRules complete"') =>
    every(10, 10, last, "node-a", "kube-proxy", line);

  test("has stopped, with no peer to show it, if it made no sync for the test's Service", async () => {
    const titlesWith = async (lines: Logged[]) =>
      (await causesOf([...running, ...lines], unreachable)).map(({ title }) => title);
    assert.deepEqual(await titlesWith(syncsUpTo(290)), ["kube-proxy stopped on node-a: its log falls silent"]);
    assert.deepEqual(await titlesWith(syncsUpTo(300)), []);
    assert.deepEqual(await titlesWith(syncsUpTo(290, 'I "Caches are synced"')), []);
  });

  test("costs a pod no sandbox, though the runtime's same error would", async () => {
    const error = 'E "Failed" err="Warning: Extension recent revision 0 not supported, missing kernel module?"';
    const confidenceIn = async (writer: string) =>
      (await causesOf([...healthyCluster, ...arrives, ...every(8, 302, 360, "node-a", writer, error)]))[0].confidence;
    assert.equal(await confidenceIn("kube-proxy"), "low");
    assert.equal(await confidenceIn("containerd"), "medium");
  });
});

suite("with only a build log", () => {
  const causeOf = async (message: string, ...remarks: string[]) => {
    const polled = [352, 355, 358].flatMap((second) =>
      remarks.map((one) => `  I0304 ${iso(second).slice(11, 23)}000 1 a.go:1] ${one}`),
    );
    const index = await scenario([], message, message);
    const { causes } = await triage(
      await rewritten(index, (text) => text.replaceAll("• [FAILED]", `${polled.join("\n")}\n$&`)),
    );
    return causes.slice(0, 1).map(({ title, confidence, explains }) => [title, confidence, explains]);
  };

  test("the node that the framework waited for is named for each test", async () =>
    assert.deepEqual(
      await causeOf(
        "checking for ready nodes: client rate limiter Wait returned an error: context deadline exceeded",
        "Condition Ready of node node-b is false, but Node is tainted by NodeController with [{a NoSchedule}]. Failure",
      ),
      [["Node node-b went NotReady", "medium", [0, 1]]],
    ));

  test("it is the job that cannot reach the API server", async () => {
    const refused =
      'Post "https://10.0.0.2:6443/api/v1/namespaces": dial tcp 10.0.0.2:6443: connect: connection refused';
    const [[title, confidence]] = await causeOf(
      "context deadline exceeded",
      `Unexpected error while creating namespace: ${refused}`,
    );
    assert.match(String(title), /^The job cannot reach the API server/);
    assert.equal(confidence, "medium");
  });

  test("a namespace without its service account points at the controller manager", async () =>
    assert.deepEqual(
      await causeOf(
        'wait for service account "default" in namespace "resourcequota-1": timed out waiting for the condition',
      ),
      [["kube-controller-manager made no default service account for the test's namespace in time", "low", [0, 1]]],
    ));
});
