// kind keeps the control plane's logs in its pods' folders, and every operator's is there too.
import assert from "node:assert/strict";
import { causesOf, chatter, PENDING, POD, POD_REF, podLog, started } from "../../support/scenario";

suite("a line in a container's log", () => {
  const background = [...chatter("node-a", "kubelet"), ...chatter("cp-1", "kube-apiserver")];
  const thrice = (line: string) => [305, 330, 355].map((second): [number, string] => [second, line]);

  test("of the scheduler is about the pod that it names, and no other", async () => {
    const refusal = (pod: string, why: string) =>
      `I "Unable to schedule pod; no fit; waiting" pod="${pod}" err="0/2 nodes are available: 2 node(s) ${why}."`;
    const log = podLog("cp-1", "kube-system", "kube-scheduler-cp-1", "kube-scheduler", [
      [299, refusal("other-1/peer", "didn't match Pod's node affinity/selector")],
      [301, refusal(POD_REF, "did not have enough free storage")],
    ]);
    const [cause] = await causesOf(background, PENDING, log);
    assert.match(cause.title, /enough free storage/);
  });

  for (const [node, namespace, pod, container] of [
    ["cp-1", "kube-system", "kube-controller-manager-cp-1", "kube-controller-manager"],
    ["node-b", "shop-system", "shop-operator-5d", "manager"],
  ]) {
    test(`of ${container} counts for the test whose object it names`, async () => {
      const error = `E "Reconciler error" err="no quux left to allot" PVC="${POD.namespace}/data"`;
      const log = podLog(node, namespace, pod, container, thrice(error));
      const message = `Timed out after 60s.\n  The claim in namespace "${POD.namespace}" was not resized`;
      const [cause] = await causesOf([...background, ...started(300, "node-a")], message, log);
      assert.match(cause?.title, /no quux left/);
    });
  }

  test("of an operator does not count if it says so of every namespace, all along", async () => {
    const error = (namespace: string) => `E "Reconciler error" err="no quux left to allot" PVC="${namespace}/data"`;
    const earlier = [100, 170, 240].map((second): [number, string] => [second, error(`other-${second}0`)]);
    const log = podLog("node-b", "shop-system", "shop-operator-5d", "manager", [
      ...earlier,
      ...thrice(error(POD.namespace)),
    ]);
    const message = `Timed out after 60s.\n  The claim in namespace "${POD.namespace}" was not resized`;
    assert.deepEqual(await causesOf([...background, ...started(300, "node-a")], message, log), []);
  });
});
