import assert from "node:assert/strict";
import { findCauses } from "../../../src/analysis/causes/causes";
import { triage } from "../../../src/analysis/triage";
import { indexFixture } from "../../support/run";
import {
  arrives,
  bound,
  chatter,
  CONTAINER,
  every,
  kubelet,
  type Logged,
  otherPod,
  PENDING,
  POD,
  POD_REF,
  received,
  request,
  SANDBOX,
  sandboxRequest,
  scenario,
  started,
} from "../../support/scenario";

interface Expected {
  title: RegExp;
  root: RegExp;
  confidence: string;
  node?: string | null;
  /** The number of causes, one by default. */
  count?: number;
}

async function check(lines: Logged[], expected: Expected, message?: string) {
  const { causes } = await triage(await scenario(lines, message));
  const [cause] = causes;
  assert.match(cause?.title ?? "no cause", expected.title);
  assert.match(`${cause.evidence[0].file} ${cause.evidence[0].text}`, expected.root);
  assert.deepEqual(
    [cause.confidence, cause.node, causes.length],
    [expected.confidence, expected.node === undefined ? "node-a" : expected.node, expected.count ?? 1],
  );
  assert.ok(cause.title.length <= 100 && cause.evidence.length <= 6);
  assert.equal(cause.evidence.at(-1)?.file, "build-log.txt");
  return cause;
}

async function checkNoCause(lines: Logged[], message?: string) {
  const answer = await triage(await scenario(lines, message));
  assert.deepEqual(
    answer.causes.map(({ title }) => title),
    [],
  );
  return answer;
}

const healthy = [
  ...chatter("node-a", "kubelet"),
  ...chatter("node-b", "kubelet"),
  ...chatter("cp-1", "kube-apiserver"),
];
const others = [...chatter("node-b", "kubelet"), ...chatter("cp-1", "kube-apiserver")];
const heartbeatLost = every(
  5,
  340,
  400,
  "cp-1",
  "kube-controller-manager",
  `I "Node hasn't been updated" node="node-a" duration="40s"`,
);
const leaseFails = (node: string, from = 305) =>
  every(
    7,
    from,
    380,
    node,
    "kubelet",
    `E "Failed to update lease" err="Put \\"https://10.0.0.2:6443/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/${node}?timeout=10s\\": context deadline exceeded"`,
  );
const runtimeHangs = every(
  5,
  315,
  400,
  "node-a",
  "kubelet",
  'E "ListPodSandbox with filter from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"',
);
const pullFails = (second: number, pod = POD_REF) =>
  kubelet(
    second,
    `E "Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"main\\" with ErrImagePull: \\"rpc error: code = NotFound desc = failed to pull and unpack image \\\\\\"example.com/web:v9\\\\\\": example.com/web:v9: not found\\"" pod="${pod}"`,
  );
const FAILED_POD = `Expected pod "${POD.name}" to be "Succeeded", but it has phase "Failed"`;

