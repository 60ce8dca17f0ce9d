// Runs in which a wrong answer lies close to the right one. No recording holds these.
import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  arrives,
  causesOf,
  chatter,
  controller,
  every,
  healthyCluster,
  kubelet,
  type Logged,
  POD,
  POD_REF,
  scenario,
  started,
} from "../../support/scenario";

const waiting = [...healthyCluster, ...arrives];
const inNamespace = `in namespace "${POD.namespace}"`;
const failsToSync = (error: string): Logged[] =>
  every(10, 305, 355, "node-a", "kubelet", `E "Error syncing pod, skipping" err="${error}" pod="${POD_REF}"`);
const lacksSecret = every(
  8,
  301,
  359,
  "node-a",
  "kubelet",
  `E Couldn't get secret ${POD.namespace}/certs: secret "certs" not found pod="${POD_REF}"`,
);

test("a wait that a refusal ends is not put down to its pod", async () => {
  const refused = `Unexpected final error while getting *v1.Pod: pods "${POD.name}" is forbidden: User "admin" cannot get resource "pods" ${inNamespace}`;
  const [cause] = await causesOf([...waiting, ...lacksSecret], refused);
  assert.equal(cause.signature, "rbac-denied");
});

test("one line of the kernel's does not explain an error that repeats", async () => {
  const stray: Logged = [304.9, "node-a", "kern", "I audit: backlog limit exceeded"];
  const [cause] = await causesOf([...waiting, stray, ...failsToSync("open /var/lib/widgets/x: permission denied")]);
  assert.equal(cause.signature, "file-permission-denied");
});

test("a pod that runs, and that the test sees Pending, waits for its kubelet and not for a controller", async () => {
  const unsent = `I "Failed to update status for pod" pod="${POD_REF}" err="failed to patch status: the frobnicator is corrupt"`;
  const [cause] = await causesOf([
    ...healthyCluster.filter(([, , component]) => component !== "kube-controller-manager"),
    ...started(301, "node-a"),
    ...chatter("cp-1", "kube-controller-manager", 0, 320),
    controller(321, 'E "leaderelection lost"'),
    ...every(5, 300, 358, "node-a", "kubelet", unsent),
  ]);
  assert.equal(cause.signature, "pod-status-not-sent");
});

test("two tests that find different ports taken have two causes", async () => {
  const taken = (port: number) => `listen tcp 127.0.0.1:${port}: bind: address already in use`;
  assert.equal((await triage(await scenario(healthyCluster, taken(8080), taken(2379)))).causes.length, 2);
});

test("a pod that only the clean-up deletes is not what the test waited to see go", async () => {
  const deleted = kubelet(365, `I "SyncLoop DELETE" source="api" pods=["${POD_REF}"]`);
  const message = `the gate of pod ${POD.name} was not removed ${inNamespace}: timed out waiting for the condition`;
  const [{ signature, confidence }] = await causesOf([...waiting, ...lacksSecret, deleted], message);
  assert.deepEqual([signature, confidence], ["secret-missing", "high"]);
});

test("an errno keeps the step that met it, however long the error", async () => {
  const steps =
    "failed to prepare the widget store for the pod before its containers could be started: could not read the manifest of the shared widget directory from the store";
  const [{ title }] = await causesOf([...waiting, ...failsToSync(`${steps}: input/output error`)]);
  assert.match(title, /manifest.*input\/output error/);
});
