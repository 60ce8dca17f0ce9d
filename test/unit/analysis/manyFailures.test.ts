import assert from "node:assert/strict";
import { MAX_INVESTIGATED } from "../../../src/analysis/causes/investigate";
import { triage } from "../../../src/analysis/triage";
import { indexFixture } from "../../support/run";
import { chatter, every, healthyCluster, type Logged, otherPod, scenario, started } from "../../support/scenario";

const pending = ({ name, namespace }: ReturnType<typeof otherPod>) =>
  `Timed out after 60.001s.\n  Expected pod "${name}" in namespace "${namespace}" to be Running, but it is Pending`;

test("more failures than are looked into all get the cause that their like have", async () => {
  const refused =
    'Get "https://10.0.0.1:6443/api/v1/namespaces/a/pods": dial tcp 10.0.0.1:6443: connect: connection refused';
  const [first = "", ...more] = Array.from({ length: MAX_INVESTIGATED + 5 }, () => refused);
  const down: Logged[] = [...chatter("node-a", "kubelet"), ...chatter("cp-1", "kube-apiserver", 0, 330)];
  const { causes } = await triage(await scenario(down, first, ...more));
  assert.deepEqual(
    causes.map(({ title, explains }) => [title.replace(/ (?:on|and) .*|:.*/, ""), explains.length]),
    [["kube-apiserver stopped", MAX_INVESTIGATED + 5]],
  );
});

test("one kind of fault in the own pod of each of many tests is one cause", async () => {
  const pods = [1, 2, 3, 4, 5].map((number) => ({ ...otherPod(number), namespace: `probes-${number}` }));
  const lines = pods.flatMap((pod, place): Logged[] => {
    const [node, ref] = [`node-${place}`, `${pod.namespace}/${pod.name}`];
    const error = `E "Error syncing pod, skipping" err="the frobnicator is corrupt" pod="${ref}"`;
    return [...started(300, node, pod).slice(0, 2), ...every(10, 305, 359, node, "kubelet", error)];
  });
  const [first, ...more] = pods.map(pending);
  const { causes } = await triage(await scenario([...healthyCluster, ...lines], first, ...more));
  assert.deepEqual(
    causes.map(({ title, explains, node }) => [title, explains.length, node]),
    [["kubelet on 5 nodes: the frobnicator is corrupt", 5, null]],
  );
});

suite("a compiler's error", () => {
  const causeIn = async (type: string) => {
    const index = await indexFixture(`
      //- prowjob.json
      {"spec":{"type":"${type}","job":"unit"},"status":{"state":"failure"}}
      //- finished.json
      {"timestamp":1772618400,"passed":false,"result":"FAILURE"}
      //- build-log.txt
      # example.io/shop/cart
      cart/cart.go:12:2: undefined: total
      make: *** [Makefile:8: build] Error 1`);
    const [{ owner, confidence }] = (await triage(index)).causes;
    return [owner, confidence];
  };

  test("is the pull request's", async () => assert.deepEqual(await causeIn("presubmit"), ["change", "high"]));
  test("is the product's where there is none", async () =>
    assert.deepEqual(await causeIn("periodic"), ["product", "high"]));
});
