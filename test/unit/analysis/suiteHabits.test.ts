// What the e2e framework does around a failure, which is not why the test failed.
import assert from "node:assert/strict";
import { investigate } from "../../../src/analysis/causes/investigate";
import { triage } from "../../../src/analysis/triage";
import {
  arrives,
  causesOf,
  CONTAINER,
  controller,
  every,
  healthyCluster,
  iso,
  kubelet,
  type Logged,
  PENDING,
  POD,
  POD_REF,
  rewritten,
  scenario,
  started,
} from "../../support/scenario";

const running = [...healthyCluster, ...started(301, "node-a")];

test("a timeout that the test also logs is not its own cause", async () => {
  const message = `expected pod "${POD.name}" success: Timed out after 60.001s.`;
  const echo = `  I0304 10:05:59.990000 102 output.go:281] Unexpected error: ${message} pod="${POD_REF}"`;
  const index = await rewritten(await scenario(running, message), (text) => text.replace("• [FAILED]", `${echo}\n$&`));
  assert.deepEqual((await triage(index)).causes, []);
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

test("kubectl's own complaint goes before an unknown error of the same time", async () => {
  const errors = every(5, 330, 360, "cp-1", "kube-controller-manager", 'E "Sync failed" err="the quux is jammed shut"');
  const message =
    "error running /usr/bin/kubectl kuberc view:\n  stderr:\n  Error: flags cannot be placed before plugin name";
  const [cause] = await causesOf([...healthyCluster, ...errors], message);
  assert.match(cause.title, /flags cannot be placed/);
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
    assert.match(cause.title, /^The suite ran out of time/);
    assert.equal(cause.evidence[0].why, "The suite ends here, only 4 s into this test");
  });

  suite("by an interrupt", () => {
    const PROW =
      '{"component":"entrypoint","level":"error","msg":"Entrypoint received interrupt: terminated","time":"2026-03-04T10:05:59Z"}';
    async function interrupted(start: string) {
      const index = await scenario(running, "Interrupted by User\n  getting pod: context canceled");
      return rewritten(index, (text) =>
        text.replace(
          /\[sig-node\] Pods should run 0\n.*\n(.*@ 03\/04\/26) \S+\n(.*\n.*\n.*\n)/,
          `${PROW}\n$2\n  Timeline >>\n$1 ${start}\n  << Timeline\n`,
        ),
      );
    }

    test("is put down to Prow's word of it", async () => {
      const [cause] = (await triage(await interrupted("10:05:40"))).causes;
      assert.equal(cause.signature, "prow-interrupted");
    });

    test("does not take that word for the start of a test that had run for long", async () => {
      const [{ window }] = (await interrupted("10:01:00")).failures[0].attempts;
      assert.equal(window?.from, Date.parse(iso(60)));
    });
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

test("a process that the kernel killed is the test's command only by its name and time", async () => {
  const message = "error running /usr/local/bin/kubectl api-versions:\n  error:\n  signal: killed";
  const signatureAfter = async (process: string, second = 359.9) => {
    const kill = `E Memory cgroup out of memory: Killed process 1674 (${process}) total-vm:65004kB, anon-rss:4032kB`;
    return (await causesOf([...healthyCluster, [second, "cp-1", "kern", kill]], message))[0].signature;
  };
  assert.equal(await signatureAfter("kubectl"), "oom-cgroup-kill");
  assert.notEqual(await signatureAfter("kubectl", 305), "oom-cgroup-kill");
  assert.notEqual(await signatureAfter("stress"), "oom-cgroup-kill");
});

suite("what a test wanted of its pod is not a sure cause", () => {
  const confidenceOf = async (lines: Logged[], message: string) =>
    (await causesOf([...running, ...lines], message))[0].confidence;

  test("when it came just as the time was up", async () => {
    const evicted = `I "Eviction manager: pod is evicted successfully" pod="${POD_REF}"`;
    const reason = `I "Event occurred" object="${POD_REF}" kind="Pod" type="Warning" reason="Evicted" message="Pod ephemeral local storage usage exceeds the total limit of containers 5Mi."`;
    const message = `Timed out after 60.001s.\n  expected pod "${POD.name}" to be terminated with reason Evicted`;
    const at = (second: number) => [kubelet(second, reason), kubelet(second + 0.1, evicted)];
    assert.deepEqual([await confidenceOf(at(330), message), await confidenceOf(at(359), message)], ["high", "medium"]);
  });

  test("when no node takes it, and the test waits for something other than a pod", async () => {
    const refusal = `I "Unable to schedule pod; no fit; waiting" pod="${POD_REF}" err="0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector."`;
    const confidenceFor = async (awaited: string) => {
      const lines: Logged[] = [...healthyCluster, [301, "cp-1", "kube-scheduler", refusal]];
      return (await causesOf(lines, `Timed out after 60.001s.\n  failed to see ${awaited}`))[0].confidence;
    };
    assert.deepEqual([await confidenceFor("the quota's usage"), await confidenceFor("3 replicas")], ["low", "medium"]);
  });

  test("when the test has gone on to wait for the pod's deletion", async () => {
    const lines = [
      kubelet(320, `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`),
      kubelet(
        320.5,
        `I "Message for Container of pod" containerName="main" pod="${POD_REF}" containerMessage="Container main definition changed, will be restarted"`,
      ),
    ];
    const dumped = `{"metadata":{"name":"${POD.name}"},"spec":{"tolerations":[${'{"key":"node.kubernetes.io/unreachable"},'.repeat(200)}`;
    const stays = `pod ${POD.name} found in namespace ${POD.namespace}, but it should be deleted`;
    const { failures, causes } = await triage(await scenario([...running, ...lines], `${stays}: ${dumped}`));
    assert.equal(failures[0].reason, `${stays}: {…}`);
    assert.equal(causes[0].confidence, "low");
  });
});

test("an answer that says what is wrong goes before a line that only shares a word with it", async () => {
  const bystander = `E "Unhandled Error" err="the policy cache cannot list its quux"`;
  const lines = [...healthyCluster, ...every(10, 310, 359, "cp-1", "kube-apiserver", bystander)];
  const causes = await causesOf(lines, "create policy: the server could not find the requested resource");
  assert.match(causes[0].title, /could not find the requested resource/);
  assert.match(causes[1].title, /cannot list its quux/);
});

test("a volume that fails as its namespace is deleted is no cause", async () => {
  const refusal = `failed to fetch token: serviceaccounts "default" is forbidden: unable to create new content in namespace ${POD.namespace} because it is being terminated`;
  const line = `E Error preparing data for projected volume token for pod ${POD_REF}: ${refusal}`;
  const causes = await causesOf([...healthyCluster, ...arrives, kubelet(361, line), kubelet(362, line)]);
  assert.deepEqual(causes, []);
});

test("a wait that ends in a comparison of values is told by it", async () => {
  const message = "Expected the class to be nil, got quux, final err= context deadline exceeded";
  assert.deepEqual(
    (await causesOf(healthyCluster, message)).map(({ title }) => title),
    [message],
  );
});

test("a wait whose last call was past its own deadline is still about its pod", async () => {
  const message = `Unexpected final error while getting *v1.Pod: rate: Wait(n=1) would exceed context deadline\n  ${PENDING}`;
  const error = `E "Error syncing pod, skipping" err="the quux is corrupt" pod="${POD_REF}"`;
  const [cause] = await causesOf(
    [...healthyCluster, ...arrives, ...every(10, 305, 359, "node-a", "kubelet", error)],
    message,
  );
  assert.match(cause.title, /the quux is corrupt/);
});

suite("a dead container whose output only the test prints", () => {
  async function causeWith(pod: string) {
    const exit = kubelet(
      355,
      `I "Generic (PLEG): container finished" podID="${POD.uid}" containerID="${CONTAINER}" exitCode=1`,
    );
    const index = await scenario([...running, exit], `pod "${POD.name}" failed with status: Failed`);
    const output = `  I0304 10:05:59.000000 9 output.go:199] Output of node "node-a" pod "${pod}" container "main": mode is 0644\n  error reading the quux: no such file or directory`;
    return (await triage(await rewritten(index, (text) => text.replace("• [FAILED]", `${output}\n$&`)))).causes[0];
  }

  test("is told by its complaint", async () => {
    const { title, node } = await causeWith(POD.name);
    assert.deepEqual([title, node], ["On node-a: error reading the quux: no such file or directory", "node-a"]);
  });

  test("is not told by another pod's", async () =>
    assert.equal((await causeWith("peer-1")).signature, "container-exited"));
});

test("tests whose command crashes at different addresses share one cause, which has a subject", async () => {
  const crashed = (address: string) => `verification failed for: ${address}\n  received [Segmentation fault]`;
  const { causes } = await triage(await scenario(healthyCluster, crashed("10.96.0.7"), crashed("10.96.1.9")));
  assert.deepEqual(
    causes.map(({ title, explains }) => [title, explains]),
    [["A program crashed with a segmentation fault: verification failed for: 10.96.0.7", [0, 1]]],
  );
});
