// What sets an error apart from the rest of a long run, and what excuses it.
import assert from "node:assert/strict";
import { triage } from "../../../src/analysis/triage";
import {
  arrives,
  causesAmid,
  chatter,
  every,
  healthyCluster,
  iso,
  type Logged,
  POD,
  rewritten,
  scenario,
  started,
} from "../../support/scenario";

const WAITED = `waiting for the objects in namespace "${POD.namespace}": timed out waiting for the condition`;
const JAMMED = 'E "Quux sync failed" err="the frobnicator is corrupt"';

suite("a controller's error that began before the test", () => {
  const lines = [
    ...healthyCluster,
    ...started(301, "node-a"),
    ...every(4, 250, 360, "cp-1", "kube-controller-manager", JAMMED),
  ];
  const stamp = (second: number) => `03/04/26 ${iso(second).slice(11, 23)}`;
  const passedSpec = [
    "------------------------------",
    "[sig-apps] Jobs should finish",
    "test/e2e/apps/job.go:10",
    `  STEP: Creating a job @ ${stamp(260)}`,
    `  STEP: Destroying the namespace @ ${stamp(290)}`,
    "• [30.000 seconds]",
    "------------------------------",
  ].join("\n");

  test("is a lead", async () => {
    const { causes } = await triage(await scenario(lines, WAITED));
    assert.match(causes[0].title, /frobnicator/);
  });

  test("is none if a whole test passed meanwhile", async () => {
    const index = await rewritten(await scenario(lines, WAITED), (text) => text.replace(/^-{30}/m, passedSpec));
    assert.deepEqual((await triage(index)).causes, []);
  });
});

suite("a kubelet's error that was also seen minutes before the test", () => {
  const causesOf = causesAmid([...healthyCluster, ...chatter("node-b", "kubelet"), ...arrives]);
  const on = (node: string): Logged[] => [
    ...every(4, 20, 40, node, "kubelet", JAMMED),
    ...every(4, 302, 360, node, "kubelet", JAMMED),
  ];

  test("counts if no other node has it", async () => {
    assert.match((await causesOf(on("node-a")))[0].title, /frobnicator/);
  });

  test("does not if another has", async () => {
    assert.deepEqual(await causesOf([...on("node-a"), ...on("node-b")]), []);
  });
});

test("a scheduler that falls silent while another replica runs is no cause", async () => {
  const silent = [
    ...chatter("cp-1", "kube-apiserver"),
    ...chatter("node-a", "kubelet"),
    ...chatter("cp-1", "kube-scheduler", 0, 280),
  ];
  const titlesWith = async (more: Logged[]) => (await causesAmid(silent)(more)).map(({ title }) => title).join();
  assert.match(await titlesWith([]), /kube-scheduler stopped/);
  assert.doesNotMatch(await titlesWith(chatter("cp-2", "kube-scheduler")), /kube-scheduler stopped/);
});
