import assert from "node:assert/strict";
import { newLines, standingAt } from "../../../src/analysis/compare/lines";
import { profileOf } from "../../../src/analysis/compare/profile";
import { triage } from "../../../src/analysis/triage";
import type { Triage } from "../../../src/model/answers";
import type { Comparison } from "../../../src/model/comparison";
import { indexFixture } from "../../support/run";
import { KUBELET_LOG, SMALL_RUN } from "../../support/smallRun";

const STARTED = `//- started.json\n{"timestamp": 1772359200}\n`;

async function triageAgainst(before: string, after: string): Promise<Triage> {
  const baseline = await profileOf(await indexFixture(`\n${before}`), "green");
  return triage(await indexFixture(`\n${after}`), { baseline });
}

async function compare(before: string, after: string): Promise<Comparison> {
  const { comparison } = await triageAgainst(before, after);
  assert.ok(comparison);
  return comparison;
}

async function checkChanges(before: string, after: string, ...expected: string[]): Promise<void> {
  const { changes } = await compare(before, after);
  assert.deepEqual(
    changes.map((change) => `${change.what}: ${change.before} -> ${change.after}`),
    expected,
  );
}

/** A component's log. Each line is a level's letter and a message, and may start with its minute. */
function log(path: string, ...lines: string[]): string {
  const stamped = lines.map((line) => {
    const [, minute = "00", level, message] = /^(?:(\d\d) )?(\w) (.*)/.exec(line) ?? [];
    return `${level}0301 10:${minute}:00.000000      11 main.go:20] ${message}\n`;
  });
  return `//- artifacts/${path}\n${stamped.join("")}`;
}

function prowJob(spec: object, id = "100"): string {
  return `//- prowjob.json\n${JSON.stringify({ spec: { job: "ci-demo", ...spec }, status: { build_id: id } })}\n`;
}

