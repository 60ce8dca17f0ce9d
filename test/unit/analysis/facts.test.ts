import assert from "node:assert/strict";
import { describe } from "../../../src/analysis/describe/describe";
import { adviceFor } from "../../../src/analysis/facts/advice";
import { triage } from "../../../src/analysis/triage";
import type { RunIndex } from "../../../src/indexing/runIndex";
import type { Fact } from "../../../src/model/facts";
import { compileCatalogue } from "../../../src/signatures/compile";
import { parseSignatureFile } from "../../../src/signatures/file";
import { builtInSignatures } from "../../support/catalogue";
import { corpusRun } from "../../support/corpus";
import { noPause } from "../../support/pause";
import { indexFixture, indexFolder } from "../../support/run";
import { SMALL_RUN } from "../../support/smallRun";

const textOf = (facts: readonly Fact[]): string => facts.map(({ label, text }) => `${label}: ${text}`).join("\n");

async function described(index: RunIndex, what: string): Promise<string> {
  const { title, sections, notes } = await describe(index, { what }, noPause);
  return [title, textOf(sections.flatMap(({ facts }) => facts)), ...notes].join("\n");
}

suite("facts under a cause", () => {
  const recorded: [set: string, id: string, fact: RegExp, citedLine: RegExp][] = [
    ["recorded", "04176", /^Limits: memory 32Mi/, /"limits"/],
    ["recorded", "93551", /^Deleted: e2e.test deleted node \S+, at 08:19:08/, /DELETE/],
    ["recorded-hard", "44896", /^Created: e2e.test created a validatingwebhookconfiguration/, /POST/],
    ["recorded-hard", "60949", /configmap in default, 15 times/, /POST/],
    ["lab-1", "90896", /^Pod addresses: 3 pods held one .* of 253 .* leaked/, /range set/],
    ["lab-1", "56948", /^Liveness probe: GET \/healthz on port 8080/, /livenessProbe/],
    ["lab-1", "94236", /^Preempted: Preempted by pod sched-preemption-7891\/critical-pod/, /Preempted/],
    ["lab-1", "38228", /^Host port 54323\/TCP: taken by hostport-9124\/pod2/, /"hostPort": 54323/],
  ];
  for (const [set, id, wanted, citedLine] of recorded) {
    test(`${set} ${id} gives ${wanted.source}, and keeps its ranking`, async () => {
      const index = await indexFolder(corpusRun(set, id).root);
      const { causes } = await triage(index);
      const facts = causes.slice(0, 2).flatMap((cause) => cause.facts ?? []);
      const at = facts.find((fact) => wanted.test(textOf([fact])))?.at;
      assert.ok(at, textOf(facts));
      assert.match(index.lines(at.file, at.line, at.line).join(), citedLine);
      const bare = (await triage(index, { withoutFacts: true })).causes;
      const ranked = (all: typeof causes): object[] => all.map((cause) => ({ ...cause, facts: [], next: null }));
      assert.deepEqual(ranked(causes), ranked(bare));
    });
  }

  test("a user's signature calls on topics and lines", async () => {
    const { signatures, problems } = parseSignatureFile(
      "own.yaml",
      `version: 1
signatures:
  - { id: own, title: The till is jammed, pattern: till jammed, role: cause, reach: job, meaning: It is.,
      facts: [{ label: Firmware, line: firmware version, of: run }] }
  - { id: wrong, title: Wrong, pattern: never seen, meaning: It is., facts: [pod.colour] }`,
    );
    assert.match(problems[0]?.message ?? "", /"wrong" is not used: "facts": must be a topic/);
    const catalogue = compileCatalogue([...builtInSignatures(), ...signatures.map(({ signature }) => signature)]);
    const log = "firmware version 7.1\nerror: till jammed\nmake: *** [all] Error 1";
    const { causes } = await triage(await indexFixture(`\n//- build-log.txt\n${log}`, { catalogue }));
    assert.deepEqual(causes[0]?.facts, [
      { label: "Firmware", text: "firmware version 7.1", at: { file: "build-log.txt", line: 1 } },
    ]);
  });

  test("advice names no log that the run lacks, except to say so", async () => {
    const index = await indexFixture(SMALL_RUN);
    const advise = (advice: string): string => adviceFor(index, advice, { node: null, pod: null });
    assert.equal(advise("Read the kubelet's log. Then rerun."), "Read the kubelet's log. Then rerun.");
    assert.equal(
      advise("Check the disk. Read etcd's log at this time. Silence means that it froze."),
      "Check the disk. This run has no etcd log, which might say more.",
    );
  });
});

