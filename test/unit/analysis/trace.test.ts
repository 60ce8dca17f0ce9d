import assert from "node:assert/strict";
import { idAt, type Position } from "../../../src/analysis/trace/idAt";
import { definition, references } from "../../../src/analysis/trace/references";
import { trace } from "../../../src/analysis/trace/trace";
import type { RunIndex } from "../../../src/indexing/runIndex";
import { noPause } from "../../support/pause";
import { indexFixture } from "../../support/run";

const [OLD, NEW, OTHER, FOREIGN, MIRROR] = ["1", "2", "3", "4", "5"].map(
  (digit) => `${digit}abcdef0-0000-4000-8000-00000000000${digit}`,
) as [string, string, string, string, string];
const [SANDBOX, CONTAINER, OTHER_SANDBOX] = ["a", "b", "c"].map((digit) => `${digit}1`.repeat(32)) as [
  string,
  string,
  string,
];

const klog = (clock: string, message: string, level = "I"): string =>
  `${level}0301 10:${clock}.000000 9 x.go:1] ${message}`;
const runtime = (clock: string, message: string): string =>
  `time="2026-03-01T10:${clock}Z" level=info msg="${message}"`;
const sandbox = (clock: string, pod: string, uid: string, id: string): string => {
  const [namespace, name] = pod.split("/");
  const metadata = `&PodSandboxMetadata{Name:${name},Uid:${uid},Namespace:${namespace},Attempt:0,}`;
  return runtime(clock, `RunPodSandbox for ${metadata} returns sandbox id \\"${id}\\"`);
};
const podJson = (name: string, uid: string, clock: string): string =>
  JSON.stringify({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, namespace: "shop", uid, creationTimestamp: `2026-03-01T10:${clock}Z` },
    spec: { nodeName: "node-a", containers: [] },
    status: { podIP: "10.1.0.7" },
  });

