import assert from "node:assert/strict";
import { harmlessLines, hintAt } from "../../../src/analysis/hints/hint";
import { readAhead } from "../../../src/analysis/hints/readAhead";
import { readLives } from "../../../src/analysis/lifecycle/podEntries";
import { podSteps } from "../../../src/analysis/lifecycle/steps";
import { lensAt, lensLines } from "../../../src/analysis/related/lenses";
import { related } from "../../../src/analysis/related/related";
import type { RunIndex } from "../../../src/indexing/runIndex";
import {
  bound,
  chatter,
  CONTAINER,
  every,
  FAILURE_LINE,
  type Logged,
  POD_REF,
  sandboxRequest,
  scenario,
  started,
} from "../../support/scenario";

const KUBELET = "artifacts/node-a/kubelet.log";
const CONTAINERD = "artifacts/node-a/containerd.log";
const RUNTIME_DOWN = 'E "Skipping pod synchronization" err="container runtime is down"';

function lineOf(index: RunIndex, file: string, text: string, from = 1): number {
  const [entry] = [...index.entries(file)].filter((one) => one.line >= from && one.text.includes(text));
  return entry.line;
}

const reasons = async (index: RunIndex, file: string, text: string) =>
  (await related(index, file, lineOf(index, file, text))).map(
    (place) => `${place.file.split("/").at(-1)} ${place.why}`,
  );

suite("related events, lenses and hints", () => {
  let index: RunIndex;
  const lines: Logged[] = [
    ...chatter("node-a", "kubelet"),
    ...chatter("node-b", "kubelet"),
    ...started(300, "node-a"),
    [1, "node-a", "kubelet", RUNTIME_DOWN],
    [310, "node-a", "kubelet", `E "Frobnicator refused" containerID="${CONTAINER}"`],
    bound(305, "node-b", "other-1/near-1"),
    [310, "node-b", "kubelet", 'E "Frobnicator jammed" pod="other-1/near-1"'],
    ...every(
      5,
      315,
      400,
      "node-a",
      "kubelet",
      'E "Status from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"',
    ),
    ...every(5, 330, 400, "node-a", "kubelet", RUNTIME_DOWN),
    [341, "cp-1", "kube-controller-manager", 'I "Node is NotReady. Adding it to the Taint queue" node="node-a"'],
  ];
  suiteSetup(async () => (index = await scenario(lines)));

  test("a line that no signature knows is linked by its id, not by the time", async () => {
    const found = await reasons(index, KUBELET, "Frobnicator");
    assert.ok(found.includes("containerd.log The container gets its id; same id, 8.8 s earlier"), found.join("\n"));
    assert.ok(
      (await related(index, KUBELET, lineOf(index, KUBELET, "Frobnicator"))).every(
        ({ file }) => !file.includes("node-b"),
      ),
    );
  });

  test("a node's NotReady leads to what stopped on that node before it", async () => {
    const found = (await reasons(index, "artifacts/cp-1/kube-controller-manager.log", "NotReady"))
      .slice(0, 3)
      .join("\n");
    assert.match(found, /containerd.log The last line of containerd .*a known cause of this, 40 s earlier/);
    assert.match(found, /kubelet.log The container runtime does not answer in time/);
  });

  test("a failure's lens names the cause, and its links start at the root", async () => {
    assert.deepEqual(await lensLines(index, "build-log.txt", 1, 100), [FAILURE_LINE]);
    const lens = await lensAt(index, "build-log.txt", FAILURE_LINE);
    assert.match(lens.cause?.title ?? "", /containerd stopped answering on node-a/);
    assert.equal(lens.related[0].file, CONTAINERD);
    assert.match(lens.relatedTitle ?? "", /^The last line of containerd.* \(containerd.log, 59 s earlier\)$/);
    assert.deepEqual(await related(index, "build-log.txt", FAILURE_LINE + 1), lens.related);
  });

  test("an episode has one lens, and start-up noise has none", async () => {
    const later = lineOf(index, KUBELET, "runtime is down", 10);
    assert.deepEqual(await lensLines(index, KUBELET, 1, 1000), [
      lineOf(index, KUBELET, "Frobnicator"),
      lineOf(index, KUBELET, "Status from"),
      later,
    ]);
  });

  test("one message is harmless at start-up and a symptom later", async () => {
    const [early, later] = [lineOf(index, KUBELET, "runtime is down"), lineOf(index, KUBELET, "runtime is down", 10)];
    assert.deepEqual(
      [(await hintAt(index, KUBELET, early))?.signature?.role, (await hintAt(index, KUBELET, later))?.signature?.role],
      ["noise", "symptom"],
    );
    assert.deepEqual(await harmlessLines(index, KUBELET, 1, 1000), [early]);
    assert.equal(
      (await hintAt(index, KUBELET, later))?.inThisRun.at(-1),
      "Occurs 16 times in this run, from 10:00:01 to 10:06:40 UTC, on node-a.",
    );
  });

  test("in a large run, a hover lists related events only once they are known", async () => {
    const large = await scenario(lines);
    Object.assign(large.file(KUBELET) ?? {}, { textSize: 1e9 });
    const line = lineOf(large, KUBELET, "runtime is down", 10);
    assert.equal((await hintAt(large, KUBELET, line))?.related, null);
    const [first] = (await lensAt(large, KUBELET, line)).related;
    assert.ok(first);
    assert.deepEqual((await hintAt(large, KUBELET, line))?.related?.[0], first);
  });

  test("a call's error that names no pod leads to the pod of its caller's line", async () => {
    const error = 'err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"';
    const hung = await scenario([
      ...chatter("node-a", "containerd"),
      sandboxRequest(301, "node-a"),
      [331, "node-a", "kubelet", `E "RunPodSandbox from runtime service failed" ${error}`],
      [331.001, "node-a", "kubelet", `E "Failed to create sandbox for pod" ${error} pod="${POD_REF}"`],
    ]);
    const [first] = await reasons(hung, KUBELET, "from runtime service failed");
    assert.match(first, /^containerd\.log .*never returns/);
  });

  test("reading ahead changes no answer", async () => {
    const [warm, cold] = [await scenario(lines), await scenario(lines)];
    const steps: unknown[] = [];
    for await (const step of readAhead(warm)) steps.push(step);
    assert.ok(steps.length > 0);
    const line = lineOf(cold, KUBELET, "Frobnicator refused");
    assert.deepEqual(await hintAt(warm, KUBELET, line), await hintAt(cold, KUBELET, line));
  });

  test("a routine line has no hint", async () => assert.equal(await hintAt(index, KUBELET, 1), null));

  test("a pod's steps have their lengths", async () => {
    const [pod] = index.identity.podsOf({ kind: "pod", value: POD_REF });
    await readLives(index, [pod]);
    assert.deepEqual(
      podSteps(index, pod).map(({ name, durationMs }) => `${name} ${durationMs}`),
      ["scheduled 100", "sandbox 500", "create 100", "start 200", "ready null"],
    );
  });
});
