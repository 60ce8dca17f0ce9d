import assert from "node:assert/strict";
import type { Identity } from "../../../src/model/identity";
import { indexFixture } from "../../support/run";
import { at, cri, journal, klog, logrus, runOf } from "./support";

const OLD = "11111111-aaaa-4bbb-8ccc-000000000001";
const NEW = "22222222-aaaa-4bbb-8ccc-000000000002";
const STATIC = "0123456789abcdef0123456789abcdef";
const SANDBOX = "a1".repeat(32);
const CONTAINER = "c3".repeat(32);

function sandboxLine(second: number, name: string, uid: string, id: string): string {
  const metadata = `&PodSandboxMetadata{Name:${name},Uid:${uid},Namespace:shop,Attempt:0,}`;
  return logrus(second, `RunPodSandbox for ${metadata} returns sandbox id "${id}"`);
}

function podList(...pods: { name: string; uid: string; second: number; ip?: string }[]): string[] {
  const items = pods.map(({ name, uid, second, ip }) => ({
    kind: "Pod",
    metadata: { name, uid, namespace: "shop", creationTimestamp: new Date(at(second)).toISOString() },
    spec: { nodeName: "node-a", containers: [] },
    status: { podIP: ip },
  }));
  return JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 2).split("\n");
}

async function identityOf(files: Record<string, string[]>): Promise<Identity> {
  return (await indexFixture(runOf(files))).identity;
}

suite("identity of pods", () => {
  test("follows a container id to its pod, on the node of the log that tied them", async () => {
    const identity = await identityOf({
      "artifacts/node-a/containerd.log": [
        sandboxLine(1, "web", OLD, SANDBOX),
        logrus(
          2,
          `CreateContainer within sandbox "${SANDBOX}" for &ContainerMetadata{Name:app,Attempt:0,} returns container id "${CONTAINER}"`,
        ),
      ],
    });
    const [pod] = identity.podsOf({ kind: "container", value: CONTAINER });
    assert.deepEqual([pod?.name, pod?.uids, pod?.node, pod?.sandboxes], ["web", [OLD], "node-a", [SANDBOX]]);
    assert.equal(identity.podsOn("node-a")[0], pod);
  });

  test("keeps two holders of one name apart, and picks one by time", async () => {
    const identity = await identityOf({
      "artifacts/node-a/containerd.log": [sandboxLine(1, "web", OLD, SANDBOX), sandboxLine(60, "web", NEW, CONTAINER)],
    });
    const uidsAt = (time: number | null): string[] =>
      identity.podsOf({ kind: "pod", value: "shop/web" }, time).flatMap(({ uids }) => uids);
    assert.deepEqual([uidsAt(null), uidsAt(at(30)), uidsAt(at(90))], [[OLD, NEW], [OLD], [NEW]]);
  });

  test("gives a pod the node that the scheduler chose, not the scheduler's own", async () => {
    const identity = await identityOf({
      "artifacts/master/kube-scheduler.log": [klog(1, '"Successfully bound pod to node" pod="shop/web" node="node-b"')],
    });
    assert.deepEqual(
      identity.pods().map(({ node }) => node),
      ["node-b"],
    );
  });

  test("joins a static pod and its mirror", async () => {
    const identity = await identityOf({
      "artifacts/node-a/containerd.log": [sandboxLine(5, "agent-node-a", STATIC, SANDBOX)],
      "artifacts/pods.json": podList({ name: "agent-node-a", uid: OLD, second: 1 }),
    });
    assert.deepEqual(
      identity.pods().map(({ uids }) => uids),
      [[STATIC, OLD]],
    );
  });

  test("never joins two pods by a reused address", async () => {
    const identity = await identityOf({
      "artifacts/pods.json": podList(
        { name: "web", uid: OLD, second: 10, ip: "10.244.1.5" },
        { name: "db", uid: NEW, second: 100, ip: "10.244.1.5" },
      ),
    });
    const namesAt = (second: number): unknown[] =>
      identity.podsOf({ kind: "address", value: "10.244.1.5:80" }, at(second)).map(({ name }) => name);
    assert.deepEqual([namesAt(0), namesAt(50), namesAt(150)], [[], ["web"], ["db"]]);
  });

  test("ties a container's log to its pod, and to that pod's node", async () => {
    const log = "artifacts/pods/shop_web_app.log";
    const index = await indexFixture(
      runOf({
        [log]: [cri(20, klog(20, "Widget jammed", "E"))],
        "artifacts/pods.json": podList({ name: "web", uid: OLD, second: 10 }),
      }),
    );
    const pod = { kind: "pod", value: "shop/web" };
    assert.equal(index.file(log)?.node, "node-a");
    assert.deepEqual(index.entryAt(log, 1)?.about, [pod]);
    assert.deepEqual(
      (await index.readEpisodes({ nodes: ["node-a"] })).find(({ first }) => first.file === log)?.entities,
      [pod],
    );
  });
});

suite("identity of nodes", () => {
  test("calls a node by its own name when its folder has another", async () => {
    const index = await indexFixture(
      runOf({
        "artifacts/10.0.0.7/kubelet.log": [
          journal(1, "ip-10-0-0-7 kubelet[9]", klog(1, '"Attempting to register node" node="i-0abc"')),
          journal(2, "ip-10-0-0-7 kubelet[9]", klog(2, '"Using node IP" IP="10.0.0.8"')),
        ],
      }),
    );
    const names = ["10.0.0.7", "ip-10-0-0-7", "10.0.0.8:10250"].map((name) => index.identity.node(name)?.name);
    assert.deepEqual(names, ["i-0abc", "i-0abc", "i-0abc"]);
    assert.equal(index.entryAt("artifacts/10.0.0.7/kubelet.log", 1)?.node, "i-0abc");
  });

  test("keeps apart machines that share a host name", async () => {
    const line = [journal(1, "ubuntu kubelet[9]", klog(1, "Started"))];
    const identity = await identityOf({ "artifacts/node-a/kubelet.log": line, "artifacts/node-b/kubelet.log": line });
    assert.deepEqual(
      identity.nodes().map(({ name }) => name),
      ["node-a", "node-b"],
    );
    assert.equal(identity.node("ubuntu"), undefined);
  });

  test("learns addresses and roles from a table in the build log", async () => {
    const identity = await identityOf({
      "build-log.txt": [
        "NAME     STATUS   ROLES           AGE   VERSION   INTERNAL-IP   EXTERNAL-IP   OS-IMAGE",
        "cp       Ready    control-plane   9m    v1.34.0   10.0.0.2      <none>        Debian",
        "node-a   Ready    <none>          8m    v1.34.0   10.0.0.3      203.0.113.9   Debian",
      ],
    });
    assert.equal(identity.node("203.0.113.9")?.name, "node-a");
    assert.deepEqual(
      identity.nodes().map(({ controlPlane }) => controlPlane),
      [true, false],
    );
  });

  test("takes a host with an API server for a control-plane node", async () => {
    const identity = await identityOf({ "artifacts/node-a/kube-apiserver.log": [klog(1, "Serving")] });
    assert.equal(identity.node("node-a")?.controlPlane, true);
  });
});