suite("causes: absences", () => {
  test("the first sandbox request, still hanging, is the root and not its retries", async () => {
    const name = `${POD.name}_${POD.namespace}_${POD.uid}_0`;
    const cause = await check(
      [
        ...healthy,
        ...arrives,
        sandboxRequest(301, "node-a"),
        kubelet(
          331,
          `E "Failed to create sandbox for pod" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded" pod="${POD_REF}"`,
        ),
        sandboxRequest(343, "node-a"),
        sandboxRequest(
          343.1,
          "node-a",
          ` failed, error: failed to reserve sandbox name "${name}": name "${name}" is reserved for "${SANDBOX}"`,
        ),
      ],
      { title: /RunPodSandbox hung on node-a/, root: /containerd.log .*10:05:01/, confidence: "high" },
    );
    assert.deepEqual(
      cause.evidence.slice(1, 3).map(({ signature }) => signature),
      ["sandbox-deadline", "sandbox-name-reserved"],
    );
    assert.equal(cause.pod, POD_REF);
  });

  test("a kubelet whose log ends before its heartbeats stop has died", () =>
    check([...others, ...chatter("node-a", "kubelet", 0, 298), bound(300, "node-a"), ...heartbeatLost], {
      title: /kubelet stopped on node-a/,
      root: /kubelet.log .*10:04:58/,
      confidence: "high",
    }));

  test("a frozen kubelet is not blamed on the runtime that it left idle", () =>
    check(
      [
        ...others,
        ...chatter("node-a", "kubelet", 0, 298),
        ...chatter("node-a", "kubelet", 370),
        ...heartbeatLost,
        ...chatter("node-a", "containerd", 0, 296),
        ...chatter("node-a", "containerd", 372),
        bound(300, "node-a"),
        received(371, "node-a"),
        kubelet(370.5, 'E "Skipping pod synchronization" err="container runtime is down"'),
      ],
      { title: /kubelet stopped on node-a: its log is silent for 1 min 12 s/, root: /kubelet.log/, confidence: "high" },
    ));

  test("a runtime that falls silent while kubelet's calls time out has hung", () =>
    check([...healthy, ...arrives, ...chatter("node-a", "containerd", 0, 290), ...runtimeHangs], {
      title: /containerd stopped answering on node-a/,
      root: /containerd.log .*10:04:50/,
      confidence: "high",
    }));

  test("a runtime that is merely idle is no cause", () => checkNoCause([...healthy, ...started(300, "node-a")]));

  test("logs that were all collected before the test are missing, not silent", async () => {
    const { missing } = await checkNoCause([
      ...chatter("node-a", "kubelet", 0, 250),
      ...chatter("cp-1", "kube-apiserver", 0, 250),
      ...started(200, "node-a"),
    ]);
    assert.deepEqual(missing, ["node-a's kubelet.log after 10:04:10, where it ends"]);
  });

  test("a scheduler that falls silent explains a pod that is never placed", () =>
    check([...healthy, bound(20, "node-b", "other-1/pod-1"), bound(280, "node-b", "other-1/pod-2")], {
      title: /kube-scheduler stopped on cp-1/,
      root: /pod-2/,
      confidence: "medium",
      node: "cp-1",
    }));

  test("a step far slower than its peers' is shown, without a claim to know why", async () => {
    const peer = { name: "peer-1", namespace: "other-1", uid: "1f8e2a54-1111-4222-8333-944455556666" };
    const cause = await check(
      [
        ...healthy,
        ...arrives,
        sandboxRequest(200, "node-a", "", peer),
        sandboxRequest(201, "node-a", ` returns sandbox id "${"ab".repeat(32)}"`, peer),
        sandboxRequest(301, "node-a"),
        sandboxRequest(358, "node-a", ` returns sandbox id "${SANDBOX}"`),
      ],
      { title: /sandbox took 57 s on node-a/, root: /containerd.log .*10:05:01/, confidence: "medium" },
    );
    assert.match(cause.evidence[0].why, /1 other typically took 1 s/);
  });
});