suite("describe", () => {
  const audit = (verb: string, uri: string, more: object = {}): string =>
    JSON.stringify({
      kind: "Event",
      apiVersion: "audit.k8s.io/v1",
      auditID: `${verb}-1`,
      stage: "ResponseComplete",
      requestURI: uri,
      verb,
      user: { username: "alice" },
      sourceIPs: ["10.0.0.9"],
      userAgent: "kubectl/v1.35.0",
      responseStatus: { code: 200 },
      requestReceivedTimestamp: "2026-03-01T10:00:05.000000Z",
      stageTimestamp: "2026-03-01T10:00:05.010000Z",
      ...more,
    });
  const taints = [{ key: "dedicated", value: "gpu", effect: "NoSchedule" }];
  const node = { kind: "Node", metadata: { name: "node-b" }, spec: { taints }, status: { nodeInfo: {} } };
  const secret = { kind: "Secret", metadata: { name: "till-key", namespace: "shop" }, data: { key: "aHVudGVyMg==" } };
  const status = { name: "app", state: { terminated: { reason: "Error", exitCode: 2 } } };
  const pod = {
    kind: "Pod",
    metadata: { name: "web-0", namespace: "shop", uid: "11111111-2222-4333-8444-555555555555" },
    spec: {
      nodeName: "node-b",
      containers: [{ name: "app", command: ["serve", "--port", "80"], ports: [{ containerPort: 80 }] }],
    },
    status: { phase: "Failed", containerStatuses: [status] },
  };
  const list = (...items: object[]): string => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 2);
  const run = [
    "\n//- artifacts/kube-apiserver-audit.log",
    audit("patch", "/api/v1/nodes/node-b", { requestObject: { spec: { taints } } }),
    audit("delete", "/api/v1/namespaces/shop/configmaps/settings"),
    `//- artifacts/nodes.json\n${list(node)}`,
    `//- artifacts/pods.json\n${list(pod, secret)}`,
    `//- artifacts/node-b/pods/shop_web-0_${pod.metadata.uid}/app/0.log`,
    "2026-03-01T10:00:06.000000000Z stderr F no such table: carts",
  ].join("\n");
  let index: RunIndex;
  suiteSetup(async () => {
    index = await indexFixture(run);
  });

  test("a pod: its command, ports, exit and last output", async () => {
    const text = await described(index, "web-0");
    for (const row of [
      "Command: serve --port 80",
      "Ports: 80/TCP",
      "exit code 2",
      "Last output of app: no such table: carts",
    ])
      assert.ok(text.includes(row), `${row} in\n${text}`);
  });

  test("a node: its taint, and who set it", async () => {
    assert.match(
      await described(index, "node-b"),
      /dedicated=gpu:NoSchedule, set when kubectl as alice patched node node-b at 10:00:05/,
    );
  });

  test("an object that only the audit log knows", async () => {
    const text = await described(index, "configmap/shop/settings");
    assert.match(text, /Deleted: kubectl as alice deleted configmap shop\/settings, at 10:00:05, from 10.0.0.9/);
    assert.match(text, /No dump in this run has the object/);
  });

  test("a Secret's keys, and never its values", async () => {
    const text = await described(index, "secret/shop/till-key");
    assert.match(text, /Keys of data: key$/m);
    assert.doesNotMatch(text, /aHVudGVy/);
  });

  test("an object that only the API server's own lines name", async () => {
    const index = await indexFolder(corpusRun("recorded-hard", "86116").root);
    assert.match(
      await described(index, "apiservice/v1beta1.metrics.k8s.io"),
      /^apiservice v1beta1.metrics.k8s.io\n[^]*trace/i,
    );
  });

  test("the pulls of two tags are two events", async () => {
    const index = await indexFolder(corpusRun("recorded", "23693").root);
    assert.match(
      await described(index, "kube-system/node-agent-e2e-8wc57-worker"),
      /Pulling: .*v0.8.19[^]*Pulling: .*v0.8.20/,
    );
  });

  test("an unknown name is refused, with the nearest", async () => {
    await assert.rejects(described(index, "web-1"), /Nothing in this run names "web-1"/);
  });
});
