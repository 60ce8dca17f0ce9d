import assert from "node:assert/strict";
import fc from "fast-check";
import { stringify } from "yaml";
import { looksLikeObjects, readObjects } from "../../../../src/log/objects/read";
import { CONTAINER_ID, DESCRIPTIONS, EVENT, LIST, NODE, POD, TABLES, UID } from "./samples";

const json = (data: unknown): string => JSON.stringify(data, null, 4);
const yaml = (data: unknown): string => stringify(data, { indentSeq: false });

function summary(text: string): string[] {
  return readObjects(text).entries.map(({ stamp, level, host, message }) => {
    return `${stamp ? new Date(stamp.ms).toISOString().slice(11, 19) : "-"} ${level} ${host ?? "-"} ${message}`;
  });
}

function tellingLines(text: string): string[] {
  return readObjects(text).entries.map((entry) => text.split("\n")[entry.tellingLine - 1]?.trim().slice(0, 30) ?? "");
}

const EVENT_ENTRY = `15:04:05 warning node-a Failed: ${EVENT.message}`;
const ENTRIES = [
  EVENT_ENTRY,
  "15:02:00 info node-a Pod: shop/web is Running on node-a",
  "15:00:00 info node-a Port: shop/web declares port 8443",
  "15:02:00 warning node-a ContainersNotReady: unready: [main]",
  "15:01:59 warning node-a OOMKilled: container main terminated with exit code 137",
  "15:01:59 warning node-a CrashLoopBackOff: back-off 10s",
  "- info node-a Node: node-a runs kubelet v1.34.0",
  "15:03:00 warning node-a KubeletHasDiskPressure: disk is low",
  "15:00:00 info node-a KubeletReady: all well",
];