suite("causes: one node or all", () => {
  test("one node that loses the API server is cut off", () =>
    check([...healthy, bound(300, "node-a"), ...leaseFails("node-a"), ...heartbeatLost], {
      title: /kubelet on node-a cannot reach the API server/,
      root: /Failed to update lease/,
      confidence: "high",
    }));

  test("when every node loses it, the silent API server is the root", () =>
    check(
      [
        ...chatter("node-a", "kubelet"),
        ...chatter("node-b", "kubelet"),
        ...chatter("cp-1", "kube-apiserver", 0, 302),
        ...started(300, "node-a"),
        ...leaseFails("node-a"),
        ...leaseFails("node-b"),
      ],
      {
        title: /kube-apiserver stopped on cp-1/,
        root: /kube-apiserver.log .*10:05:02/,
        confidence: "high",
        node: "cp-1",
      },
    ));

  test("without the API server's log, no single node is blamed", () =>
    check(
      [
        ...chatter("node-a", "kubelet"),
        ...chatter("node-b", "kubelet"),
        ...started(300, "node-a"),
        ...leaseFails("node-a"),
        ...leaseFails("node-b"),
      ],
      {
        title: /several nodes lost it at once/,
        root: /Failed to update lease/,
        confidence: "medium",
      },
    ));

  test("a node that the message lists in its own words is the failure's node", () =>
    check(
      [...others, ...chatter("node-a", "kubelet", 0, 298), ...heartbeatLost],
      { title: /kubelet stopped on node-a/, root: /kubelet.log/, confidence: "high" },
      'All nodes should be ready after test, Not ready nodes: ", node-a"',
    ));

  test("throttling is shown with the client that sent the most", async () => {
    const flood = Array.from({ length: 60 }, (_, i) => request(330 + i / 4, "GET", "/api/v1/secrets", "hot-loop"));
    const cause = await check(
      [...healthy, ...flood, request(350, "GET", "/api/v1/pods", "e2e.test", 429)],
      { title: /429/, root: /resp=429/, confidence: "medium", node: "cp-1" },
      "the server has received too many requests and has asked us to try again later (get pods)",
    );
    assert.equal(cause.evidence[1].why, "hot-loop sent 60 of the 61 requests logged just before");
  });

  test("another node's fault is no cause for a pod that ran elsewhere", () =>
    checkNoCause([...healthy, ...started(300, "node-b"), ...runtimeHangs]));
});

suite("causes: identity", () => {
  test("the kernel's kill is tied to the pod by its container id", () =>
    check(
      [
        ...healthy,
        ...started(300, "node-a"),
        [350, "node-a", "kern", "I dd invoked oom-killer: gfp_mask=0xcc0(GFP_KERNEL), order=0, oom_score_adj=999"],
        [
          350,
          "node-a",
          "kern",
          `I oom-kill:constraint=CONSTRAINT_MEMCG,nodemask=(null),cpuset=${CONTAINER},task=dd,pid=77,uid=0`,
        ],
        [
          350,
          "node-a",
          "kern",
          "I Memory cgroup out of memory: Killed process 77 (dd) total-vm:100572kB, anon-rss:32000kB",
        ],
        [350.1, "node-a", "containerd", `I TaskOOM event &TaskOOM{ContainerID:${CONTAINER},}`],
      ],
      { title: /OOM|memory/, root: /kern.log .*Killed process 77/, confidence: "high" },
      FAILED_POD,
    ));

  test("the request that deleted a ConfigMap is the root of the mount that misses it", async () => {
    const cause = await check(
      [
        ...healthy,
        ...arrives,
        request(299, "DELETE", `/api/v1/namespaces/${POD.namespace}/configmaps/settings`, "e2e.test"),
        ...every(
          8,
          301,
          359,
          "node-a",
          "kubelet",
          `E "MountVolume.SetUp failed" err="configmap \\"settings\\" not found" pod="${POD_REF}"`,
        ),
      ],
      { title: /ConfigMap settings was deleted by e2e.test/, root: /DELETE/, confidence: "high" },
    );
    assert.equal(cause.owner, "test");
  });

  test("a deleted namespace explains a pod that was ended", () =>
    check(
      [...healthy, ...started(300, "node-a"), request(350, "DELETE", `/api/v1/namespaces/${POD.namespace}`, "kubectl")],
      { title: /Namespace pods-4242 was deleted by kubectl/, root: /DELETE/, confidence: "high", node: null },
      FAILED_POD,
    ));

  test("an error that no signature knows surfaces by the pod's name, at low confidence", () =>
    check([...healthy, ...arrives, kubelet(305, `E "Frobnicator refused" err="no quux left" pod="${POD_REF}"`)], {
      title: /^kubelet on node-a: Frobnicator refused: no quux left/,
      root: /Frobnicator/,
      confidence: "low",
    }));
});

