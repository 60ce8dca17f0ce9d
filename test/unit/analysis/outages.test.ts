import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  causesOf,
  chatter,
  controller,
  every,
  healthyCluster,
  POD,
  POD_REF,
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
