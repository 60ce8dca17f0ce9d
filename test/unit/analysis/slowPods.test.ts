// What held up a pod that was late, and how the title tells it.
import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  arrives,
  bound,
  causesOf,
  every,
  healthyCluster,
  POD,
  POD_REF,
  rewritten,
  scenario,
  started,
} from "../../support/scenario";

test("a node's long name is cut only where the reason needs the room", async () => {
  const node = "bootstrap-e2e-minion-group-2wq6";
  const titleWith = async (reason: string) => {
    const lines = every(5, 303, 360, "node-a", "kubelet", `E "Error syncing pod" err="${reason}" pod="${POD_REF}"`);
    const index = await scenario([...healthyCluster, ...arrives, ...lines]);
    return (await triage(await rewritten(index, (text) => text.replaceAll("node-a", node)))).causes[0].title;
  };
  assert.equal(await titleWith("the widget is jammed"), `kubelet on ${node}: the widget is jammed`);
  const long = "the widget is jammed because its seventh sprocket went missing";
  assert.equal(await titleWith(long), `kubelet on …e2e-minion-group-2wq6: ${long}`);
  assert.equal(await titleWith(`${long} last night`), `kubelet: ${long} last night`);
});

test("an error that kubelet met once did not hold up a pod that was slow for long after it", async () => {
  const error = `E "Error syncing pod, skipping" err="couldn't find key a in Secret ${POD.namespace}/s" pod="${POD_REF}"`;
  const slow = [...healthyCluster, ...arrives, ...started(345, "node-a").slice(2)];
  const signaturesUpTo = async (last: number) =>
    (await causesOf([...slow, ...every(8, 302, last, "node-a", "kubelet", error)])).map(({ signature }) => signature);
  assert.ok((await signaturesUpTo(340)).includes("config-key-missing"));
  assert.ok(!(await signaturesUpTo(302)).includes("config-key-missing"));
});

test("a scheduler's one refusal holds until the pod is bound", async () => {
  const refusal = `I "Unable to schedule pod; no fit; waiting" pod="${POD_REF}" err="0/3 nodes are available: 3 Insufficient cpu."`;
  const [cause] = await causesOf([...healthyCluster, [300.1, "cp-1", "kube-scheduler", refusal], bound(358, "node-a")]);
  assert.match(cause.title, /too little cpu/);
});
