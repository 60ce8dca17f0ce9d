import assert from "node:assert/strict";
import { pick } from "../../../src/analysis/navigation/pick";
import { traceable } from "../../../src/analysis/navigation/traceable";
import { trace } from "../../../src/analysis/trace/trace";
import { corpusRun } from "../../support/corpus";
import { noPause } from "../../support/pause";
import { indexFixture, indexFolder } from "../../support/run";
import {
  bound,
  chatter,
  CONTAINER,
  FAILURE_LINE,
  type Logged,
  POD,
  POD_REF,
  received,
  sandboxRequest,
  scenario,
  started,
} from "../../support/scenario";

const NODE = "node-a";
const kubelet = (second: number, line: string): Logged => [second, NODE, "kubelet", line];
const exited = (second: number, code: number): Logged[] => [
  [second, NODE, "containerd", `I shim disconnected id=${CONTAINER}`],
  kubelet(
    second + 1,
    `I "Generic (PLEG): container finished" podID="${POD.uid}" containerID="${CONTAINER}" exitCode=${code}`,
  ),
];
const stopped = kubelet(
  309,
  `I "Killing container with a grace period" pod="${POD_REF}" containerID="containerd://${CONTAINER}"`,
);
const gone = kubelet(312, `I "Container exited normally" pod="${POD_REF}" containerID="containerd://${CONTAINER}"`);
const outOfMemory: Logged = [309, NODE, "containerd", `I TaskOOM event container_id:"${CONTAINER}"`];
const volumes = kubelet(302, `I "Waiting for volumes to attach and mount for pod" pod="${POD_REF}"`);
const RAN = "scheduled sandbox create start";

suite("the steps of a traced pod", () => {
  /** `opens` is in the line that the last step leads to. */
  async function check(lines: Logged[], expected: string, opens?: RegExp): Promise<void> {
    const steps = (await trace(await scenario(lines), { what: POD_REF }, noPause)).pods[0]?.steps ?? [];
    const marks = { done: "", failed: "✗", unfinished: "?" };
    const shown = steps.map(({ name, outcome, detail }) => `${name}${marks[outcome]}${detail ? `(${detail})` : ""}`);
    assert.equal(shown.join(" "), expected);
    if (opens) assert.match(steps.at(-1)?.at.text ?? "", opens);
  }

  test("a pod that finishes at once has not failed to be ready", () =>
    check([...started(301, NODE), ...exited(303, 0)], `${RAN} exit(exit code 0)`));

  test("an exit is judged by its code", () =>
    check([...started(301, NODE), ...exited(310, 2)], `${RAN} exit✗(exit code 2)`, /exitCode=2/));

  test("an exit with no code is no success", () =>
    check([...started(301, NODE), ...exited(310, 2).slice(0, 1)], `${RAN} exit?(no exit code is logged)`));

  test("an OOM kill is named, and opened", () =>
    check(
      [...started(301, NODE), outOfMemory, ...exited(310, 137)],
      `${RAN} exit✗(OOM-killed, exit code 137)`,
      /TaskOOM/,
    ));

  test("a container may outlive the OOM kill of a child", () =>
    check([...started(301, NODE), outOfMemory, ...exited(320, 0)], `${RAN} exit(exit code 0)`));

  test("a container that kubelet stops has not failed", () =>
    check(
      [...started(301, NODE), stopped, gone, ...exited(310, 137)],
      `${RAN} stop exit(exit code 137, after kubelet stopped it)`,
    ));

  test("a stop for a failed liveness probe is a failure", () => {
    const probe = kubelet(
      308.9,
      `I "Message for Container of pod" pod="${POD_REF}" containerMessage="Container main failed liveness probe, will be restarted"`,
    );
    return check([...started(301, NODE), probe, stopped, gone], `${RAN} stop✗(it failed liveness probe)`, /liveness/);
  });

  test("a pod whose probe never passes is not ready", () => {
    const probe = kubelet(305, `I "Probe failed" probeType="Readiness" pod="${POD_REF}" output="statuscode: 500"`);
    return check([...started(301, NODE), probe], `${RAN} ready✗(statuscode: 500)`, /Probe failed/);
  });

  test("a pod that kubelet ignores was still scheduled", async () => {
    await check([...chatter(NODE, "kubelet"), bound(301, NODE)], "scheduled accepted✗(kubelet never took the pod)");
    await check([...chatter(NODE, "kubelet"), bound(419, NODE)], "scheduled accepted?");
    await check([bound(301, NODE)], "scheduled accepted?(the run has no kubelet log of that time)");
  });

  test("a failed request opens its error", () =>
    check(
      [
        bound(301, NODE),
        received(301.1, NODE),
        sandboxRequest(302, NODE),
        sandboxRequest(303, NODE, ' failed, error" error="no network"'),
      ],
      "scheduled sandbox✗(no network)",
      /no network/,
    ));

  test("so does a step that is tried again and again", () => {
    const error = kubelet(
      303,
      `E "Unable to attach or mount volumes for pod; skipping pod" err="no such secret" pod="${POD_REF}"`,
    );
    return check(
      [bound(301, NODE), received(301.1, NODE), volumes, error],
      "scheduled volumes✗(no such secret)",
      /secret/,
    );
  });

  test("a step whose end is not logged is done once the next begins", () =>
    check(
      [...started(301, NODE), kubelet(302.05, `I "Event occurred" object="${POD_REF}" kind="Pod" reason="Pulling"`)],
      "scheduled sandbox pull create start",
    ));
});

