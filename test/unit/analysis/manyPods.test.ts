import assert from "node:assert/strict";
import { range } from "es-toolkit";
import { triage } from "../../../src/analysis/triage";
import {
  bound,
  chatter,
  healthyCluster,
  otherPod,
  POD,
  received,
  sandboxRequest,
  scenario,
  started,
} from "../../support/scenario";

const SHORT = `Timed out after 60.001s.\n  Deployment in namespace "${POD.namespace}" lacks a ready replica`;
const replica = (number: number) => ({ ...otherPod(number), namespace: POD.namespace });
const running = (count: number) => [
  ...healthyCluster,
  ...started(300, "node-a"),
  ...range(2, count + 2).flatMap((number) => started(302 + number / 10, "node-a", replica(number))),
];
const stuck = [
  bound(301, "node-a", `${POD.namespace}/peer-1`),
  received(301.1, "node-a", `${POD.namespace}/peer-1`),
  sandboxRequest(301.5, "node-a", "", replica(1)),
];

suite("a test with many pods", () => {
  for (const count of [3, 10, 60]) {
    test(`is explained by the one that hangs, though ${count} later ones ran`, async () => {
      const { causes } = await triage(await scenario([...running(count), ...stuck], SHORT));
      assert.deepEqual([causes[0]?.signature, causes[0]?.pod], ["request-never-returned", `${POD.namespace}/peer-1`]);
    });
  }

  test("is told which of them were left out, if it has no sure cause", async () => {
    const notesWith = async (count: number) => (await triage(await scenario(running(count), SHORT))).notes.join("\n");
    assert.doesNotMatch(await notesWith(5), /pods/);
    assert.match(await notesWith(10), /6 were checked for stalls and removals/);
    assert.doesNotMatch(await notesWith(10), /40/);
    assert.match(await notesWith(60), /at most 40 were read/);
  });
});

suite("a failure with no node and no sure cause", () => {
  const notesOf = async (lines: typeof healthyCluster) => (await triage(await scenario(lines, SHORT))).notes.join("\n");

  test("is told that the workers' logs were read in part", async () => {
    assert.match(await notesOf([...healthyCluster, ...chatter("node-b", "kubelet")]), /rare or new/);
  });

  test("is not, where the run has no worker's log", async () => {
    assert.doesNotMatch(await notesOf(chatter("cp-1", "kube-apiserver")), /rare or new/);
  });
});
