import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  bound,
  causesOf,
  chatter,
  CONTAINER,
  controller,
  dump,
  every,
  iso,
  type Logged,
  otherPod,
  POD,
  POD_REF,
  received,
  scenarioWith,
  started,
} from "../../support/scenario";

const healthy = [
  ...chatter("node-a", "kubelet"),
  ...chatter("node-b", "kubelet"),
  ...chatter("cp-1", "kube-apiserver"),
];
const arrives = (pod = POD_REF, node = "node-a") => [bound(300, node, pod), received(300.1, node, pod)];
const refused = (pod = POD_REF, level = "E") =>
  every(5, 302, 358, "node-a", "kubelet", `${level} "Frobnicator refused" err="no quux left" pod="${pod}"`);
const refOf = ({ namespace, name }: typeof POD) => `${namespace}/${name}`;
const metadata = { ...POD, creationTimestamp: iso(300) };
const exits = (second: number): Logged => [
  second,
  "node-a",
  "kubelet",
  `I "Generic (PLEG): container finished" podID="${POD.uid}" containerID="${CONTAINER}" exitCode=1`,
];

suite("ranking: a fault that no signature knows", () => {
  test("beats an unrelated segfault on the pod's node", async () => {
    const segfault: Logged = [330, "node-a", "kern", "I agent[812]: segfault at 0 ip 00007f sp 00007ff error 4"];
    const [cause] = await causesOf([...healthy, ...arrives(), ...refused(), segfault]);
    assert.deepEqual([cause.title, cause.node], ["kubelet on node-a: Frobnicator refused: no quux left", "node-a"]);
  });

  test("counts for more when the other pods that it hits are stuck too", async () => {
    const stuck = [1, 2].map((number) => refOf(otherPod(number))).flatMap((pod) => [...arrives(pod), ...refused(pod)]);
    const [cause] = await causesOf([...healthy, ...arrives(), ...refused(), ...stuck]);
    assert.match(cause.title, /no quux left/);
    assert.match(cause.evidence[0].why, /on 3 pods, all stuck/);
  });

  test("has no routine line among its evidence", async () => {
    const remark: Logged = [303, "node-a", "kubelet", `I "Plugin was unable to handle a mount" pod="${POD_REF}"`];
    const [cause] = await causesOf([...healthy, ...arrives(), remark, ...refused()]);
    assert.match(cause.title, /no quux left/);
    assert.doesNotMatch(JSON.stringify(cause.evidence), /unable to handle/);
  });

  test("is seen at info level", async () => {
    const [cause] = await causesOf([...healthy, ...arrives(), ...refused(POD_REF, "I")]);
    assert.match(cause.title, /no quux left/);
  });

  test("keeps its reason when a signature knows only the step that failed", async () => {
    const line = `I "Event occurred" object="${POD.namespace}/web" kind="ReplicaSet" type="Warning" reason="FailedCreate" message="Error creating: the frobnicator has declined all quux"`;
    const lines = every(5, 302, 358, "cp-1", "kube-controller-manager", line);
    const [cause] = await causesOf(
      [...healthy, ...lines],
      `Timed out waiting for pods in namespace "${POD.namespace}"`,
    );
    assert.match(cause.title, /frobnicator has declined all quux/);
    assert.equal(cause.node, null);
  });

  const LONG_ID = "5b".repeat(32);
  for (const [name, error, title] of [
    [
      "keeps the step that met an errno",
      `failed to prepare ${LONG_ID}: cannot load quux table: open /var/lib/quux/tables/main/t.json: no such file or directory`,
      "kubelet on node-a: cannot load quux table: open …/t.json: no such file or directory",
    ],
    [
      "keeps the step that was refused",
      "failed to call frobnicator: dial tcp 10.9.9.9:8444: connect: connection refused",
      "kubelet on node-a: failed to call frobnicator: dial tcp 10.9.9.9:8444: connect: connection refused",
    ],
    [
      "gives the first sentence of prose",
      "The node was low on quux: left. Threshold quantity: 40, available: 16. Container main was using 4, request is 0",
      "kubelet on node-a: The node was low on quux: left",
    ],
  ]) {
    test(name, async () => {
      const lines = every(5, 302, 358, "node-a", "kubelet", `E "Start failed" err="${error}" pod="${POD_REF}"`);
      assert.equal((await causesOf([...healthy, ...arrives(), ...lines]))[0].title, title);
    });
  }

  test("is not put down to a runtime that was briefly away before it", async () => {
    const away = `E "Status from runtime service failed" err="dial unix /run/containerd/containerd.sock: connect: connection refused"`;
    const failed = `E "Failed to create sandbox for pod" err="the frobnicator has declined all quux" pod="${POD_REF}"`;
    const lines: Logged[] = [[301, "node-a", "kubelet", away], ...every(5, 303, 358, "node-a", "kubelet", failed)];
    assert.match((await causesOf([...healthy, ...arrives(), ...lines]))[0].title, /declined all quux/);
  });

  test("is found in the last output of a container that died", async () => {
    const path = `artifacts/node-a/pods/${POD.namespace}_${POD.name}_${POD.uid}/main/0.log`;
    const log = ["starting", "cannot load /etc/web.toml: no such table", "bye"].map(
      (text) => `${iso(309)} stdout F ${text}`,
    );
    const message = `Expected pod "${POD.name}" to be "Succeeded", but it has phase "Failed"`;
    const [cause] = await causesOf([...healthy, ...started(300, "node-a"), exits(310)], message, {
      [path]: log.join("\n"),
    });
    assert.match(cause.title, /no such table/);
    assert.deepEqual([cause.evidence[0].file, cause.evidence[0].line, cause.confidence], [path, 2, "medium"]);
  });

  test("is a dead container's vague last complaint, if it made no other", async () => {
    const path = `artifacts/node-a/pods/${POD.namespace}_${POD.name}_${POD.uid}/main/0.log`;
    const message = `Expected pod "${POD.name}" to be "Succeeded", but it has phase "Failed"`;
    const titleAfter = async (...output: string[]) => {
      const files = { [path]: output.map((text) => `${iso(309)} stdout F ${text}`).join("\n") };
      return (await causesOf([...healthy, ...started(300, "node-a"), exits(310)], message, files))[0].title;
    };
    assert.match(await titleAfter("the quux lookup timed out"), /quux lookup timed out/);
    assert.match(await titleAfter("cannot load /etc/web.toml", "the quux lookup timed out"), /web\.toml/);
  });

  test("is what a daemon logs at each of its exits, though a silence follows neither the first nor the last", async () => {
    const exit = 'E "Failed to start the quux manager" err="the frobnicator is larger than its housing"';
    const [cause] = await causesOf([
      ...chatter("node-a", "kubelet", 0, 302),
      ...["kube-apiserver", "kube-scheduler", "kube-controller-manager"].flatMap((name) => chatter("cp-1", name)),
      bound(303, "node-a"),
      ...[304, 314, 330, 365].flatMap((second): Logged[] => [
        [second, "node-a", "kubelet", 'I "Starting"'],
        [second + 1, "node-a", "kubelet", exit],
      ]),
    ]);
    assert.match(cause.title, /frobnicator is larger than its housing/);
    assert.deepEqual([cause.node, cause.confidence], ["node-a", "medium"]);
  });
});