suite("causes: noise stays out", () => {
  const cniNotReady =
    'E "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:cni plugin not initialized"';

  test("another pod's fault", () =>
    checkNoCause([
      ...healthy,
      ...started(300, "node-a"),
      bound(301, "node-a", "other-1/bad-1"),
      pullFails(305, "other-1/bad-1"),
    ]));

  test("a fault that begins after the failure", () =>
    checkNoCause([...healthy, ...started(300, "node-a"), pullFails(380)]));

  test("a fault that the pod got over at once", () =>
    checkNoCause([...healthy, pullFails(300.2), ...started(300, "node-a")]));

  test("an unknown error that pods which ran log too", () =>
    checkNoCause([
      ...healthy,
      ...arrives,
      ...[1, 2].flatMap((number) => started(290, "node-a", otherPod(number))),
      ...[POD, otherPod(1), otherPod(2)].map(({ namespace, name }) =>
        kubelet(305, `E "Frobnicator refused" pod="${namespace}/${name}"`),
      ),
    ]));

  test("start-up noise that stops", () =>
    checkNoCause([...healthy, ...started(300, "node-a"), ...every(5, 1, 20, "node-a", "kubelet", cniNotReady)]));

  test("but not start-up noise that lasts", () =>
    check([...healthy, ...arrives, ...every(5, 1, 400, "node-a", "kubelet", cniNotReady)], {
      title: /network|CNI/i,
      root: /10:00:01/,
      confidence: "medium",
    }));

  test("what a passing run has too ranks low", async () => {
    const index = await scenario([...healthy, ...arrives, kubelet(305, `E "Frobnicator refused" pod="${POD_REF}"`)]);
    assert.deepEqual([(await triage(index)).causes.length, (await findCauses(index, () => true)).length], [1, 0]);
  });

  test("a passing run has no causes, whatever its logs hold", async () => {
    const index = await indexFixture(`
      //- finished.json
      {"timestamp": 1772618820, "passed": true, "result": "SUCCESS"}
      //- artifacts/node-a/kubelet.log
      E0304 10:05:00.000000      12 kubelet.go:1] "Skipping pod synchronization" err="container runtime is down"`);
    const { causes, missing } = await triage(index);
    assert.deepEqual([causes, missing], [[], []]);
  });
});

suite("causes: what is missing", () => {
  test("names the logs of the pod's node", async () => {
    const { missing } = await checkNoCause([...others, bound(300, "node-a")]);
    assert.deepEqual(missing, ["node-a's kubelet.log", "node-a's containerd.log or crio.log"]);
  });

  test("takes docker.log for the runtime's log", async () => {
    const docker = every(60, 0, 420, "node-a", "docker", "I Routine work done");
    const { missing } = await checkNoCause([...others, ...docker, bound(300, "node-a")]);
    assert.deepEqual(missing, ["node-a's kubelet.log"]);
  });

  test("names what a fetch left out on that node first", async () => {
    const absentFiles = [
      { path: "artifacts/node-z/kubelet.log", size: 2048 },
      { path: "artifacts/node-a/kubelet.log", size: 1024 },
    ];
    const { missing } = await triage(await scenario([...others, bound(300, "node-a")]), { absentFiles });
    assert.equal(missing[0], "artifacts/node-a/kubelet.log (1 KiB, not downloaded)");
    assert.ok(!missing.includes("node-a's kubelet.log"));
  });
});

suite("causes: many failures", () => {
  test("tests that fail on one dead node are one cause, however many they are", async () => {
    const pods = Array.from({ length: 120 }, (_, i) => `web-${i}`);
    const lines = [
      ...others,
      ...chatter("node-a", "kubelet", 0, 298),
      ...heartbeatLost,
      ...pods.map((pod) => bound(300, "node-a", `${POD.namespace}/${pod}`)),
    ];
    const { causes, failures } = await triage(
      await scenario(lines, ...pods.map((pod) => PENDING.replace(POD.name, pod))),
    );
    assert.deepEqual([failures.length, causes.map(({ explains }) => explains.length)], [120, [120]]);
  });
});
