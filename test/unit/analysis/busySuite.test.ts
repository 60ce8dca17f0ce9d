// One fault amid a suite whose tests break things on purpose, and which its timeout ends.
import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  arrives,
  causesOf,
  chatter,
  every,
  healthyCluster,
  kubelet,
  type Logged,
  otherPod,
  PENDING,
  POD,
  POD_REF,
  podLog,
  rewritten,
  sandboxRequest,
  scenario,
  started,
} from "../../support/scenario";

const running = [...healthyCluster, ...started(301, "node-a")];
const inNamespace = `in namespace "${POD.namespace}"`;

suite("a runtime that is silent while kubelet's housekeeping stands still", () => {
  const frozen: Logged[] = [
    ...healthyCluster.filter(([, , component]) => component !== "kubelet"),
    ...arrives,
    ...every(5, 200, 300, "node-a", "containerd", "I Routine work done"),
    sandboxRequest(300.5, "node-a"),
    [371, "node-a", "containerd", "I Routine work done"],
    kubelet(
      371,
      'E "Housekeeping took longer than expected" err="housekeeping took too long" expected="1s" actual="1m10.748s"',
    ),
  ];

  test("is what held kubelet up, if that wrote on", async () => {
    const [cause] = await causesOf([...frozen, ...chatter("node-a", "kubelet")]);
    assert.match(cause.title, /^containerd stopped answering on node-a/);
  });

  test("had nothing to do, if kubelet was silent too", async () => {
    const [cause] = await causesOf([
      ...frozen,
      ...chatter("node-a", "kubelet", 0, 300),
      ...chatter("node-a", "kubelet", 371),
    ]);
    assert.match(cause.title, /^kubelet/);
  });
});

suite("a test that waits for its pod to go", () => {
  const missing = `E Couldn't get secret ${POD.namespace}/certs: secret "certs" not found pod="${POD_REF}"`;
  const lines = [
    ...healthyCluster,
    ...arrives,
    ...every(8, 301, 359, "node-a", "kubelet", missing),
    kubelet(320, `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`),
  ];

  for (const words of [
    `pod "${POD.name}" was not deleted`,
    `error while waiting for pods gone ${POD.name}`,
    `pod "${POD.name}" is not removed from the system within 1m0s`,
  ])
    test(`is not failed by what kept that from starting: ${words}`, async () => {
      const causes = await causesOf(lines, `${words} ${inNamespace}: timed out waiting for the condition`);
      assert.deepEqual(
        causes.filter(({ confidence }) => confidence !== "low"),
        [],
      );
    });
});

suite("etcd's stall, which ended two minutes before", () => {
  const stall =
    'W "retrying of unary invoker failed" error="rpc error: code = DeadlineExceeded desc = context deadline exceeded"';
  const call = `E "Post-timeout activity" method="GET" path="/api/v1/namespaces/${POD.namespace}/pods/${POD.name}"`;

  for (const second of [330, 359.9])
    test(`is not why a request fails at ${second} s`, async () => {
      const lines: Logged[] = [
        ...running,
        ...every(2, 170, 200, "cp-1", "kube-apiserver", stall),
        [second, "cp-1", "kube-apiserver", call],
      ];
      assert.deepEqual(
        (await causesOf(lines)).filter(({ signature }) => signature === "etcd-client-timeout"),
        [],
      );
    });
});

suite("a controller that is forbidden its work", () => {
  const denied = `E "Unhandled Error" err="pods is forbidden: User \\"system:serviceaccount:kube-system:job-controller\\" cannot create resource \\"pods\\" in the namespace \\"${POD.namespace}\\""`;
  const signaturesWith = async (more: Logged[]) =>
    (
      await causesOf(
        [...running, ...every(3, 345, 358, "cp-1", "kube-controller-manager", denied), ...more],
        `waiting ${inNamespace}: timed out`,
      )
    ).map(({ signature }) => signature);

  test("is a cause", async () => assert.deepEqual(await signaturesWith([]), ["rbac-denied"]));

  test("is none just after the API server started again", async () => {
    const start: Logged = [343, "cp-1", "kube-apiserver", "I external host was not specified, using 10.0.0.1"];
    assert.ok(!(await signaturesWith([start])).includes("rbac-denied"));
  });
});