suite("the order of a trace", () => {
  test("for a person, a time cut to the second comes after that second's lines, and a phase after all that led to it", async () => {
    const pod = {
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name: POD.name, namespace: POD.namespace, uid: POD.uid, creationTimestamp: "2026-03-04T10:00:00Z" },
      status: {
        phase: "Failed",
        conditions: [{ type: "Initialized", status: "True", lastTransitionTime: "2026-03-04T10:00:05Z" }],
      },
    };
    const logged = ["00.500", "05.000", "05.900", "06.100"].map(
      (clock) => `2026-03-04T10:00:${clock}Z INFO ${clock} pod="${POD_REF}"`,
    );
    const index = await indexFixture(["//- a.json", JSON.stringify(pod), "//- b.log", ...logged].join("\n"));
    const order = async (wholeSecondsLast: boolean) =>
      (await trace(index, { what: POD_REF, wholeSecondsLast }, noPause)).entries.map(
        ({ file, line }) => `${file}:${line}`,
      );
    assert.deepEqual(await order(true), ["b.log:1", "b.log:2", "b.log:3", "a.json:1", "b.log:4"]);
    assert.deepEqual(await order(false), ["b.log:1", "a.json:1", "b.log:2", "b.log:3", "b.log:4"]);
  });
});

suite("what Trace offers", () => {
  const other = (name: string, digit: number) => ({
    name,
    namespace: "system",
    uid: POD.uid.replace("0", String(digit)),
  });
  const [healthy, broken, newest] = [other("agent", 1), other("agent", 2), other("agent2", 3)];
  const lines: Logged[] = [
    ...started(301, NODE),
    ...[healthy, broken, newest].map((pod, at) =>
      sandboxRequest(100 * (at + 1), NODE, ` returns sandbox id "${String(at).repeat(64)}"`, pod),
    ),
    kubelet(201, `E "Error syncing pod, skipping" err="it broke" pod="system/agent" podUID="${broken.uid}"`),
  ];

  test("from a failure, its pod first, and from a line, that line's", async () => {
    const index = await scenario(lines);
    const first = async (at: object) => (await traceable(index, at))[0]?.entity.value;
    assert.equal(await first({ file: "build-log.txt", line: FAILURE_LINE - 1 }), POD.uid);
    assert.equal(await first({}), POD.uid);
    assert.equal(await first({ file: `artifacts/${NODE}/kubelet.log`, line: 1 }), broken.uid);
  });

  test("for a name, the holder in trouble before the healthy one, and both before a longer name", async () => {
    const rows = await pick(await scenario(lines), { query: "system/agent", kinds: ["entity"] });
    assert.deepEqual(
      rows.map(({ entity }) => entity?.value),
      [broken.uid, healthy.uid, newest.uid],
    );
  });
});

suite("the recorded runs", () => {
  const indexOf = (idEnd: string) => indexFolder(corpusRun("recorded", idEnd).root);

  test("a mistyped query finds what it means", async () => {
    const index = await indexOf("635524");
    const meant = {
      "pod-hsotip": /^entity pods-2627\/pod-hostip/,
      websrever: /^entity .*webserver-.* pod on/,
      "init contianer": /^test .*InitContainer/,
      wroker2: /^entity e2e-nknf7-worker2 node/,
      "sandbox timout": /^episode Sandbox creation timed out/,
      "not ready": /^episode The node is NotReady/,
    };
    for (const [query, expected] of Object.entries(meant)) {
      const [first] = await pick(index, { query });
      assert.match(`${first?.kind} ${first?.label} ${first?.description}`, expected);
    }
  });

  test("a pod that is stopped in order has no open or failed step, with containerd 2 and a quiet kubelet", async () => {
    const index = await indexFolder(corpusRun("upstream-1", "807335").root);
    const { pods } = await trace(index, { what: { kind: "pod", value: "disruption-2120/rs-vjbj4" } }, noPause);
    assert.equal(
      pods[0].steps.map(({ name, outcome }) => (outcome === "done" ? name : outcome)).join(" "),
      "scheduled volumes sandbox create start stop exit",
    );
  });

  const ENDINGS = { "604176": "exit: OOM-killed, exit code 137", "879332": "accepted: kubelet never took the pod" };
  for (const [idEnd, ending] of Object.entries(ENDINGS)) {
    test(`the failed pod's one failed step is "${ending}"`, async () => {
      const index = await indexOf(idEnd);
      const [{ entity: what } = assert.fail()] = await traceable(index, {});
      const steps = (await trace(index, { what }, noPause)).pods[0]?.steps ?? [];
      assert.deepEqual(
        steps.flatMap(({ name, outcome, detail }) => (outcome === "done" ? [] : `${name}: ${detail}`)),
        [ending],
      );
    });
  }
});
