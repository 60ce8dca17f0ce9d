import assert from "node:assert/strict";
import { findCauses } from "../../../src/analysis/causes/causes";
import { timeline } from "../../../src/analysis/timeline/timeline";
import type { RunIndex } from "../../../src/indexing/runIndex";
import type { Timeline, TimelineQuery } from "../../../src/model/timeline";
import { noPause } from "../../support/pause";
import { indexFixture, indexFolder } from "../../support/run";
import { sampleRun } from "../../tools/paths";

const START = Date.UTC(2026, 2, 1, 10);
const STARTED = `//- started.json\n{"timestamp": ${START / 1000}}`;
const CONTROLLER = `//- artifacts/control-plane/kube-apiserver.log
I0301 10:00:00.000000 9 x.go:1] Serving
//- artifacts/control-plane/kube-controller-manager.log
I0301 10:00:00.000000 9 x.go:1] Running`;

function klog(level: "I" | "W" | "E", second: number, message: string): string {
  return `${level}0301 ${new Date(START + second * 1000).toISOString().slice(11, 23)}000 9 x.go:1] ${message}`;
}

function kubelet(node: string, ...lines: string[]): string {
  const all = [klog("I", 0, '"Started kubelet"'), ...lines, klog("I", 900, '"Still here"')];
  return [`//- artifacts/${node}/kubelet.log`, ...all].join("\n");
}

function indexOf(...parts: string[]): Promise<RunIndex> {
  return indexFixture([STARTED, ...parts].join("\n"));
}

function draw(index: RunIndex, query: TimelineQuery = {}): Promise<Timeline> {
  return timeline(index, query, noPause);
}

/** The items of the rows whose `lane/row` matches, as `kind from-to label`, in seconds from the start. */
function itemsIn({ lanes }: Timeline, where: RegExp): string[] {
  return lanes
    .flatMap((lane) => lane.rows.filter(({ label }) => where.test(`${lane.label}/${label}`)))
    .flatMap(({ items }) => items)
    .map(({ kind, from, to, label }) => `${kind} ${(from - START) / 1000}-${(to - START) / 1000} ${label}`);
}

function laneNames({ lanes }: Timeline): string[] {
  return lanes.map(({ label }) => label);
}

suite("timeline of the sample run", () => {
  let index: RunIndex;
  suiteSetup(async () => (index = await indexFolder(sampleRun())));

  test("draws each step of the likely cause's chain once, at its line and time", async () => {
    const { lanes, chain } = await draw(index);
    const steps = lanes
      .flatMap(({ rows }) => rows.flatMap(({ items }) => items.filter(({ step }) => step)))
      .sort((a, b) => (a.step ?? 0) - (b.step ?? 0));
    const evidence = (await findCauses(index))[0]?.evidence.map(({ file, line, time }) => [
      file,
      line,
      Date.parse(time ?? ""),
    ]);
    assert.deepEqual(
      steps.map(({ file, line, from }) => [file, line, from]),
      evidence,
    );
    assert.deepEqual(
      chain.map(({ file, line, time }) => [file, line, time]),
      evidence,
    );
    assert.deepEqual([steps[0]?.kind, steps.at(-1)?.kind], ["silence", "failure"]);
  });

  test("opens on the failure and all that led to it", async () => {
    const { opening, extent, chain } = await draw(index);
    assert.ok(opening && extent && opening.from > extent.from);
    assert.ok(chain.every(({ time }) => time !== null && opening.from <= time && time <= opening.to));
  });

  test("puts the implicated node right under the tests", async () => {
    const { lanes } = await draw(index);
    assert.deepEqual(
      lanes.slice(0, 3).map(({ kind, implicated }) => [kind, implicated]),
      [
        ["tests", false],
        ["node", true],
        ["control-plane", false],
      ],
    );
    assert.equal(lanes[1]?.label, (await findCauses(index))[0]?.node);
  });

  test("hides harmless episodes until they are asked for, and keeps the chain at any level", async () => {
    const kindsAt = async (level: TimelineQuery["level"]): Promise<string[]> =>
      itemsIn(await draw(index, { level }), /./).map((item) => item.split(" ")[0] ?? "");
    assert.ok(!(await kindsAt(undefined)).includes("harmless"));
    assert.ok((await kindsAt("all")).includes("harmless"));
    assert.ok(!(await kindsAt("errors")).includes("warning"));
    assert.ok((await kindsAt("errors")).includes("silence"));
  });

  test("a component's row leads to its own log, not to a dump that repeats it", async () => {
    const row = (await draw(index)).lanes[1]?.rows.find(({ label }) => label === "kubelet");
    assert.deepEqual([...new Set(row?.items.map(({ file }) => file.split("/").at(-1)))], ["kubelet.log"]);
  });

  test("no filter hides the failure", async () => {
    const filtered = await draw(index, { node: "no-such-node", text: "no such text" });
    assert.deepEqual(
      filtered.lanes.flatMap(({ rows }) => rows[0]?.items.map(({ kind }) => kind)),
      ["failed", "failure"],
    );
    assert.deepEqual(filtered.notes, [`No node's name holds "no-such-node".`]);
  });
});