const RUN = `
//- started.json
{"timestamp": 1772359200}
//- build-log.txt
waiting for pod shop/web-1
//- node-a/containerd.log
${sandbox("00:01", "shop/web-1", OLD, SANDBOX)}
${runtime("00:02", `CreateContainer within sandbox \\"${SANDBOX}\\" for &ContainerMetadata{Name:app,Attempt:0,} returns container id \\"${CONTAINER}\\"`)}
${runtime("00:20", `shim disconnected ${CONTAINER.slice(0, 12)}`)}
${sandbox("01:00", "shop/web-10", OTHER, OTHER_SANDBOX)}
${sandbox("02:00", "bank/web-1", FOREIGN, "d1".repeat(32))}
${sandbox("05:00", "shop/web-1", NEW, "e1".repeat(32))}
//- node-a/kubelet.log
${klog("00:05", `"Volume is ready" volume="data-web-1"`)}
${klog("00:06", `"HTTP-Probe" host="10.1.0.7" port="80"`)}
${klog("00:10", `"Removed cgroup" path="/kubepods.slice/kubepods-pod${OLD.replaceAll("-", "_")}.slice"`)}
${klog("00:11", `"Deleting a mirror pod" pod="shop/web-1" podUID="${OLD}" other="(UID: \\"${MIRROR}\\")"`)}
${klog("00:12", `"Forgot its resources" podUID="${MIRROR}"`)}
${klog("01:05", `"HTTP-Probe" host="10.1.0.7" port="80"`)}
${klog("01:06", `"Probe failed" pod="shop/web-10"`)}
${klog("02:01", `"Probe failed" pod="bank/web-1"`)}
${klog("05:01", `"Probe failed" pod="shop/web-1"`, "E")}
${klog("05:02", `Couldn't get configMap shop/settings: not found`, "E")}
${klog("05:03", `Couldn't get configMap bank/settings: not found`, "E")}
${klog("05:04", `"Successfully registered node" node="node-a"`)}
${klog("05:05", `"Cannot reach a peer" node="node-a2"`)}
//- pods.json
{"kind": "List", "apiVersion": "v1", "items": [
${podJson("web-1", OLD, "00:00")},
${podJson("web-10", OTHER, "00:59")}]}
`;

suite("trace", () => {
  let index: RunIndex;
  suiteSetup(async () => (index = await indexFixture(RUN)));

  /** Each entry as its file's stem, its line and the first digit of its UID. */
  async function check(what: string, expected: string, limit?: number): Promise<void> {
    const { entries } = await trace(index, { what, limit }, noPause);
    const shown = entries.map(
      ({ file, line, uid }) => `${/([\w-]+)\.\w+$/.exec(file)?.[1]}:${line}${uid ? `#${uid[0]}` : ""}`,
    );
    assert.equal(shown.join(" "), expected);
  }

  const ofOldPod =
    "pods:2#1 containerd:1#1 containerd:2#1 kubelet:2#1 kubelet:3#1 kubelet:4#1 kubelet:5#1 containerd:3#1";

  test("a UID traces one pod under all of its ids, with untimed lines last", () =>
    check(OLD, `${ofOldPod} build-log:1`));

  test("so does a cgroup's UID, the start of a sandbox's id or a container's URL", async () => {
    for (const id of [OLD.replaceAll("-", "_"), SANDBOX.slice(0, 10), `containerd://${CONTAINER}`])
      await check(id, `${ofOldPod} build-log:1`);
  });

  test("a name traces each pod that held it, and no longer name or other namespace", () =>
    check("shop/web-1", `${ofOldPod} containerd:6#2 kubelet:9#2 build-log:1`));

  test("a bare name traces it in every namespace", () =>
    check("web-1", `${ofOldPod} containerd:5#4 kubelet:8#4 containerd:6#2 kubelet:9#2 build-log:1`));

  test("a reused address never joins two pods", async () => {
    await check("web-10", "pods:3#3 containerd:4#3 kubelet:6#3 kubelet:7#3");
    const { entries } = await trace(index, { what: "10.1.0.7" }, noPause);
    assert.deepEqual(
      entries.filter(({ file }) => file.endsWith(".log")).map(({ uid }) => uid),
      [OLD, OTHER],
    );
  });

  test("an object is traced in its own namespace", async () => {
    await check("configmaps/shop/settings", "kubelet:10");
    await check("settings", "kubelet:10 kubelet:11");
  });

  test("a node's trace is what is said of it, not all that it wrote", async () => {
    const { entries } = await trace(index, { what: "node-a" }, noPause);
    assert.deepEqual(
      entries.filter(({ file }) => file.endsWith(".log")).map(({ line }) => line),
      [12],
    );
  });

  test("a node that no message names is still known", async () => {
    const quiet = await indexFixture(`//- node-q/kubelet.log\n${klog("00:01", "hello")}`);
    assert.deepEqual((await trace(quiet, { what: "node-q" }, noPause)).entries, []);
  });

  test("a cut keeps errors, and says so", async () => {
    await check("shop/web-1", "pods:2#1 kubelet:9#2", 2);
    assert.match(
      (await trace(index, { what: "shop/web-1", limit: 2 }, noPause)).notes[0] ?? "",
      /Showing 2 of \d+ entries/,
    );
  });

  test("an unknown name offers the nearest", () =>
    assert.rejects(trace(index, { what: "shop/wbe-10" }, noPause), /Nearest: shop\/web-10/));

  function at(file: string, line: number, word: string): Position {
    const text = index.lines(file, line, line)[0] ?? "";
    return { file, line, text, column: text.indexOf(word) + 2 };
  }

  test("a bare id says whose it is", () => {
    assert.equal(
      idAt(index, at("node-a/containerd.log", 3, "b1b1"))?.owner,
      `Container of pod shop/web-1 on node-a (UID ${OLD})`,
    );
    assert.equal(idAt(index, at("node-a/kubelet.log", 3, "1abcdef0"))?.owner, "UID of pod shop/web-1 on node-a");
    assert.match(idAt(index, at("node-a/kubelet.log", 6, "10.1.0.7"))?.owner ?? "", /^Address of pod shop\/web-10/);
    assert.equal(idAt(index, at("node-a/kubelet.log", 7, "Probe")), null);
  });

  test("the definition of an id is where it was made, and of a reused name where its holder began", async () => {
    const lineOf = async (position: Position) => (await definition(index, position, noPause))?.line;
    assert.equal(await lineOf(at("node-a/containerd.log", 3, "b1b1")), 2);
    assert.equal(await lineOf(at("node-a/kubelet.log", 9, "web-1")), 6);
  });

  test("references are the lines that spell that very id", async () => {
    const found = await references(index, at("node-a/containerd.log", 2, "b1b1"), noPause);
    assert.deepEqual(
      found.map(({ text, fromColumn, toColumn }) => text.slice(fromColumn, toColumn)),
      [CONTAINER, CONTAINER.slice(0, 12)],
    );
  });
});