suite("what is new", () => {
  const usual = (pod: string): string => `E "Widget is askew" pod="shop/${pod}" address="10.0.0.${pod.length}:80"`;

  test("compares two clusters with their names and numbers masked", async () => {
    const { newErrors } = await compare(
      STARTED + log("node-a/kubelet.log", usual("web-1")),
      STARTED +
        log("node-z/kubelet.log", usual("cart-27"), 'W "Gadget 4 is loose"', 'W "Gadget 5 is loose"', 'I "Hello"'),
    );
    assert.deepEqual(
      newErrors.map(({ line, why }) => [line, why]),
      [[2, "New in kubelet: twice here, never in the baseline"]],
    );
  });

  test("an error that moves to another component is new there", async () => {
    const { newErrors } = await compare(
      STARTED + log("node-a/kubelet.log", usual("a")) + log("node-a/kube-proxy.log", 'I "Hello"'),
      STARTED + log("node-a/kubelet.log", 'I "Hello"') + log("node-a/kube-proxy.log", usual("a")),
    );
    assert.deepEqual(
      newErrors.map(({ file }) => file),
      ["artifacts/node-a/kube-proxy.log"],
    );
  });

  test("a log that the baseline lacks proves nothing, and the result says so", async () => {
    const kubelet = STARTED + log("node-a/kubelet.log", 'I "Hello"');
    const { newErrors, notes } = await compare(kubelet, kubelet + log("node-a/kube-proxy.log", usual("a")));
    assert.deepEqual(newErrors, []);
    assert.match(notes.join(), /lacks these logs, which proves nothing.*: kube-proxy\./);
  });

  test("far more frequent counts, but not when the run only has more nodes", async () => {
    const repeated = (node: string, count: number): string =>
      log(`${node}/kubelet.log`, ...Array.from({ length: count }, (_, n) => usual(`${node}-${n}`)));
    const before = STARTED + repeated("node-0", 6);
    const { newErrors } = await compare(before, STARTED + repeated("node-0", 60));
    assert.match(newErrors[0]?.why ?? "", /^Far more frequent in kubelet: 60 times here, 6 times in/);
    const tenNodes = Array.from({ length: 10 }, (_, n) => repeated(`node-${n}`, 6)).join("");
    assert.deepEqual((await compare(before, STARTED + tenNodes)).newErrors, []);
  });

  test("start-up noise is new when it comes later", async () => {
    const notReady =
      'E "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"';
    const { newErrors } = await compare(
      STARTED + log("node-a/kubelet.log", notReady, '20 I "Hello"'),
      STARTED + log("node-a/kubelet.log", notReady, `20 ${notReady}`),
    );
    assert.deepEqual(
      newErrors.map(({ line, standing }) => [line, standing]),
      [[2, "late"]],
    );
  });

  test("the cause's own lines come first, and the failure's announcement not at all", async () => {
    const healthy = `${STARTED}//- build-log.txt\nok\n${log("node-b/kubelet.log", 'I "Hello"')}//- artifacts/node-b/containerd.log\nok\n`;
    const { causes, comparison } = await triageAgainst(healthy, SMALL_RUN);
    const [first] = comparison?.newErrors ?? [];
    assert.ok(causes[0]?.evidence.some(({ file, line }) => file === first?.file && line === first.line));
    assert.ok(comparison?.newErrors.every(({ text }) => !text.includes("[FAILED]")));
  });

  test("a run against itself has nothing new, no change, and the same causes", async () => {
    const { causes, comparison } = await triageAgainst(SMALL_RUN, SMALL_RUN);
    assert.deepEqual([comparison?.newErrors, comparison?.changes], [[], []]);
    assert.deepEqual(causes, (await triage(await indexFixture(SMALL_RUN))).causes);
    assert.match(comparison?.warnings.join() ?? "", /did not pass/);
  });

  test("what a passing run has too ranks lower among the causes", async () => {
    const added = 'I "SyncLoop ADD" source="api" pods=["shop-41/web-0"]';
    const errors = ["Widget is askew", "Gadget is loose"].map((what) => `03 E "${what}" pod="shop-41/web-0"`);
    const failed = SMALL_RUN.slice(1, SMALL_RUN.indexOf("//- artifacts")) + log("node-b/kubelet.log", added, ...errors);
    const titleAgainst = async (seen = ""): Promise<string> =>
      (await triageAgainst(STARTED + log("node-b/kubelet.log", seen), failed)).causes[0]?.title ?? "";
    assert.match(await titleAgainst(errors[0]), /Gadget/);
    assert.match(await titleAgainst(errors[1]), /Widget/);
  });

  test("marks the new lines, and says of the others that the baseline has them", async () => {
    const baseline = await profileOf(
      await indexFixture(`\n${STARTED}${log("node-b/kubelet.log", usual("a"))}`),
      "green",
    );
    const index = await indexFixture(`\n${STARTED}${log("node-b/kubelet.log", usual("b"), 'E "Odd"', 'I "Hello"')}`);
    assert.deepEqual(await newLines(index, baseline, { file: KUBELET_LOG, fromLine: 1, toLine: 3 }), [
      { line: 2, standing: "new" },
    ]);
    assert.deepEqual(await Promise.all([1, 3].map((line) => standingAt(index, baseline, KUBELET_LOG, line))), [
      "Also in the baseline, once.",
      null,
    ]);
  });

  test("a baseline whose logs are gone is compared, with a warning", async () => {
    const { newErrors, warnings } = await compare(STARTED, STARTED + log("node-a/kubelet.log", usual("a")));
    assert.deepEqual(newErrors, []);
    assert.match(warnings.join(), /has no logs/);
  });

  test("a baseline from another job is compared, with a warning", async () => {
    const { warnings } = await compare(prowJob({ job: "ci-other" }), prowJob({}));
    assert.match(warnings.join(), /another job, ci-other/);
  });
});