suite("timeline", () => {
  const notReady = (second: number, node: string): string =>
    klog("I", second, `"Node is NotReady. Adding it to the Taint queue" node="${node}"`);
  const ready = (second: number, node: string): string =>
    klog("I", second, `"Node is healthy again, removed all taints" node="${node}"`);

  test("makes one bar of NotReady to Ready, in the lane of the node that it struck", async () => {
    const reports = [notReady(300, "node-a"), ready(310, "node-b"), ready(340, "node-a"), notReady(700, "node-a")];
    const drawn = await draw(await indexOf(kubelet("node-a"), kubelet("node-b"), CONTROLLER, ...reports));
    assert.deepEqual(itemsIn(drawn, /^node-a\/node state/), ["outage 300-340 NotReady", "outage 700-900 NotReady"]);
    assert.deepEqual(itemsIn(drawn, /^node-b\/node state/), []);
    assert.deepEqual(
      drawn.lanes.find(({ label }) => label === "node-a")?.rows[0]?.items.map(({ detail }) => detail),
      ["The node is back after 40 s.", "No recovery is logged."],
    );
  });

  test("marks a restart, but not the first start", async () => {
    const index = await indexOf(kubelet("node-a", klog("I", 400, '"Started kubelet"')));
    assert.deepEqual(itemsIn(await draw(index), /kubelet/), ["restart 400-400 kubelet restarted"]);
  });

  test("a daemon that is slow to say that it starts has started once", async () => {
    const lines = [klog("I", 0, "FLAG: --v=2"), klog("I", 45, '"Started kubelet"'), klog("I", 46, "Up")];
    const index = await indexOf("//- artifacts/node-a/kubelet.log", ...lines);
    assert.deepEqual(itemsIn(await draw(index), /kubelet/), []);
  });

  test("draws the silence of a busy log, but not that of an idle one", async () => {
    const chatter = (from: number, to: number): string[] =>
      Array.from({ length: to - from }, (_, offset) => klog("I", from + offset, '"Syncing"'));
    const index = await indexOf(
      kubelet("node-a", ...chatter(1, 201), ...chatter(290, 900)),
      kubelet("node-b"),
      kubelet("node-c", ...chatter(1, 900)),
    );
    assert.deepEqual(itemsIn(await draw(index), /kubelet/), ["silence 200-290 Silent for 1 min 30 s"]);
  });

  test("joins close repeats about different pods, and finds either pod by text", async () => {
    const failed = (second: number, pod: string): string => klog("E", second, `"Widget broke" pod="shop/${pod}"`);
    const index = await indexOf(kubelet("node-a", failed(300, "web-0"), failed(302, "web-1"), failed(600, "web-2")));
    assert.deepEqual(itemsIn(await draw(index), /./), ["error 300-302 Widget broke", "error 600-600 Widget broke"]);
    assert.deepEqual(itemsIn(await draw(index, { text: "WEB-1" }), /./), ["error 302-302 Widget broke"]);
  });

  test("filters by node and by component", async () => {
    const index = await indexOf(kubelet("node-a"), kubelet("node-b"), CONTROLLER);
    assert.deepEqual(laneNames(await draw(index, { node: "E-B" })), ["node-b"]);
    assert.deepEqual(laneNames(await draw(index, { component: "kube-controller-manager" })), ["control-plane"]);
  });

  test("with many nodes, gives lanes to those in trouble and folds the rest", async () => {
    const nodes = Array.from({ length: 60 }, (_, number) =>
      kubelet(`node-${number}`, ...(number === 57 ? [klog("E", 500, '"Widget broke"')] : [])),
    );
    const index = await indexOf(...nodes, CONTROLLER, notReady(300, "node-42"));
    const drawn = await draw(index, { nodeLimit: 2 });
    assert.deepEqual(laneNames(drawn), ["control-plane", "node-42", "node-57", "58 more nodes"]);
    const folded = drawn.lanes.at(-1)?.rows[0]?.activity[0];
    assert.equal(
      folded?.entries.reduce((sum, count) => sum + count),
      2 * drawn.foldedNodes,
    );
    assert.deepEqual(laneNames(await draw(index, { nodeLimit: 2, text: "widget" })), ["node-57"]);
  });

  test("says so when a row holds more than it can show", async () => {
    const errors = Array.from({ length: 140 }, (_, number) =>
      klog("E", 10 + 6 * number, `"Broke" pod="shop/web-${number}"`),
    );
    const drawn = await draw(await indexOf(kubelet("node-a", ...errors)));
    assert.equal(itemsIn(drawn, /./).length, 120);
    assert.match(drawn.notes.join(), /A crowded row shows the 120 episodes/);
  });

  test("opens on the failure that the user came from", async () => {
    const failed = (name: string, second: number): string[] => [
      `=== RUN   ${name}`,
      klog("I", second, "Working"),
      `    a_test.go:9: ${name} got 3, want 4`,
      `--- FAIL: ${name} (1.00s)`,
    ];
    const index = await indexOf("//- build-log.txt", ...failed("TestA", 100), ...failed("TestB", 500), "FAIL");
    const lastStep = async (query: TimelineQuery): Promise<number | undefined> =>
      (await draw(index, query)).chain.at(-1)?.line;
    assert.equal(await lastStep({ at: { file: "build-log.txt", line: 3 } }), 4);
    assert.equal(await lastStep({ at: { file: "build-log.txt", line: 7 } }), 8);
  });

  test("lists what has no time, in place of dropping it", async () => {
    const drawn = await draw(await indexFixture("//- build-log.txt\n=== RUN   TestA\n--- FAIL: TestA (0.01s)\nFAIL"));
    assert.equal(drawn.extent, null);
    assert.deepEqual(drawn.untimed[0], { file: "build-log.txt", line: 2, label: "TestA" });
  });
});
