import assert from "node:assert/strict";
import { investigate } from "../../../src/analysis/causes/investigate";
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
  kubelet,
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

test("a timeout that the test also logs is not its own cause", async () => {
  const message = `expected pod "${POD.name}" success: Timed out after 60.001s.`;
  const echo = `  I0304 10:05:59.990000 102 output.go:281] Unexpected error: ${message} pod="${POD_REF}"`;
  const index = await rewritten(await scenario(running, message), (text) => text.replace("• [FAILED]", `${echo}\n$&`));
  assert.deepEqual((await triage(index)).causes, []);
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

test("a pod that goes while a test cleans up is no cause", async () => {
  const item = `[v1/Pod, namespace: ${POD.namespace}, name: ${POD.name}, uid: ${POD.uid}]`;
  const collected = [
    controller(335, `I "Deleting item" logger="garbage-collector-controller" item="${item}"`),
    kubelet(335.1, `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`),
  ];
  const index = await scenario([...running, ...collected], "Timed out after 60.001s.");
  assert.match((await triage(index)).causes[0].title, /was deleted by garbage-collector/);
  const inCleanUp = await rewritten(index, (text) => text.replace("In [It]", "In [DeferCleanup (Each)]"));
  assert.deepEqual((await triage(inCleanUp)).causes, []);
});

test("a node's long name is cut only where the reason needs the room", async () => {
  const node = "bootstrap-e2e-minion-group-2wq6";
  const titleWith = async (reason: string) => {
    const lines = every(5, 303, 360, "node-a", "kubelet", `E "Error syncing pod" err="${reason}" pod="${POD_REF}"`);
    const index = await scenario([...healthyCluster, ...arrives, ...lines]);
    return (await triage(await rewritten(index, (text) => text.replaceAll("node-a", node)))).causes[0].title;
  };
  assert.equal(await titleWith("the widget is jammed"), `kubelet on ${node}: the widget is jammed`);
  assert.match(
    await titleWith("the widget is jammed because its seventeenth sprocket went missing"),
    /^kubelet on …e2e-minion-group-2wq6: the widget .* missing$/,
  );
});

suite("a remark of the framework on a node that is not ready", () => {
  const remark = (second: number, node: string) =>
    `  I0304 ${iso(second).slice(11, 23)}000 1 resource.go:121] Condition Ready of node ${node} is false, but Node is tainted by NodeController with [{node.kubernetes.io/unreachable  NoSchedule}]. Failure`;
  const causesWith = async (second: number, node: string) => {
    const index = await scenario(running, "Timed out after 60.001s.");
    const remarks = [0, 1, 2].map((later) => remark(second + later, node)).join("\n");
    return (await triage(await rewritten(index, (text) => text.replace("• [FAILED]", `${remarks}\n$&`)))).causes;
  };

  test("counts for the node of the test's pod", async () =>
    assert.match((await causesWith(310, "node-a"))[0].title, /node-a/));
  test("does not for another", async () => assert.deepEqual(await causesWith(310, "node-b"), []));
  test("does not once the test has failed", async () => assert.deepEqual(await causesWith(360.1, "node-a"), []));
});

test("an error that kubelet met once did not hold up a pod that was slow for long after it", async () => {
  const error = `E "Error syncing pod, skipping" err="couldn't find key a in Secret ${POD.namespace}/s" pod="${POD_REF}"`;
  const slow = [...healthyCluster, ...arrives, ...started(345, "node-a").slice(2)];
  const signaturesUpTo = async (last: number) =>
    (await causesOf([...slow, ...every(8, 302, last, "node-a", "kubelet", error)])).map(({ signature }) => signature);
  assert.ok((await signaturesUpTo(340)).includes("config-key-missing"));
  assert.ok(!(await signaturesUpTo(302)).includes("config-key-missing"));
});

test("a scheduler's one refusal holds until the pod is bound", async () => {
  const refusal = `I "Unable to schedule pod; no fit; waiting" pod="${POD_REF}" err="0/3 nodes are available: 3 Insufficient cpu."`;
  const [cause] = await causesOf([...healthyCluster, [300.1, "cp-1", "kube-scheduler", refusal], bound(358, "node-a")]);
  assert.match(cause.title, /too little cpu/);
});

test("kubectl's own complaint goes before an unknown error of the same time", async () => {
  const errors = every(5, 330, 360, "cp-1", "kube-controller-manager", 'E "Sync failed" err="the quux is jammed shut"');
  const message =
    "error running /usr/bin/kubectl kuberc view:\n  stderr:\n  Error: flags cannot be placed before plugin name";
  const [cause] = await causesOf([...healthyCluster, ...errors], message);
  assert.match(cause.title, /flags cannot be placed/);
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

test("a Secret that goes as the test gives up is not why it did", async () => {
  const error = `E Couldn't get secret ${POD.namespace}/certs: secret "certs" not found pod="${POD_REF}"`;
  const signaturesFrom = async (second: number) =>
    (await causesOf([...running, ...every(2, second, 370, "node-a", "kubelet", error)])).map(
      ({ signature }) => signature,
    );
  assert.deepEqual(await signaturesFrom(320), ["secret-missing"]);
  assert.deepEqual(await signaturesFrom(361), []);
});

suite("a suite whose time is up", () => {
  const causesFrom = async (start: string, lines: Logged[] = []) => {
    const index = await scenario([...healthyCluster, ...arrives, ...lines], `A suite timeout occurred\n  ${PENDING}`);
    const later = (text: string) =>
      text.replace("@ 03/04/26 10:05:00", `@ 03/04/26 ${start}`).replace("[60.000", "[4.000");
    return (await triage(await rewritten(index, later))).causes;
  };

  test("is the cause for a test that had only just begun", async () => {
    const [cause] = await causesFrom("10:05:56");
    assert.match(cause.title, /^The suite was out of time/);
    assert.equal(cause.evidence[0].why, "The suite ends here, only 4 s into this test");
  });

  test("cancels a call, which is then no fault of the API server's", async () => {
    const call = 'Get "https://10.0.0.2:6443/apis/apps/v1/statefulsets/ss": context canceled';
    const conditionsOf = async (message: string) => {
      const index = await scenario(running, message);
      return (await investigate(index, index.failures[0], index.failures[0].attempts[0])).scope.conditions;
    };
    assert.ok(!(await conditionsOf(call)).has("api-failed"));
    assert.ok((await conditionsOf(call.replace("canceled", "deadline exceeded"))).has("api-failed"));
  });

  test("is not for one that had run for long", async () => assert.deepEqual(await causesFrom("10:01:00"), []));

  test("makes a fault of that test's pod a mere lead", async () => {
    const error = `E "Error syncing pod, skipping" err="couldn't find key a in Secret ${POD.namespace}/s" pod="${POD_REF}"`;
    const [, lead] = await causesFrom("10:05:30", every(5, 331, 360, "node-a", "kubelet", error));
    assert.deepEqual([lead.signature, lead.confidence], ["config-key-missing", "low"]);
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