suite("Kubernetes objects", () => {
  const forms = {
    "a JSON list": json(LIST),
    "JSON documents in a row": LIST.items.map(json).join("\n"),
    "a JSON array without kinds": json(LIST.items.map((item) => ({ ...item, kind: undefined }))),
    "JSON below a prompt, with CRLF": `$ kubectl get all -o json\n${json(LIST)}`.replaceAll("\n", "\r\n"),
    "a YAML list": yaml(LIST),
    "YAML with indented items": stringify(LIST),
    "YAML documents": LIST.items.map(yaml).join("---\n"),
    "YAML below a title, with CRLF": `Cluster state: after the test\n\n${yaml(LIST)}`.replaceAll("\n", "\r\n"),
  };
  for (const [name, text] of Object.entries(forms)) {
    test(`reads ${name}`, () => {
      assert.deepEqual(summary(text), ENTRIES);
      assert.deepEqual(readObjects(text).problems, []);
    });
  }

  test("points at the line that tells", () =>
    assert.deepEqual(tellingLines(json([EVENT, POD])), [
      '"message": "Failed to pull ima',
      '"name": "web",',
      '"containerPort": 8443',
      '"message": "unready: [main]",',
      '"reason": "OOMKilled"',
      '"message": "back-off 10s",',
    ]));

  test("gives an event all of its lines", () => {
    const [entry] = readObjects(json(EVENT)).entries;
    assert.deepEqual([entry?.line, entry?.endLine], [1, json(EVENT).split("\n").length]);
  });

  test("keeps every event of a list on one line", () =>
    assert.deepEqual(summary(JSON.stringify([EVENT, EVENT])), [EVENT_ENTRY, EVENT_ENTRY]));

  test("reads events.k8s.io, and places a node's event on that node", () => {
    const event = { apiVersion: "events.k8s.io/v1", eventTime: "2026-01-02T15:04:05.123456Z", kind: "Event" };
    const text = json({ ...event, note: "gone", reason: "NodeNotReady", regarding: { kind: "Node", name: "node-b" } });
    assert.deepEqual(summary(text), ["15:04:05 info node-b NodeNotReady: gone"]);
  });

  test("reads podinfo.json", () =>
    assert.deepEqual(summary(json({ pod: POD, events: [EVENT], node: NODE })).sort(), ENTRIES.toSorted()));

  test("reads an eviction, and finds no fault in a pod that completed", () => {
    const evicted = { ...POD, spec: {}, status: { message: "low on memory", phase: "Failed", reason: "Evicted" } };
    assert.equal(summary(json(evicted))[1], "15:00:00 warning - Evicted: low on memory");
    const completed = {
      ...POD,
      spec: {},
      status: { conditions: [{ type: "Ready", status: "False" }], phase: "Succeeded" },
    };
    assert.deepEqual(summary(json(completed)), ["15:00:00 info - Pod: shop/web is Succeeded"]);
  });

  test("ties a pod to its ids, and names a port's address", () => {
    const { ties, entries } = readObjects(json(POD));
    const pod = { namespace: "shop", name: "web", node: "node-a", uid: UID };
    assert.deepEqual(
      ties.map((tie) => ({ ...tie, line: 0, stamp: null })),
      [
        { ...pod, address: "10.1.0.7", ports: [8443], images: ["web:2"], line: 0, stamp: null },
        { ...pod, container: CONTAINER_ID, line: 0, stamp: null },
      ],
    );
    assert.deepEqual(
      entries[1]?.about?.map((entity) => entity.value),
      ["shop/web", UID, "10.1.0.7:8443"],
    );
  });

  test("gives a host-network pod no address of its own", () => {
    const [tie] = readObjects(json({ ...POD, spec: { ...POD.spec, hostNetwork: true } })).ties;
    assert.deepEqual([tie?.address, tie?.hostNetwork], [undefined, true]);
  });

  test("knows a node's other names", () =>
    assert.deepEqual(readObjects(yaml(NODE)).nodes, [
      {
        name: "node-a",
        aliases: ["a.internal", NODE.spec.providerID, "i-0a1b2c3d"],
        addresses: ["10.0.0.2"],
        controlPlane: true,
      },
    ]));

  test("reads kubectl's tables, timing an event by its name", () =>
    assert.deepEqual(summary(TABLES), [
      "15:04:05 warning node-a BackOff: Back-off  again",
      "- warning node-a CrashLoopBackOff: pod shop/web",
      "- info - Pod: shop/db is Pending",
      "- warning node-a NodeNotReady: node node-a is NotReady",
    ]));

  test("reads kubectl describe, timing events from the pod's start", () =>
    assert.deepEqual(summary(DESCRIPTIONS), [
      "15:00:00 info node-a Pod: shop/web is Running on node-a",
      "15:00:00 info node-a Port: shop/web declares port 80, 443",
      "15:01:59 warning node-a OOMKilled: container main terminated with exit code 137",
      "- warning node-a Ready: Ready is False",
      "15:00:00 info node-a Scheduled: Successfully assigned shop/web to node-a",
      "15:01:00 warning node-a Unhealthy: Readiness probe failed: timeout",
      "- info node-a Node: node-a",
      "15:03:00 warning node-a NodeStatusUnknown: Kubelet stopped posting node status.",
    ]));

  test("gives what comes before a cut, and says so", () => {
    const text = json(LIST).split('"spec"')[0] ?? "";
    assert.equal(summary(text)[0], EVENT_ENTRY);
    assert.match(readObjects(text).problems.join(), /cut short/);
  });

  test("says so when a log follows the objects", () => {
    const text = `${json({ ...LIST, items: Array(40).fill(EVENT) })}\n${"I0102 15:04:05.000000 1 a.go:1] got {x\n".repeat(30)}`;
    assert.equal(summary(text).length, 40);
    assert.match(readObjects(text).problems.join(), /^30 lines from line \d+ on are not objects/);
  });

  test("reads a table that was copied from a web page", () =>
    assert.deepEqual(summary(TABLES.replaceAll(" ", "\u00a0")), summary(TABLES)));

  test("stops at the limit of nesting", () => {
    assert.match(
      readObjects(`{"apiVersion": "v1", "items": ${"[".repeat(100_000)}`).problems.join(),
      /nested more than 200/,
    );
    assert.match(readObjects(`apiVersion: v1\nitems:\n${"- ".repeat(100_000)}`).problems.join(), /line 3/);
  });

  test("leaves logs and other documents to their own readers", () => {
    const logLines = "I0102 15:04:05.000000 1 main.go:1] starting\n".repeat(9);
    const others = [
      logLines,
      `+ cat pod.yaml\n${yaml(POD)}${logLines}`,
      `NAME     STATUS   ROLES    AGE   VERSION\nnode-a   Ready    <none>   9m    v1.34.0\n${logLines}`,
      '{"kind":"Event","apiVersion":"audit.k8s.io/v1","auditID":"1"}\n',
      '{"level":"info","msg":"saw","kind":"Pod","uid":"1"}\n',
      json({ kind: "ProwJob", apiVersion: "prow.k8s.io/v1", spec: { pod_spec: POD.spec } }),
    ];
    assert.deepEqual(others.filter(looksLikeObjects), []);
  });

  test("never throws, and keeps entries apart, on cut or mangled text", () => {
    const texts = fc.constantFrom(json(LIST), yaml(LIST), TABLES, DESCRIPTIONS);
    const noise = fc.string({ unit: fc.constantFrom(..."{}[]\"':-,|> \n\\x"), maxLength: 4 });
    const property = fc.property(texts, fc.nat(), fc.nat(3000), noise, (text, place, length, inserted) => {
      const at = place % text.length;
      const mangled = text.slice(0, at) + inserted + text.slice(at + length);
      readObjects(mangled).entries.forEach(({ line, tellingLine, endLine }, position, entries) => {
        const previous = entries[position - 1];
        assert.ok(line >= 1 && line <= tellingLine && tellingLine <= endLine && endLine <= mangled.split("\n").length);
        assert.ok(!previous || previous.endLine < line || previous.tellingLine === tellingLine);
      });
    });
    fc.assert(property, { seed: 7, numRuns: 1500 });
  });

  test("reads any message as the YAML library wrote it", () => {
    const message = fc.string({
      unit: fc.constantFrom("word ", ": ", " #", "'", '"', "\n", "\\", "- ", "é", "\t", "{"),
      size: "medium",
    });
    const style = fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED" as const);
    const property = fc.property(message, style, (text, defaultStringType) => {
      const list = { ...LIST, items: [{ ...EVENT, message: `a${text}z` }] };
      const written = stringify(list, { defaultStringType, defaultKeyType: "PLAIN", indentSeq: false });
      assert.equal(readObjects(written).entries[0]?.message.replace(/^Failed: /, ""), `a${text}z`);
    });
    fc.assert(property, { seed: 9, numRuns: 300 });
  });
});