suite("what changed", () => {
  test("commits, with a link to the range", async () => {
    const at = (sha: string): string => prowJob({ refs: { org: "example", repo: "project", base_sha: sha } });
    assert.deepEqual((await compare(at("aaaaaaa"), at("bbbbbbb"))).changes, [
      {
        what: "Commit of example/project",
        before: "aaaaaaa",
        after: "bbbbbbb",
        url: "https://github.com/example/project/compare/aaaaaaa...bbbbbbb",
      },
    ]);
  });

  test("a gate is one row for all components, however each logs it", () => {
    const gates = (all: boolean): string =>
      log("node-a/kubelet.log", "I feature gates: {map[]}", `I feature gates: {map[AllAlpha:${all} Same:true]}`) +
      log("control-plane/kube-apiserver.log", `I FLAG: --feature-gates=":AllAlpha=${all}"`);
    return checkChanges(gates(false), gates(true), "Feature gate AllAlpha (kube-apiserver, kubelet): false -> true");
  });

  test("flags, without what differs in every run", () => {
    const flags = (cluster: string, n: number, sets: string): string =>
      log(
        `${cluster}-worker/kubelet.log`,
        `I FLAG: --hostname-override="${cluster}-worker"`,
        `I FLAG: --node-ip="172.18.0.${n}"`,
        `I FLAG: --kubeconfig="/tmp/build${n}/${cluster}/config"`,
        `I FLAG: --enforce="[${sets}]"`,
        `I FLAG: --pod-cidr="10.${n}.0.0/16"`,
        `I FLAG: --max-pods="${n}0"`,
      );
    return checkChanges(
      flags("e2e-b7x2k", 3, "a,b"),
      flags("e2e-qq9zt", 4, "b,a"),
      "Flag --max-pods (kubelet): 30 -> 40",
      "Flag --pod-cidr (kubelet): 10.3.0.0/16 -> 10.4.0.0/16",
    );
  });

  test("flags that one run does not log are not changes", async () => {
    const { changes, notes } = await compare(
      log("a/kubelet.log", 'I "Hello"'),
      log("a/kubelet.log", 'I FLAG: --v="4"'),
    );
    assert.deepEqual(changes, []);
    assert.match(notes.join(), /only one of the two runs records it: kubelet flags/);
  });

  test("flags that a cut log lacks are not changes", async () => {
    const flags = Array.from({ length: 30 }, (_, n) => `I FLAG: --option-${n}="on"`);
    const { changes, notes } = await compare(
      log("a/kubelet.log", ...flags),
      log("a/kubelet.log", 'I FLAG: --option-0="off"'),
    );
    assert.deepEqual(changes, [{ what: "Flag --option-0 (kubelet)", before: "on", after: "off" }]);
    assert.match(notes.join(), /only in part.*: kubelet flags/);
  });

  test("a value is not new only because the baseline lacks the node that has it", () => {
    const worker = log("worker/kubelet.log", 'I FLAG: --max-pods="110"');
    return checkChanges(worker, worker + log("control-plane/kubelet.log", 'I FLAG: --max-pods="30"'));
  });

  test("versions from the node list, but not that of a runtime that is down", () => {
    const nodes = (n: number, other: string): string => {
      const infos = [
        {
          kubeletVersion: `v1.3${n}.0`,
          kernelVersion: `6.${n}`,
          osImage: `Linux ${n}`,
          containerRuntimeVersion: `containerd://2.${n}`,
        },
        { containerRuntimeVersion: `containerd://${other}` },
      ];
      const items = infos.map((nodeInfo, at) => ({ kind: "Node", metadata: { name: `n${at}` }, status: { nodeInfo } }));
      return `//- artifacts/nodes.json\n${JSON.stringify({ kind: "List", items }, null, 1)}\n`;
    };
    return checkChanges(
      nodes(1, "2.1"),
      nodes(2, "Unknown"),
      "Kubelet version: v1.31.0 -> v1.32.0",
      "Container runtime: containerd://2.1 -> containerd://2.2",
      "Kernel: 6.1 -> 6.2",
      "Node OS: Linux 1 -> Linux 2",
    );
  });

  test("the job's image, arguments and environment, with secrets masked", () => {
    const job = (n: number, id: string): string => {
      const env = { FOCUS: `f${n}`, API_TOKEN: `hunter${n}`, BUILD_ID: `${n}`, OUT: `gs://logs/${id}` };
      const script = `${"first; ".repeat(30)}make v${n} ${"last; ".repeat(30)}`;
      const container = {
        image: `runner:v${n}`,
        args: [script, `--parallel=${n}`],
        env: Object.entries(env).map(([name, value]) => ({ name, value })),
      };
      return prowJob({ pod_spec: { containers: [container] } }, id);
    };
    return checkChanges(
      job(1, "2008388050744250369"),
      job(2, "2008418249733050369"),
      "Job argument --parallel: 1 -> 2",
      "Job command: …first; first; make v1 last; last; last; … -> …first; first; make v2 last; last; last; …",
      "Job environment API_TOKEN: [masked] -> [masked]",
      "Job environment FOCUS: f1 -> f2",
      "Job image: runner:v1 -> runner:v2",
    );
  });
});