suite("ranking: chains reach the root", () => {
  test("a controller that lost its lease leads back to the stall of etcd", async () => {
    const stall = 'E "apiserver received an error that is not an metav1.Status" err="etcdserver: request timed out"';
    const causes = await causesOf(
      [
        ...healthy,
        ...chatter("cp-1", "kube-controller-manager", 0, 312),
        ...every(2, 304, 312, "cp-1", "kube-apiserver", stall),
        controller(314, 'E "leaderelection lost"'),
      ],
      `Timed out after 60.001s.\n  waiting for the Deployment in namespace "${POD.namespace}" to complete`,
    );
    assert.deepEqual(
      causes.map(({ title }) => /etcd/.test(title)),
      [true],
    );
  });

  test("a not-ready taint that follows from a dead runtime is no second cause", async () => {
    const unanswered =
      'E "ListPodSandbox with filter from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"';
    const refusal = `I "Unable to schedule pod; no fit; waiting" pod="${POD_REF}" err="0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }."`;
    const causes = await causesOf([
      ...healthy,
      ...chatter("node-a", "containerd", 0, 270),
      ...every(5, 275, 400, "node-a", "kubelet", unanswered),
      [290, "node-a", "kubelet", 'I "Node became not ready" node="node-a" condition="container runtime is down"'],
      [301, "cp-1", "kube-scheduler", refusal],
    ]);
    assert.deepEqual(
      causes.map(({ title }) => title),
      ["containerd stopped answering on node-a: its log falls silent"],
    );
  });

  test("a refusal in the pod's own log leads to what befell the pod at that address", async () => {
    const server = otherPod(1);
    const status = { podIP: "10.244.1.7", startTime: iso(200) };
    const files = {
      "artifacts/pods.json": dump({
        kind: "Pod",
        apiVersion: "v1",
        metadata: server,
        spec: { nodeName: "node-b" },
        status,
      }),
      [`artifacts/node-a/pods/${POD.namespace}_${POD.name}_${POD.uid}/main/0.log`]: `${iso(330)} stderr F ERROR: dial tcp 10.244.1.7:8080: connect: connection refused`,
    };
    const gone: Logged = [325, "node-b", "kubelet", `I "SyncLoop DELETE" source="api" pods=["${refOf(server)}"]`];
    const lines = [...healthy, ...started(200, "node-b", server), ...started(300, "node-a"), gone, exits(331)];
    const [cause] = await causesOf(
      lines,
      `pod "${POD.name}" in namespace "${POD.namespace}" failed with exit code 1`,
      files,
    );
    assert.deepEqual([cause.title, cause.node], ["Pod peer-1 was deleted on node-b", "node-b"]);
  });

  test("a pod that was taken away leads to the routine line that says why", async () => {
    const lines: Logged[] = [
      [340, "cp-1", "kube-scheduler", `I "Frobnicator evicted a pod" pod="${POD_REF}"`],
      [340.2, "node-a", "kubelet", `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`],
    ];
    const [cause] = await causesOf([...healthy, ...started(300, "node-a"), ...lines], 'container "main" is terminated');
    assert.equal(cause.title, "kube-scheduler: Frobnicator evicted a pod");
  });

  test("a deleted pod leads to the controller that deleted it, and blames no node", async () => {
    const [cause] = await causesOf(
      [
        ...healthy,
        ...started(300, "node-a"),
        controller(340, `I "Deleting pod" logger="replicaset-controller" controller="web" pod="${POD_REF}"`),
        [340.1, "node-a", "kubelet", `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`],
      ],
      `pods "${POD.name}" not found`,
    );
    assert.deepEqual([cause.title, cause.node], [`Pod ${POD.name} was deleted by replicaset-controller`, null]);
  });
});