test("a network test that waits is held up by its node's kube-proxy, though another fell silent with it", async () => {
  const syncs = (node: string, until: number) =>
    every(10, 10, until, node, "kube-proxy", 'I "SyncProxyRules complete"');
  const client = started(302, "node-a", { ...otherPod(1), namespace: POD.namespace });
  const index = await scenario(
    [...running, ...client, ...syncs("node-a", 310), ...syncs("node-b", 310), ...syncs("cp-1", 420)],
    `waiting ${inNamespace}: timed out waiting for the condition`,
  );
  const { causes } = await triage(
    await rewritten(index, (text) => text.replaceAll("[sig-node] Pods", "[sig-network] Services")),
  );
  assert.match(causes[0].title, /^kube-proxy stopped on node-a/);
});

test("a name server that hangs is named, by the probes that fail now and not by those of its start", async () => {
  const dns = 'pod="kube-system/coredns-66bc5c9577-lcvbk" containerName="coredns"';
  const probe = (type: string, output: string) =>
    `I "Probe failed" probeType="${type}" ${dns} probeResult="failure" output="${output}"`;
  const lines = [
    ...running,
    ...every(5, 200, 220, "cp-1", "kubelet", probe("Readiness", "HTTP probe failed with statuscode: 503")),
    ...every(10, 302, 342, "cp-1", "kubelet", probe("Liveness", "context deadline exceeded")),
    kubelet(
      342.1,
      `I "Message for Container of pod" ${dns} containerMessage="Container coredns failed liveness probe, will be restarted"`,
      "cp-1",
    ),
  ];
  const log = podLog("cp-1", "kube-system", "coredns-66bc5c9577-lcvbk", "coredns", [[200, "- CoreDNS-1.12.1"]]);
  const message = `Unable to read udp@web from pod ${POD_REF}: the server could not find the requested resource: timed out`;
  const [{ title, confidence }] = await causesOf(lines, message, log);
  assert.match(title, /^coredns: A container fails its liveness probe on cp-1/);
  assert.equal(confidence, "medium");
});

test("a command's complaint is found below an output that is too long to keep", async () => {
  const output = Array.from({ length: 900 }, (_, line) => `  row ${line}`).join("\n");
  const message = `error running kubectl cluster-info dump:\n  Command stdout:\n${output}\n\n  stderr:\n  the quux is not found\n`;
  const { failures } = await scenario(healthyCluster, message);
  assert.match(failures[0].attempts[0].reason, /the quux is not found/);
});

test("a fault goes before the suite's end, though that cut more tests short", async () => {
  const jammed = `E "Error syncing pod, skipping" err="the frobnicator is corrupt" pod="${POD_REF}"`;
  const lines = [...healthyCluster, ...arrives, ...every(10, 305, 355, "node-a", "kubelet", jammed)];
  const index = await scenario(lines, PENDING, "A suite timeout occurred", "A suite timeout occurred");
  const young = (text: string) =>
    text.replace(/(should run [12]\n.*\n).*10:05:00(.*\n.*)60\.000/g, "$1  STEP: Starting @ 03/04/26 10:05:56$24.000");
  const { causes } = await triage(await rewritten(index, young));
  assert.deepEqual(
    causes.map(({ title, explains }) => [/frobnicator|ran out of time/.exec(title)?.[0], explains]),
    [
      ["frobnicator", [0]],
      ["ran out of time", [1, 2]],
    ],
  );
});

test("a kubelet's silence is sure only if it is not brief", async () => {
  const confidenceFrom = async (second: number) => {
    const [cause] = await causesOf([
      ...healthyCluster.filter(([, , component]) => component !== "kubelet"),
      ...arrives,
      ...chatter("node-a", "kubelet", 0, second),
      ...chatter("node-a", "kubelet", 362),
      [349, "cp-1", "kube-controller-manager", `I "Node hasn't been updated" node="node-a" duration="50s"`],
    ]);
    return [cause.signature, cause.confidence];
  };
  assert.deepEqual(await confidenceFrom(302), ["log-fell-silent", "high"]);
  assert.deepEqual(await confidenceFrom(344), ["log-fell-silent", "medium"]);
});