suite("ranking: a state with no error line", () => {
  const STATES: [string, object, RegExp][] = [
    ["a scheduling gate", { spec: { schedulingGates: [{ name: "example.com/quota" }] } }, /gate example.com\/quota/],
    ["a scheduler that does not run", { spec: { schedulerName: "batch" } }, /schedulerName batch/],
    [
      "a finalizer",
      { metadata: { ...metadata, deletionTimestamp: iso(310), finalizers: ["example.com/backup"] } },
      /finalizer example.com\/backup/,
    ],
  ];
  for (const [name, fields, title] of STATES) {
    test(name, async () => {
      const files = { "artifacts/pods.json": dump({ kind: "Pod", apiVersion: "v1", metadata, ...fields }) };
      const [cause] = await causesOf(healthy, undefined, files);
      assert.match(cause.title, title);
      assert.deepEqual([cause.evidence[0].file, cause.node], ["artifacts/pods.json", null]);
    });
  }

  test("a pod with no node asks for no node's logs", async () => {
    const pod = { kind: "Pod", apiVersion: "v1", metadata, spec: { nodeName: null }, status: { phase: "Pending" } };
    const answer = await triage(await scenarioWith({ "artifacts/pods.json": dump(pod) }, healthy));
    assert.deepEqual(answer.missing, ["kube-scheduler.log"]);
  });
});

suite("ranking: clocks", () => {
  test("a node's offset is corrected, and shown", async () => {
    const ahead = ([second, node, ...rest]: Logged): Logged => [second + (node === "node-a" ? 90 : 0), node, ...rest];
    const peers = [1, 2, 3, 4, 5].flatMap((number) => started(number * 40, "node-a", otherPod(number)));
    const [cause] = await causesOf([...healthy, ...peers, ...arrives(), ...refused()].map(ahead));
    assert.match(cause.title, /no quux left/);
    assert.match(cause.evidence[0].why, /58 s before the failure, by a clock that is 1 min 30 s ahead/);
  });
});

suite("a known fault's title keeps the line's own words", () => {
  const kubelet = (text: string) => every(5, 302, 358, "node-a", "kubelet", `${text} pod="${POD_REF}"`);
  const refusal = (why: string): Logged[] => [
    [
      301,
      "cp-1",
      "kube-scheduler",
      `I "Unable to schedule pod; no fit; waiting" pod="${POD_REF}" err="0/3 nodes are available: ${why}."`,
    ],
  ];
  const CASES: [string, Logged[], RegExp][] = [
    [
      "the clause that the pattern matched",
      [
        ...arrives(),
        ...kubelet(
          'E "Start failed" err="failed to create containerd container: cannot load seccomp profile /var/lib/kubelet/seccomp/shop/strict.json: open /var/lib/kubelet/seccomp/shop/strict.json: no such file or directory"',
        ),
      ],
      /^A security profile .*: cannot load seccomp profile/,
    ],
    [
      "one of the scheduler's refusals",
      refusal("2 Too many pods, 1 node(s) didn't match Pod's node affinity/selector"),
      /: 2 Too many pods$/,
    ],
    [
      "a refusal that no signature knows, before the pod's own selector",
      refusal("2 node(s) didn't match Pod's node affinity/selector, 1 node(s) had no frobnicator"),
      /^No node fits the pod: 1 had no frobnicator, 2 didn't match Pod's node affinity\/selector$/,
    ],
    [
      "the resource that a node is short of",
      [
        ...arrives(),
        ...every(5, 302, 358, "node-a", "kubelet", 'I "Eviction manager: attempting to reclaim" resourceName="quux"'),
      ],
      /threshold for quux/,
    ],
    [
      "a cordon beside another node's taint",
      refusal("2 node(s) had untolerated taint(s), 1 node(s) were unschedulable"),
      /cordoned/,
    ],
  ];
  for (const [name, lines, title] of CASES) {
    test(name, async () => assert.match((await causesOf([...healthy, ...lines]))[0].title, title));
  }
});
